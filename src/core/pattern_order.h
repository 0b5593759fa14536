// The order in which a learner meets its patterns.
#pragma once

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

namespace deltalab {

enum class Order {
  kSequential,
  kRandom,    // with replacement
  kShuffled,  // without: every pass holds each pattern once
};

// In the order of Order.
inline std::vector<std::string> order_names() { return {"sequential", "random", "shuffled"}; }

// One learner's endless sequence of patterns.
class PatternOrder {
 public:
  PatternOrder(Order order, uint32_t patterns) : order_(order), patterns_(patterns) {}

  // `generator.below(n)` draws one of 0 ... n - 1.
  template <class Generator>
  uint32_t next(Generator& generator) {
    if (order_ == Order::kRandom) return generator.below(patterns_);
    if (position_ == patterns_) position_ = 0;
    return order_ == Order::kSequential ? position_++
                                        : deal(generator.below(patterns_ - position_));
  }

 private:
  // One step of the Fisher-Yates shuffle.
  uint32_t deal(uint32_t ahead) {
    if (deck_.empty()) {
      deck_.resize(patterns_);
      std::iota(deck_.begin(), deck_.end(), 0);
    }
    std::swap(deck_[position_], deck_[position_ + ahead]);
    return deck_[position_++];
  }

  Order order_;
  uint32_t patterns_;
  uint32_t position_ = 0;
  std::vector<uint32_t> deck_;
};

}  // namespace deltalab
