#include "core/random.h"

namespace deltalab {

uint32_t participant_seed(uint64_t seed, int64_t participant) {
  if (participant == 1 && seed <= UINT32_MAX) return seed;
  return seed_bits({seed, static_cast<uint64_t>(participant), Purpose::kParticipantSeed}, 0)[0];
}

}  // namespace deltalab
