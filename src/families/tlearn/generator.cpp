#include "families/tlearn/generator.h"

namespace deltalab::tlearn {
namespace {

constexpr int64_t kLehmerModulus = 2147483647;
constexpr uint32_t kLongLag = 31;
constexpr uint32_t kShortLag = 3;

// Park and Miller's minimal standard.
uint32_t lehmer(int64_t state) {
  return (state * 16807 % kLehmerModulus + kLehmerModulus) % kLehmerModulus;
}

}  // namespace

std::vector<std::string> generator_names() {
  return {"windows", "xtlearn", "macos", "unix", "deltalab"};
}

Generator::Generator(GeneratorKind kind, uint32_t seed) : kind_(kind), state_(seed) {
  if (kind == GeneratorKind::kDeltalab)
    own_.emplace(StreamAddress{.seed = seed, .purpose = Purpose::kInitialWeights});
  // The multiplicative generator would stay at 0; this is the seed that BSD puts in its place.
  if (kind == GeneratorKind::kMacos && seed % kLehmerModulus == 0) state_ = 123459876;
  if (kind != GeneratorKind::kXtlearn && kind != GeneratorKind::kUnix) return;
  lagged_ = {seed == 0 ? 1 : seed};
  while (lagged_.size() < kLongLag) lagged_.push_back(lehmer(static_cast<int32_t>(lagged_.back())));
  state_ = 0;
  for (uint32_t warming = 0; warming < 10 * kLongLag; ++warming) next();
}

uint32_t Generator::next() {
  if (own_) return own_->bits() >> 1U;
  if (kind_ == GeneratorKind::kWindows) return next_windows();
  if (kind_ == GeneratorKind::kMacos) return state_ = lehmer(state_);
  uint32_t& oldest = lagged_[(state_ + kShortLag) % kLongLag];
  oldest += lagged_[state_];
  state_ = (state_ + 1) % kLongLag;
  return oldest >> 1U;
}

float Generator::weight(float limit) {
  const bool uses_all_bits = kind_ == GeneratorKind::kUnix || kind_ == GeneratorKind::kDeltalab;
  const double share = uses_all_bits ? next() / double{kLehmerModulus} : next() % 32768 / 32767.0;
  return static_cast<float>(2 * share * limit - limit);
}

uint32_t Generator::other_pattern(uint32_t count) {
  if (own_) return own_->below(count);
  return (next() >> (kind_ == GeneratorKind::kUnix ? 8U : 4U)) % count;
}

}  // namespace deltalab::tlearn
