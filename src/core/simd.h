// What kernels and their callers share. The vector code itself is in simd-inl.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <vector>

namespace deltalab {

// Kernels work in groups of this many floats whatever the processor's vector width, and add them
// up in one fixed order, so that the width cannot change a result.
inline constexpr size_t kLanes = 16;

constexpr size_t padded(size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

template <class T>
struct GroupAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{kLanes * sizeof(float)};

  GroupAllocator() = default;
  template <class U>
  GroupAllocator(const GroupAllocator<U>& /*other*/) {}
  T* allocate(size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kAlignment));
  }
  void deallocate(T* items, size_t /*count*/) { ::operator delete(items, kAlignment); }
  bool operator==(const GroupAllocator&) const = default;
};

using AlignedFloats = std::vector<float, GroupAllocator<float>>;

// Runs of one class give the same bytes; across classes they agree statistically.
// "fused" has a fused multiply-add (AVX2, AVX-512, 64-bit Arm, and WebAssembly as we
// build it); "unfused" has not.
std::string arithmetic_class();

// Treats denormals as zero on this thread while it lives. Saturated units produce them, and they
// can cost a hundred cycles each. Every entry into a kernel holds one, since it changes rounding.
// WebAssembly has no such mode, so there it does nothing.
class FlushToZero {
 public:
  FlushToZero();
  ~FlushToZero();
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;

 private:
  uint64_t saved_;
};

}  // namespace deltalab
