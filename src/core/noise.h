#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/random.h"
#include "core/simd.h"

namespace deltalab {

// Standard normal draws, made in bulk by kLanes generators side by side. The sequence is the same
// however it is cut into takes. The largest possible draw is 6.66 SD (once in 10^10.6).
class NoiseStream {
 public:
  // Four words of xoshiro128+ state for each lane.
  struct alignas(kLanes * sizeof(float)) State {
    std::array<std::array<uint32_t, kLanes>, 4> words;
  };

  explicit NoiseStream(const StreamAddress& address) { restart(address); }

  // As a new stream, but keeping the buffer.
  void restart(const StreamAddress& address);

  // The next `count` draws, aligned, valid until the next take. `count` is a multiple of kLanes.
  const float* take(size_t count) {
    if (next_ + count > end_) refill(count);
    const float* draws = buffer_.data() + next_;
    next_ += count;
    return draws;
  }

  // Keeps every draw from here until the next call, which should therefore come soon.
  void start_recording();
  // Goes on as `recorded` did from its last start_recording(), but with the opposite signs. In the
  // mean of two such streams' results most noise cancels, and the draws are made only once.
  void mirror(const NoiseStream& recorded);

 private:
  void refill(size_t wanted);
  void drop_taken();

  State state_{};
  AlignedFloats buffer_;
  size_t next_ = 0;
  size_t end_ = 0;
  bool is_recording_ = false;
  bool mirrored_ = false;
};

}  // namespace deltalab
