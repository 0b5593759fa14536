#include "core/noise.h"

#include <algorithm>
#include <numeric>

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

using GeneratorGroup = std::array<Generators, kParts>;

HWY_INLINE GeneratorGroup loaded(const NoiseStream::State& state) {
  const auto& [a, b, c, d] = state.words;
  GeneratorGroup parts;
  for (size_t part = 0, lane = 0; part < kParts; ++part, lane += kWidth)
    parts[part] = {hn::Load(kBits, &a[lane]), hn::Load(kBits, &b[lane]), hn::Load(kBits, &c[lane]),
                   hn::Load(kBits, &d[lane])};
  return parts;
}

HWY_INLINE void keep(const GeneratorGroup& parts, NoiseStream::State& state) {
  auto& [a, b, c, d] = state.words;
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
// Each step is a chain of dependent instructions, so they run side by side on different batches.
// `count` is a multiple of kBatch.
void fill_normal(NoiseStream::State& state, float* draws, size_t count) {
  GeneratorGroup generators = loaded(state);
  const auto make_bits = [&](float* batch) HWY_ATTR {
    for (size_t at = 0; at < kBatch; at += kWidth)
      store(hn::BitCast(kFloats, generators[at / kWidth % kParts].next()), batch + at);
  };
  const auto for_pairs = [](float* batch, const auto& step) HWY_ATTR {
    for (size_t pair = 0; pair < kBatch; pair += 2 * kLanes)
      for (size_t lane = 0; lane < kLanes; lane += kWidth) step(batch + pair + lane);
  };
  const auto to_radius = [](float* pair) HWY_ATTR {
    store(signed_squared_radius(hn::BitCast(kBits, load(pair))), pair);
  };
  for (size_t at = 0; at < count + 2 * kBatch; at += kBatch) {
    if (at >= 2 * kBatch)
      for_pairs(draws + at - 2 * kBatch, [](float* pair) HWY_ATTR { to_cartesian(pair); });
    if (at >= kBatch && at <= count) for_pairs(draws + at - kBatch, to_radius);
    if (at < count) make_bits(draws + at);
  }
  keep(generators, state);
}

// It is here so that the compiler may take all the lanes at once.
void seed_lanes(const StreamAddress& given, NoiseStream::State& state) {
  const StreamAddress address = given;
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    const std::array<uint32_t, 4> bits = seed_bits(address, lane);
    for (size_t word = 0; word < bits.size(); ++word) state.words[word][lane] = bits[word];
  }
}

// `count` is a multiple of kLanes, and `to` may be `from`.
void negate(const float* from, float* to, size_t count) {
  for (size_t at = 0; at < count; at += kWidth) store(hn::Neg(load(from + at)), to + at);
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {

HWY_EXPORT(fill_normal);
HWY_EXPORT(negate);
HWY_EXPORT(seed_lanes);

void NoiseStream::restart(const StreamAddress& address) {
  next_ = end_ = 0;
  is_recording_ = mirrored_ = false;
  HWY_DYNAMIC_DISPATCH(seed_lanes)(address, state_);
}

void NoiseStream::drop_taken() {
  if (next_ > 0) std::copy(buffer_.begin() + next_, buffer_.begin() + end_, buffer_.begin());
  end_ -= next_;
  next_ = 0;
}

void NoiseStream::refill(size_t wanted) {
  constexpr size_t kFewestDraws = 512;
  constexpr size_t kBatch = HWY_NAMESPACE::kBatch;
  if (!is_recording_) drop_taken();
  // While small takes are of one size, this leaves nothing over to be moved.
  const size_t unit = wanted < kFewestDraws ? std::lcm(wanted, kBatch) : kBatch;
  const size_t fresh = (std::max(next_ + wanted - end_, kFewestDraws) + unit - 1) / unit * unit;
  if (buffer_.size() < end_ + fresh) buffer_.resize(end_ + fresh);
  float* const draws = buffer_.data() + end_;
  HWY_DYNAMIC_DISPATCH(fill_normal)(state_, draws, fresh);
  if (mirrored_) HWY_DYNAMIC_DISPATCH(negate)(draws, draws, fresh);
  end_ += fresh;
}

void NoiseStream::start_recording() {
  drop_taken();
  is_recording_ = true;
}

void NoiseStream::mirror(const NoiseStream& recorded) {
  state_ = recorded.state_;
  next_ = 0;
  end_ = recorded.end_;
  mirrored_ = !recorded.mirrored_;
  if (buffer_.size() < end_) buffer_.resize(end_);
  HWY_DYNAMIC_DISPATCH(negate)(recorded.buffer_.data(), buffer_.data(), end_);
}

}  // namespace deltalab
#endif
