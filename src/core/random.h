// Random streams are addressed by (seed, participant, purpose), never by thread or by order of
// execution. <random>'s distributions and std::shuffle differ between libraries, so are not used.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace deltalab {

// The numbers are part of what a seed means: add new ones, and never change one.
enum class Purpose : uint32_t {
  kTrainingOrder = 1,
  kTrainingNoise = 2,
  kTestOrder = 3,
  kTestNoise = 4,
  kInitialWeights = 5,
  kStimulusSearch = 6,
  kParticipantSeed = 8,
  kLesion = 9,
  kShuffledMeanings = 10,
  kStimulusSample = 11,
};

struct StreamAddress {
  uint64_t seed = 0;
  uint64_t participant = 0;
  Purpose purpose = Purpose::kTestOrder;
};

// 128 bits that depend on the address and `index` alone, to seed fast generators. This is Philox
// 4x32-10 (Salmon, Moraes, Dror & Shaw, 2011), whose authors' library refuses WebAssembly.
inline std::array<uint32_t, 4> seed_bits(const StreamAddress& address, uint32_t index) {
  const auto low = [](uint64_t number) { return static_cast<uint32_t>(number); };
  const auto high = [](uint64_t number) { return static_cast<uint32_t>(number >> 32U); };
  std::array bits{index, static_cast<uint32_t>(address.purpose), low(address.participant),
                  high(address.participant)};
  std::array key{low(address.seed), high(address.seed)};
  for (int round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * bits[0];
    const uint64_t second = uint64_t{0xCD9E8D57} * bits[2];
    bits = {high(second) ^ bits[1] ^ key[0], low(second), high(first) ^ bits[3] ^ key[1],
            low(first)};
    key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
  }
  return bits;
}

// For a generator that takes 32 bits. The first participant has the experiment's own seed, if it
// fits, so that published seeds work. The others' are drawn, so that experiments with neighbouring
// seeds share no participants.
uint32_t participant_seed(uint64_t seed, int64_t participant);

// xoshiro128++, for orders and other single draws.
class Random {
 public:
  explicit Random(const StreamAddress& address) : state_(seed_bits(address, 0)) {}

  uint32_t bits() {
    auto& [a, b, c, d] = state_;
    const uint32_t result = std::rotl(a + d, 7) + a;
    const uint32_t shifted = b << 9U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 11);
    return result;
  }

  // Uniform on 0 ... bound - 1, without bias (Lemire's method).
  uint32_t below(uint32_t bound) {
    uint64_t scaled = uint64_t{bits()} * bound;
    while (static_cast<uint32_t>(scaled) < bound && static_cast<uint32_t>(scaled) < -bound % bound)
      scaled = uint64_t{bits()} * bound;
    return scaled >> 32U;
  }

  // Uniform on [0, 1).
  double uniform() { return bits() * 0x1p-32; }

  template <class Items>
  void shuffle(Items&& items) {
    for (auto left = static_cast<uint32_t>(std::size(items)); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::array<uint32_t, 4> state_;
};

}  // namespace deltalab
