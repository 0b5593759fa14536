#include "core/simd.h"

#include <hwy/targets.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace deltalab {
namespace {

#ifdef __x86_64__
constexpr uint64_t kFlushBits = 0x8040;  // MXCSR's flush-to-zero and denormals-are-zero
uint64_t float_control() { return _mm_getcsr(); }
void set_float_control(uint64_t bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__)
constexpr uint64_t kFlushBits = 1U << 24U;  // FPCR.FZ
uint64_t float_control() {
  uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void set_float_control(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
constexpr uint64_t kFlushBits = 0;
uint64_t float_control() { return 0; }
void set_float_control(uint64_t /*bits*/) {}
#endif

}  // namespace

std::string arithmetic_class() {
#if defined(__aarch64__) || defined(__wasm__)
  return "fused";
#else
  return (hwy::SupportedTargets() & HWY_TARGETS & (HWY_AVX2 | HWY_AVX3)) != 0 ? "fused" : "unfused";
#endif
}

FlushToZero::FlushToZero() : saved_(float_control()) {
  if ((saved_ & kFlushBits) != kFlushBits) set_float_control(saved_ | kFlushBits);
}

FlushToZero::~FlushToZero() {
  if ((saved_ & kFlushBits) != kFlushBits) set_float_control(saved_);
}

}  // namespace deltalab
