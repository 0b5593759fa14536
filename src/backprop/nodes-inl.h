// What a vector of nodes of one type computes. Both kernels use it.
#if defined(DELTALAB_NODES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DELTALAB_NODES_INL_H
#undef DELTALAB_NODES_INL_H
#else
#define DELTALAB_NODES_INL_H
#endif

#include <numbers>

#include "backprop/engine.h"
#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::backprop::HWY_NAMESPACE {

using namespace deltalab::HWY_NAMESPACE;

HWY_INLINE Floats activation_of(NodeType type, Floats net) {
  if (type == NodeType::kLinear) return net;
  if (type == NodeType::kBinary) return hn::IfThenElse(hn::Gt(net, splat(0)), splat(1), splat(-1));
  const Floats s = logistic(hn::Min(hn::Max(net, splat(-kNetInputLimit)), splat(kNetInputLimit)));
  return type == NodeType::kBipolar ? mul_sub(s, splat(2), splat(1)) : s;
}

HWY_INLINE Floats slope_of(NodeType type, bool is_output, Floats a) {
  if (type == NodeType::kLogistic) return neg_mul_add(a, a, a);
  if (type == NodeType::kBipolar) return hn::Mul(neg_mul_add(a, a, splat(1)), splat(0.5F));
  return splat(type == NodeType::kLinear || is_output ? 1 : 0);
}

// `otherwise` where the target is kDontCare.
HWY_INLINE Floats target_or(Floats target, Floats otherwise) {
  return hn::IfThenElse(hn::IsNaN(target), otherwise, target);
}

HWY_INLINE Floats miss_of(Floats target, Floats a) {
  return hn::IfThenZeroElse(hn::IsNaN(target), hn::Sub(target, a));
}

HWY_INLINE Floats output_delta(const Learning& learning, NodeType type, Floats target, Floats a) {
  const Floats miss = miss_of(target, a);
  return learning.cross_entropy ? miss : hn::Mul(miss, slope_of(type, true, a));
}

// `sum` plus these outputs' share of the sweep's error.
HWY_INLINE Floats add_error(const Learning& learning, Floats target, Floats a, Floats sum) {
  if (!learning.reports_cross_entropy) {
    const Floats miss = miss_of(target, a);
    return mul_add(miss, miss, sum);
  }
  const Floats nats = mul_add(target, logarithm(a),
                              hn::Mul(hn::Sub(splat(1), target), logarithm(hn::Sub(splat(1), a))));
  return mul_add(hn::IfThenZeroElse(hn::IsNaN(target), nats), splat(std::numbers::log2e_v<float>),
                 sum);
}

// `sum`, or NaN if `net` is not finite. Clipping the net input would hide an infinite weight.
HWY_INLINE Floats flag_overflow(Floats net, Floats sum) { return mul_add(net, splat(0), sum); }

}  // namespace deltalab::backprop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
