// Activation, error and selection in the output layer, compiled once for each Highway target.
#if defined(DELTALAB_WORD_LAYER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DELTALAB_WORD_LAYER_INL_H
#undef DELTALAB_WORD_LAYER_INL_H
#else
#define DELTALAB_WORD_LAYER_INL_H
#endif

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/simd-inl.h"
#include "families/naming/models/word_layer.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {

// One trial's pass over the words, a vector at a time.
class Competition {
 public:
  HWY_INLINE Competition(naming::WordLayer& layer, const naming::TrialConstants& constants,
                         int32_t target)
      : layer_(layer),
        constants_(constants),
        target_(target),
        desired_(layer.only(target)),
        in_use_(layer.in_use.data()),
        activations_(layer.activations.data()),
        rival_sums_(zero_group()),
        strongest_rival_(hn::Zero(kFloats)) {}

  // Activates the words from `at`, which is vector `part` of its group, and returns their error
  // times the learning rate. Call it in ascending order, which fixes the order of the sums.
  HWY_INLINE Floats activate(size_t at, size_t part, Floats net_input) {
    const Floats activation = logistic(net_input, load(in_use_ + at));
    store(activation, activations_ + at);
    const Floats desired = hn::LoadU(kFloats, desired_ + at);
    const Floats rival = neg_mul_add(desired, activation, activation);
    rival_sums_[part] = hn::Add(rival_sums_[part], rival);
    strongest_rival_ = hn::Max(strongest_rival_, rival);

    const Floats rate =
        mul_add(desired, splat(constants_.target_extra), splat(constants_.rival_rate));
    const Floats error = hn::Mul(rate, hn::Sub(desired, activation));
    const Floats slope = neg_mul_add(activation, activation, activation);
    return hn::Mul(error, hn::Max(slope, splat(constants_.least_slope)));
  }

  // Call once every word is active. The outcome's `time` holds the response's lead over its
  // rivals, for count_boosts.
  HWY_INLINE naming::Outcome select() {
    const float target_activation = activations_[target_];
    int32_t response = target_;
    float others = sum_of(rival_sums_);
    if (HWY_UNLIKELY(!hn::AllTrue(kFloats, hn::Lt(strongest_rival_, splat(target_activation))))) {
      response = sole_holder(hn::MaxOfLanes(kFloats, strongest_rival_));
      if (response == naming::kOmission) return {response, 0, target_activation};
      others = others - activations_[response] + target_activation;
    }
    const float rivals = HWY_LIKELY(constants_.rivals >= static_cast<int>(layer_.words) - 1)
                             ? others * layer_.share_of_others
                             : layer_.strongest_rivals(response, constants_.rivals);
    return {response, activations_[response] - rivals, target_activation};
  }

 private:
  // The word whose activation is `level`, or kOmission if there are several.
  HWY_INLINE int32_t sole_holder(Floats level) const {
    size_t holders = 0;
    size_t holder_at = 0;
    for (size_t at = 0; at < layer_.width; at += kWidth) {
      const size_t here = hn::CountTrue(kFloats, hn::Eq(load(activations_ + at), level));
      holders += here;
      holder_at += here * at;
    }
    if (holders != 1) return naming::kOmission;
    return holder_at + hn::FindFirstTrue(kFloats, hn::Eq(load(activations_ + holder_at), level));
  }

  naming::WordLayer& layer_;
  const naming::TrialConstants& constants_;
  int32_t target_;
  const float* desired_;
  const float* in_use_;
  float* activations_;
  Group rival_sums_;
  Floats strongest_rival_;
};

// Turns the leads that select() left into boosts, many trials at a time.
HWY_INLINE void count_boosts(const naming::TrialConstants& constants,
                             std::span<naming::Outcome> outcomes) {
  HWY_ALIGN std::array<float, 4 * kLanes> batch{};
  for (size_t first = 0; first < outcomes.size(); first += batch.size()) {
    const auto trials = outcomes.subspan(first, std::min(batch.size(), outcomes.size() - first));
    for (size_t trial = 0; trial < trials.size(); ++trial) batch[trial] = trials[trial].time;
    for (size_t at = 0; at < trials.size(); at += kWidth) {
      const Floats lead = hn::Mul(load(&batch[at]), splat(constants.inverse_threshold));
      const Floats boosts = hn::Mul(logarithm(lead), splat(constants.boosts_per_log));
      // Rounding can swallow a lead of one bit, which is a tie in all but name.
      const auto named = hn::And(hn::Gt(lead, splat(0)), hn::Le(boosts, splat(constants.deadline)));
      store(hn::IfThenElse(named, boosts, splat(std::numeric_limits<float>::quiet_NaN())),
            &batch[at]);
    }
    for (size_t trial = 0; trial < trials.size(); ++trial) {
      trials[trial].time = batch[trial];
      if (std::isnan(batch[trial])) trials[trial].response = naming::kOmission;
    }
  }
}

}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
