// Vector maths for kernels, compiled once for each Highway target. Only exactly rounded
// instructions are used, so every target with a fused multiply-add gives the same bits.
#if defined(DELTALAB_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DELTALAB_SIMD_INL_H
#undef DELTALAB_SIMD_INL_H
#else
#define DELTALAB_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <numbers>

#include "core/simd.h"
#ifdef __wasm__
#include "core/mul_add_wasm.h"
#endif

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kLanes>;
using Floats = hn::Vec<FloatTag>;
inline constexpr FloatTag kFloats;
inline constexpr hn::RebindToSigned<FloatTag> kInts;
inline constexpr hn::RebindToUnsigned<FloatTag> kBits;

inline constexpr size_t kWidth = hn::MaxLanes(kFloats);  // floats in one vector
inline constexpr size_t kParts = kLanes / kWidth;        // vectors in one group of kLanes
using Group = std::array<Floats, kParts>;

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats load(const float* aligned) { return hn::Load(kFloats, aligned); }
HWY_INLINE void store(Floats values, float* aligned) { hn::Store(values, kFloats, aligned); }

// a b + c, a b - c and c - a b. Kernels use these, since Highway's never fuse in WebAssembly.
#if HWY_TARGET == HWY_WASM
HWY_INLINE Floats mul_add(Floats a, Floats b, Floats c) {
  return Floats{wasm_mul_add(a.raw, b.raw, c.raw)};
}
HWY_INLINE Floats mul_sub(Floats a, Floats b, Floats c) { return mul_add(a, b, hn::Neg(c)); }
HWY_INLINE Floats neg_mul_add(Floats a, Floats b, Floats c) { return mul_add(hn::Neg(a), b, c); }
#else
HWY_INLINE Floats mul_add(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Floats mul_sub(Floats a, Floats b, Floats c) { return hn::MulSub(a, b, c); }
HWY_INLINE Floats neg_mul_add(Floats a, Floats b, Floats c) { return hn::NegMulAdd(a, b, c); }
#endif

HWY_INLINE Group zero_group() {
  Group group;
  for (Floats& part : group) part = hn::Zero(kFloats);
  return group;
}

// Adds the upper half of the lanes to the lower until at most kLeft are left.
template <size_t kLeft, class Tag>
HWY_INLINE auto fold_to([[maybe_unused]] Tag tag, hn::Vec<Tag> values) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag()) > kLeft) {
    const hn::Half<Tag> half;
    return fold_to<kLeft>(half, hn::Add(hn::LowerHalf(half, values), hn::UpperHalf(half, values)));
  } else {
    return values;
  }
#else
  return values;
#endif
}

template <size_t kLeft>
HWY_INLINE auto fold_to(Group group) {
  for (size_t half = kParts / 2; half > 0; half /= 2)
    for (size_t part = 0; part < half; ++part)
      group[part] = hn::Add(group[part], group[part + half]);
  return fold_to<kLeft>(kFloats, group[0]);
}

// The sum of a group's kLanes floats, in an order that the width does not change.
HWY_INLINE float sum_of(const Group& group) { return hn::GetLane(fold_to<1>(group)); }

// The dot products of `x` with four rows of `count` floats, `stride` apart. The order is sum_of's,
// but the rows share their loads and their last additions.
HWY_INLINE void dot_four_rows(const float* rows, size_t stride, const float* x, size_t count,
                              float* products) {
  std::array<Group, 4> sums{zero_group(), zero_group(), zero_group(), zero_group()};
  for (size_t group = 0; group < count; group += kLanes)
    for (size_t part = 0, at = group; part < kParts; ++part, at += kWidth)
      for (size_t row = 0; row < 4; ++row)
        sums[row][part] = mul_add(load(rows + row * stride + at), load(x + at), sums[row][part]);
#if HWY_TARGET == HWY_SCALAR
  for (size_t row = 0; row < 4; ++row) products[row] = sum_of(sums[row]);
#else
  const hn::Full128<float> four;
  const auto a = fold_to<4>(sums[0]);
  const auto b = fold_to<4>(sums[1]);
  const auto c = fold_to<4>(sums[2]);
  const auto d = fold_to<4>(sums[3]);
  const auto ac = hn::Add(hn::InterleaveLower(four, a, c), hn::InterleaveUpper(four, a, c));
  const auto bd = hn::Add(hn::InterleaveLower(four, b, d), hn::InterleaveUpper(four, b, d));
  hn::StoreU(hn::Add(hn::InterleaveLower(four, ac, bd), hn::InterleaveUpper(four, ac, bd)), four,
             products);
#endif
}

// c0 + c1 x + c2 x^2 + ...
template <class... Higher>
HWY_INLINE Floats polynomial([[maybe_unused]] Floats x, float c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return splat(c0);
  else
    return mul_add(polynomial(x, higher...), x, splat(c0));
}

// top / (1 + exp(-x)), within a relative 3e-7 (1 + |x|). Beyond +-80 it is constant, and never 0.
// Highway's Exp takes twice the instructions, and overflows silently.
HWY_INLINE Floats logistic(Floats x, Floats top) {
  constexpr float kMinusLog2E = -std::numbers::log2e_v<float>;
  // Adding this leaves the nearest integer, biased as an exponent, in the low bits of the sum.
  constexpr float kRounder = 0x1.8p23F + 127;
  const Floats clamped = hn::Min(hn::Max(x, splat(-80)), splat(80));
  const Floats rounded = mul_add(clamped, splat(kMinusLog2E), splat(kRounder));
  const Floats fraction = mul_sub(clamped, splat(kMinusLog2E), hn::Sub(rounded, splat(kRounder)));
  // NOLINTNEXTLINE(modernize-use-std-numbers): a fitted coefficient, not ln 2
  const Floats power = polynomial(fraction, 1.0F, 0.693146856F, 0.24022238F, 0.0555089295F,
                                  0.00967169794F, 0.00132186725F);
  const Floats scale = hn::BitCast(kFloats, hn::ShiftLeft<23>(hn::BitCast(kBits, rounded)));
  return hn::Div(top, mul_add(power, scale, splat(1)));
}

HWY_INLINE Floats logistic(Floats x) { return logistic(x, splat(1)); }

// The natural logarithm of a positive normal number, within a relative 4e-7.
HWY_INLINE Floats logarithm(Floats x) {
  // x = 2^exponent (1 + m), with 1 + m between sqrt(1/2) and sqrt(2).
  constexpr int32_t kRootHalfBits = 0x3f3504f3;
  const auto bits = hn::BitCast(kInts, x);
  const auto exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(kInts, kRootHalfBits)));
  const Floats m =
      hn::Sub(hn::BitCast(kFloats, hn::Sub(bits, hn::ShiftLeft<23>(exponent))), splat(1));
  const Floats ratio = polynomial(m, 0.999999943F, -0.500003631F, 0.333351141F, -0.249700717F,
                                  0.19898565F, -0.172470133F, 0.162341898F, -0.101340568F);
  return mul_add(hn::ConvertTo(kFloats, exponent), splat(std::numbers::ln2_v<float>),
                 hn::Mul(ratio, m));
}

}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
