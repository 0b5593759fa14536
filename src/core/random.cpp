#include "core/random.h"

#include <Random123/philox.h>

namespace deltalab {

std::array<uint32_t, 4> seed_bits(const StreamAddress& address, uint32_t index) {
  const auto low = [](uint64_t number) { return static_cast<uint32_t>(number); };
  const auto high = [](uint64_t number) { return static_cast<uint32_t>(number >> 32U); };
  const philox4x32_ctr_t counter = {{index, static_cast<uint32_t>(address.purpose),
                                     low(address.participant), high(address.participant)}};
  const philox4x32_key_t key = {{low(address.seed), high(address.seed)}};
  const philox4x32_ctr_t bits = philox4x32(counter, key);
  return {bits.v[0], bits.v[1], bits.v[2], bits.v[3]};
}

uint32_t participant_seed(uint64_t seed, int64_t participant) {
  if (participant == 1 && seed <= UINT32_MAX) return seed;
  return seed_bits({seed, static_cast<uint64_t>(participant), Purpose::kParticipantSeed}, 0)[0];
}

}  // namespace deltalab
