#include "core/noise.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/noise.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

constexpr size_t kBatch = 4 * kLanes;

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

// -2 ln u for a uniform u from the low 31 bits, with the top bit as its sign.
HWY_INLINE Floats signed_squared_radius(Bits bits) {
  const Bits sign = hn::And(bits, hn::Set(kBits, 0x80000000U));
  const Floats whole = hn::ConvertTo(kFloats, hn::BitCast(kInts, hn::Xor(bits, sign)));
  const Floats uniform = mul_add(whole, splat(0x1p-31F), splat(0x1p-32F));
  return hn::Mul(hn::Xor(splat(-2), hn::BitCast(kFloats, sign)), logarithm(uniform));
}

void fill_bits(NoiseStream::State& state, float* draws, size_t count) {
  auto& [a, b, c, d] = state.words;
  std::array<Generators, kParts> parts;
  for (size_t part = 0, lane = 0; part < kParts; ++part, lane += kWidth)
    parts[part] = {hn::Load(kBits, &a[lane]), hn::Load(kBits, &b[lane]), hn::Load(kBits, &c[lane]),
                   hn::Load(kBits, &d[lane])};
  for (size_t at = 0; at < count; at += kLanes)
    for (size_t part = 0; part < kParts; ++part)
      store(hn::BitCast(kFloats, parts[part].next()), draws + at + part * kWidth);
  for (size_t part = 0, lane = 0; part < kParts; ++part, lane += kWidth) {
    hn::Store(parts[part].a, kBits, &a[lane]);
    hn::Store(parts[part].b, kBits, &b[lane]);
    hn::Store(parts[part].c, kBits, &c[lane]);
    hn::Store(parts[part].d, kBits, &d[lane]);
  }
}

// Turns a squared radius, and the bits of an angle that lie a group after it, into two draws.
HWY_INLINE void to_cartesian(float* pair) {
  const Floats radius = hn::CopySignToAbs(hn::Sqrt(hn::Abs(load(pair))), load(pair));
  const Floats whole = hn::ConvertTo(kFloats, hn::BitCast(kInts, load(pair + kLanes)));
  const Floats right_angles = hn::Mul(whole, splat(0x1p-31F));
  const Floats square = hn::Mul(right_angles, right_angles);
  const Floats sine =
      hn::Mul(right_angles, polynomial(square, 1.57079632F, -0.64596376F, 0.0796899226F,
                                       -0.00467415067F, 0.000151675118F));
  const Floats cosine =
      polynomial(square, 0.999999953F, -1.23369821F, 0.25365071F, -0.0208105714F, 0.000858162543F);
  store(hn::Mul(radius, cosine), pair);
  store(hn::Mul(radius, sine), pair + kLanes);
}

// The Box-Muller transform. The angle covers half a turn, and the radius's sign the other half.
// Each step is its own loop over several vectors, because one long chain of dependent
// instructions would stall. `count` is a multiple of kBatch.
void fill_normal(NoiseStream::State& state, float* draws, size_t count) {
  fill_bits(state, draws, count);
  for (float* batch = draws; batch < draws + count; batch += kBatch)
    for (size_t pair = 0; pair < kBatch; pair += 2 * kLanes)
      for (size_t lane = 0; lane < kLanes; lane += kWidth) {
        float* at = batch + pair + lane;
        store(signed_squared_radius(hn::BitCast(kBits, load(at))), at);
      }
  for (float* batch = draws; batch < draws + count; batch += kBatch)
    for (size_t pair = 0; pair < kBatch; pair += 2 * kLanes)
      for (size_t lane = 0; lane < kLanes; lane += kWidth) to_cartesian(batch + pair + lane);
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {

HWY_EXPORT(fill_normal);

void NoiseStream::restart(const StreamAddress& address) {
  next_ = end_ = 0;
  mirrored_ = false;
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    const std::array<uint32_t, 4> bits = seed_bits(address, lane);
    for (size_t word = 0; word < bits.size(); ++word) state_.words[word][lane] = bits[word];
  }
}

void NoiseStream::refill(size_t wanted) {
  constexpr size_t kFewestDraws = 256;
  constexpr size_t kBatch = HWY_NAMESPACE::kBatch;
  const size_t left = end_ - next_;
  const size_t fresh = (std::max(wanted - left, kFewestDraws) + kBatch - 1) / kBatch * kBatch;
  if (next_ > 0 && left > 0) std::copy_n(buffer_.begin() + next_, left, buffer_.begin());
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
