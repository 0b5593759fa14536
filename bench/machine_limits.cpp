// Prints what one core can do at best, in floats a nanosecond: multiply-adds, normal draws, and
// updates in a working set of each size that the arguments give in bytes.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <span>
#include <string>

#include "core/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "machine_limits.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

// Multiply-adds in registers, in enough chains to hide their latency. Returns how many.
size_t multiply_add(AlignedFloats& values) {
  constexpr size_t kChains = 12;
  constexpr size_t kSteps = 10000;
  std::array<Floats, kChains> chains;
  HWY_UNROLL(12)
  for (size_t chain = 0; chain < kChains; ++chain) chains[chain] = load(&values[chain * kWidth]);
  for (size_t step = 0; step < kSteps; ++step) {
    HWY_UNROLL(12)
    for (Floats& chain : chains) chain = hn::MulAdd(chain, splat(0.5F), splat(1));
  }
  HWY_UNROLL(12)
  for (size_t chain = 0; chain < kChains; ++chain) store(chains[chain], &values[chain * kWidth]);
  return kSteps * kChains * kWidth;
}

// Loads, changes and stores every value in order: the least that a weight update can do.
size_t update(AlignedFloats& values) {
  float* const end = values.data() + values.size();
  HWY_UNROLL(8)
  for (float* at = values.data(); at < end; at += kWidth) store(hn::Add(load(at), splat(1)), at);
  return values.size();
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {
namespace {

HWY_EXPORT(multiply_add);
HWY_EXPORT(update);

// The best of several short spells of processor time. `work` returns the floats that it did.
template <class Work>
void report(Work work) {
  constexpr int kSpells = 20;
  constexpr size_t kFloatsInSpell = 20'000'000;
  double best = 0;
  for (int spell = 0; spell < kSpells; ++spell) {
    const std::clock_t start = std::clock();
    size_t done = 0;
    while (done < kFloatsInSpell) done += work();
    best = std::max(best, done / (1e9 * (std::clock() - start) / CLOCKS_PER_SEC));
  }
  std::printf("%f\n", best);
}

void report_limits(std::span<char*> sizes) {
  constexpr size_t kSmall = 256;
  AlignedFloats values(kSmall);
  report([&] { return HWY_DYNAMIC_DISPATCH(multiply_add)(values); });
  NoiseStream noise({});
  report([&] {
    noise.take(kSmall);
    return kSmall;
  });
  for (const char* bytes : sizes) {
    values.assign(padded(std::stoul(bytes) / sizeof(float)), 0);
    report([&] { return HWY_DYNAMIC_DISPATCH(update)(values); });
  }
}

}  // namespace
}  // namespace deltalab

// NOLINTNEXTLINE(bugprone-exception-escape): only the benchmark calls it
int main(int argc, char** argv) { deltalab::report_limits(std::span(argv, argc).subspan(1)); }
#endif
