// Thomas (2004), section 1: one logistic unit decides whether an item is new. Nothing is learnt.
#include <cmath>

#include "habituation/model.h"

namespace deltalab::habituation {
namespace {

class ThresholdInfant : public Infants {
 public:
  ThresholdInfant(std::span<const float> looking, size_t test_items)
      : looking_(looking), test_items_(test_items) {}

  std::span<const float> familiarise(std::span<const uint32_t> items) override {
    latest_.clear();
    for (const uint32_t item : items) latest_.push_back(looking_[test_items_ + item]);
    return latest_;
  }
  std::span<const float> test(size_t items) override { return looking_.first(items); }

 private:
  std::span<const float> looking_;
  size_t test_items_;
  std::vector<float> latest_;
};

class ThresholdModel : public Model {
 public:
  ThresholdModel(const Parameters& parameters, const Group& group)
      : test_items_(group.test.size()) {
    const double hidden_bias = parameters.number("model.hidden_bias");
    const double output_bias = parameters.number("model.output_bias");
    const double temperature = parameters.number("model.temperature");
    for (const std::vector<Item>* items : {&group.test, &group.familiarisation})
      for (const Item& item : *items)
        looking_.push_back(1 / (1 + std::exp(-(item.units[0] + hidden_bias) / temperature)) +
                           output_bias);
  }

  size_t cohort_size() const override { return 1; }
  size_t presentations_at_once() const override { return 1024; }
  tlearn::GeneratorKind generator() const override { return tlearn::GeneratorKind::kDeltalab; }
  std::unique_ptr<Infants> recruit(std::span<tlearn::Generator> /*generators*/) const override {
    return std::make_unique<ThresholdInfant>(looking_, test_items_);
  }

 private:
  size_t test_items_;
  std::vector<float> looking_;  // at the test items, then the familiarisation items
};

}  // namespace

std::vector<Parameter> threshold_parameters() {
  const Condition threshold{"model.kind", {"threshold"}};
  return {
      {.key = "model.hidden_bias",
       .accepts = kNumber,
       .range = {-1e9, 1e9},
       .fallback = -6.0,
       .only_when = threshold,
       .help = "Minus the dissimilarity beyond which an item counts as new."},
      {.key = "model.output_bias",
       .accepts = kNumber,
       .range = {-1e9, 1e9},
       .fallback = 0.6,
       .only_when = threshold,
       .help = "The looking time at an item that is wholly familiar."},
      {.key = "model.temperature",
       .accepts = kNumber,
       .range = {.least = 0, .above_least = true},
       .fallback = 0.3,
       .only_when = threshold,
       .help = "How gradual the step from familiar to new is."},
  };
}

std::unique_ptr<Model> make_threshold_model(const Parameters& parameters, const Group& group) {
  return std::make_unique<ThresholdModel>(parameters, group);
}

}  // namespace deltalab::habituation
