#include "base/noise.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/noise.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

using Bits = hn::Vec<decltype(kBits)>;

// xoshiro128+, whose high bits are the good ones.
struct Generators {
  Bits a, b, c, d;

  HWY_INLINE Bits next() {
    const Bits result = hn::Add(a, d);
    const Bits shifted = hn::ShiftLeft<9>(b);
    c = hn::Xor(c, a);
    d = hn::Xor(d, b);
    b = hn::Xor(b, c);
    a = hn::Xor(a, d);
    c = hn::Xor(c, shifted);
    d = hn::RotateRight<21>(d);
    return result;
  }
};

// sqrt(-2 ln u) for a uniform u from the low 31 bits, negative if the top bit is set.
HWY_INLINE Floats signed_radius(Bits bits) {
  const Bits sign = hn::And(bits, hn::Set(kBits, 0x80000000U));
  const Floats whole = hn::ConvertTo(kFloats, hn::BitCast(kInts, hn::Xor(bits, sign)));
  const Floats uniform = hn::MulAdd(whole, splat(0x1p-31F), splat(0x1p-32F));
  const Floats radius = hn::Sqrt(hn::Mul(splat(-2), logarithm(uniform)));
  return hn::Xor(radius, hn::BitCast(kFloats, sign));
}

// The Box-Muller transform. The angle covers half a turn, and the radius's sign the other half.
// Each step is its own loop, because one long chain of dependent instructions would stall.
void fill_normal(NoiseStream::State& state, float* HWY_RESTRICT draws, size_t count) {
  for (size_t lane = 0; lane < kLanes; lane += kWidth) {
    auto& [a, b, c, d] = state.words;
    Generators generators{hn::Load(kBits, &a[lane]), hn::Load(kBits, &b[lane]),
                          hn::Load(kBits, &c[lane]), hn::Load(kBits, &d[lane])};
    for (size_t at = lane; at < count; at += kLanes)
      store(hn::BitCast(kFloats, generators.next()), draws + at);
    hn::Store(generators.a, kBits, &a[lane]);
    hn::Store(generators.b, kBits, &b[lane]);
    hn::Store(generators.c, kBits, &c[lane]);
    hn::Store(generators.d, kBits, &d[lane]);
  }
  for (size_t pair = 0; pair < count; pair += 2 * kLanes)
    for (size_t at = pair; at < pair + kLanes; at += kWidth)
      store(signed_radius(hn::BitCast(kBits, load(draws + at))), draws + at);
  for (size_t pair = 0; pair < count; pair += 2 * kLanes) {
    for (size_t at = pair; at < pair + kLanes; at += kWidth) {
      const Floats radius = load(draws + at);
      const Floats whole = hn::ConvertTo(kFloats, hn::BitCast(kInts, load(draws + at + kLanes)));
      const Floats right_angles = hn::Mul(whole, splat(0x1p-31F));
      const Floats square = hn::Mul(right_angles, right_angles);
      const Floats sine =
          hn::Mul(right_angles, polynomial(square, 1.57079632F, -0.64596376F, 0.0796899226F,
                                           -0.00467415067F, 0.000151675118F));
      const Floats cosine = polynomial(square, 0.999999953F, -1.23369821F, 0.25365071F,
                                       -0.0208105714F, 0.000858162543F);
      store(hn::Mul(radius, cosine), draws + at);
      store(hn::Mul(radius, sine), draws + at + kLanes);
    }
  }
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {

HWY_EXPORT(fill_normal);

NoiseStream::NoiseStream(const StreamAddress& address) {
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    const std::array<uint32_t, 4> bits = seed_bits(address, lane);
    for (size_t word = 0; word < bits.size(); ++word) state_.words[word][lane] = bits[word];
  }
}

void NoiseStream::refill(size_t wanted) {
  constexpr size_t kFewestDraws = 384;
  constexpr size_t kPair = 2 * kLanes;
  const size_t left = end_ - next_;
  const size_t fresh = (std::max(wanted - left, kFewestDraws) + kPair - 1) / kPair * kPair;
  if (next_ > 0) std::copy_n(buffer_.begin() + next_, left, buffer_.begin());
  if (buffer_.size() < left + fresh) buffer_.resize(left + fresh);
  HWY_DYNAMIC_DISPATCH(fill_normal)(state_, buffer_.data() + left, fresh);
  next_ = 0;
  end_ = left + fresh;
  if (mirrored_) negate_from(left);
}

void NoiseStream::mirror() {
  mirrored_ = !mirrored_;
  negate_from(next_);
}

void NoiseStream::negate_from(size_t first) {
  for (size_t at = first; at < end_; ++at) buffer_[at] = -buffer_[at];
}

}  // namespace deltalab
#endif
