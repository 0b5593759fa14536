#include "core/random.h"

namespace deltalab {
namespace {

uint32_t low_half(uint64_t number) { return static_cast<uint32_t>(number); }
uint32_t high_half(uint64_t number) { return static_cast<uint32_t>(number >> 32U); }

// Philox 4x32-10 (Salmon, Moraes, Dror & Shaw, 2011). Its authors' library refuses WebAssembly.
std::array<uint32_t, 4> philox(std::array<uint32_t, 4> bits, std::array<uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * bits[0];
    const uint64_t second = uint64_t{0xCD9E8D57} * bits[2];
    bits = {high_half(second) ^ bits[1] ^ key[0], low_half(second),
            high_half(first) ^ bits[3] ^ key[1], low_half(first)};
    key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
  }
  return bits;
}

}  // namespace

std::array<uint32_t, 4> seed_bits(const StreamAddress& address, uint32_t index) {
  return philox({index, static_cast<uint32_t>(address.purpose), low_half(address.participant),
                 high_half(address.participant)},
                {low_half(address.seed), high_half(address.seed)});
}

uint32_t participant_seed(uint64_t seed, int64_t participant) {
  if (participant == 1 && seed <= UINT32_MAX) return seed;
  return seed_bits({seed, static_cast<uint64_t>(participant), Purpose::kParticipantSeed}, 0)[0];
}

}  // namespace deltalab
