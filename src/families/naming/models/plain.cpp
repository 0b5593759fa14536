#include "families/naming/models/delta_rule.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace deltalab::naming {
namespace {

using Vector = std::vector<double>;

struct PlainShape {
  Patterns patterns;
  bool spreads;
};

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

Outcome select(const Vector& a, int32_t target, const NetworkDynamics& dynamics) {
  Vector ranked = a;
  std::sort(ranked.begin(), ranked.end(), std::greater<>());
  const size_t count = std::min<size_t>(dynamics.rivals, ranked.size() - 1);
  const double rivals =
      count == 0 ? 0 : std::accumulate(ranked.begin() + 1, ranked.begin() + 1 + count, 0.0) / count;
  const double boosts =
      std::log(dynamics.threshold / (ranked[0] - rivals)) / std::log(dynamics.boost_rate);
  const auto activation = static_cast<float>(a[target]);
  if (ranked[0] == ranked[1] || boosts > dynamics.deadline) return {kOmission, NAN, activation};
  const auto response = static_cast<int32_t>(std::max_element(a.begin(), a.end()) - a.begin());
  return {response, static_cast<float>(boosts), activation};
}

class PlainNetwork final : public Speaker {
 public:
  explicit PlainNetwork(const PlainShape& shape)
      : shape_(&shape), w_(shape.patterns.words.size(), Vector(shape.patterns.features)) {}

  void name(std::span<const int32_t> words, const Dynamics& given, NoiseStream& noise,
            std::span<Outcome> outcomes) override {
    const NetworkDynamics& dynamics = values_of(given);
    for (size_t trial = 0; trial < words.size(); ++trial) {
      Vector x = input(words[trial], dynamics.residual);
      if (shape_->spreads) spread_back(activate(x, dynamics.noise, noise), x);
      const Vector a = activate(x, dynamics.noise, noise);
      outcomes[trial] = select(a, words[trial], dynamics);
      learn(x, a, words[trial], dynamics);
      if (dynamics.residual > 0) previous_x_ = x;
    }
  }

  void clear_residual() override { previous_x_.clear(); }
  std::unique_ptr<Speaker> copy() const override { return std::make_unique<PlainNetwork>(*this); }

  Vector weights() const override {
    Vector all;
    for (const Vector& row : w_) all.insert(all.end(), row.begin(), row.end());
    return all;
  }

 private:
  Vector input(int32_t word, double residual) const {
    Vector x(shape_->patterns.features);
    for (const FeatureValue& entry : shape_->patterns.words[word]) x[entry.feature] = entry.value;
    for (size_t j = 0; j < previous_x_.size(); ++j)
      x[j] = std::max(residual * previous_x_[j], x[j]);
    return x;
  }

  Vector activate(const Vector& x, double noise_sd, NoiseStream& noise) const {
    const float* draws = noise.take(padded(w_.size()));
    Vector a(w_.size());
    for (size_t i = 0; i < w_.size(); ++i)
      a[i] = logistic(std::inner_product(x.begin(), x.end(), w_[i].begin(), noise_sd * draws[i]));
    return a;
  }

  void spread_back(const Vector& o, Vector& x) const {
    for (size_t j = 0; j < x.size(); ++j) {
      double net = 0;
      for (size_t i = 0; i < o.size(); ++i) net += o[i] * w_[i][j];
      x[j] = std::max(x[j], logistic(net));
    }
  }

  void learn(const Vector& x, const Vector& a, size_t target, const NetworkDynamics& dynamics) {
    for (size_t i = 0; i < w_.size(); ++i) {
      const Learning part = i == target ? Learning::kStrengthen : Learning::kWeaken;
      if (dynamics.learning != Learning::kOn && dynamics.learning != part) continue;
      const double d = i == target ? 1 : 0;
      const double slope = dynamics.rule == Rule::kCrossEntropy ? 1 : a[i] * (1 - a[i]);
      for (size_t j = 0; j < x.size(); ++j)
        w_[i][j] += dynamics.learning_rate * slope * (d - a[i]) * x[j];
    }
  }

  const PlainShape* shape_;
  std::vector<Vector> w_;  // w_[word][feature]

  Vector previous_x_;
};

std::unique_ptr<const Model> plain_model(const Patterns& patterns, bool spreads) {
  const double cells = static_cast<double>(patterns.words.size()) * patterns.features;
  require_weights_fit(patterns, 2 * sizeof(double) * cells);
  return std::make_unique<ModelOf<PlainNetwork, PlainShape>>(PlainShape{patterns, spreads},
                                                             50 * cells);
}

}  // namespace

std::unique_ptr<const Model> plain_feedforward_model(const Patterns& patterns,
                                                     ModelOptions /*options*/) {
  return plain_model(patterns, false);
}

std::unique_ptr<const Model> plain_spreading_model(const Patterns& patterns,
                                                   ModelOptions /*options*/) {
  require_no_negative_values(patterns, "model.kind \"seip-modified\"");
  return plain_model(patterns, true);
}

}  // namespace deltalab::naming
