#include "families/habituation/model.h"

namespace deltalab::habituation {
namespace {

class CohortOfOne final : public Infants {
 public:
  CohortOfOne(const Group& group, std::unique_ptr<Infant> infant)
      : group_(group), infant_(std::move(infant)) {}

  std::span<const float> familiarise(std::span<const uint32_t> items) override {
    looking_.clear();
    for (const uint32_t item : items) {
      looking_.push_back(infant_->look(group_.familiarisation[item]));
      infant_->learn(group_.familiarisation[item]);
    }
    return looking_;
  }

  std::span<const float> test(size_t items) override {
    looking_.clear();
    for (const std::vector<Item>* list : {&group_.test, &group_.familiarisation})
      for (const Item& item : *list)
        if (looking_.size() < items) looking_.push_back(infant_->look(item));
    return looking_;
  }

  std::vector<double> extras(size_t /*infant*/) const override { return infant_->extras(); }

 private:
  const Group& group_;
  std::unique_ptr<Infant> infant_;
  std::vector<float> looking_;
};

struct OneByOne final : Model {
  OneByOne(const Group& own, std::function<std::unique_ptr<Infant>(Random)> maker)
      : group(own), make(std::move(maker)) {}

  std::unique_ptr<Infants> recruit(uint64_t seed,
                                   std::span<const int64_t> participants) const override {
    const Random own({seed, static_cast<uint64_t>(participants[0]), Purpose::kInitialWeights});
    return std::make_unique<CohortOfOne>(group, make(own));
  }

  const Group& group;
  std::function<std::unique_ptr<Infant>(Random)> make;
};

}  // namespace

std::unique_ptr<Model> model_of(const Group& group,
                                std::function<std::unique_ptr<Infant>(Random)> make) {
  return std::make_unique<OneByOne>(group, std::move(make));
}

std::vector<ModelKind> model_kinds() {
  return {
      DELTALAB_MODEL(autoencoder),
      DELTALAB_MODEL(threshold),
  };
}

}  // namespace deltalab::habituation
