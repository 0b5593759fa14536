#include "base/statistics.h"

#include <algorithm>
#include <cmath>

namespace deltalab {

void Moments::merge(const Moments& later) {
  if (later.count == 0) return;
  const double total = count + later.count;
  const double gap = later.running_mean - running_mean;
  squared_deviations += later.squared_deviations + gap * gap * (count * later.count / total);
  running_mean += gap * (later.count / total);
  count = total;
}

Estimate mean_estimate(const Moments& values) {
  const double sd = std::sqrt(values.variance());
  const double margin = t_critical(values.count - 1) * sd / std::sqrt(values.count);
  return {values.mean(), sd, values.mean() - margin, values.mean() + margin};
}

Estimate share_estimate(const Moments& outcomes) {
  if (outcomes.count == 0) return {};
  constexpr double kZ = 1.959963984540054;
  const double n = outcomes.count;
  const double share = std::round(outcomes.sum()) / n;
  const double shrink = 1 + kZ * kZ / n;
  const double centre = (share + kZ * kZ / (2 * n)) / shrink;
  const double margin = kZ * std::sqrt(share * (1 - share) / n + kZ * kZ / (4 * n * n)) / shrink;
  return {share, std::sqrt(outcomes.variance()), share == 0 ? 0 : centre - margin,
          share == 1 ? 1 : centre + margin};
}

Estimate ratio_estimate(const Moments& top, const Moments& bottom, const Moments& difference) {
  const double ratio = top.mean() / bottom.mean();
  if (!std::isfinite(ratio)) return {};
  if (top.count < 2) return {.value = ratio};
  const double covariance = (top.variance() + bottom.variance() - difference.variance()) / 2;
  const double variance =
      std::max(0.0, top.variance() - 2 * ratio * covariance + ratio * ratio * bottom.variance());
  const double margin =
      t_critical(top.count - 1) * std::sqrt(variance / top.count) / std::abs(bottom.mean());
  return {ratio, kMissing, ratio - margin, ratio + margin};
}

double LineFit::slope() const {
  const double spread = count_ * xx_ - x_ * x_;
  return spread > 1e-12 * count_ * xx_ ? (count_ * xy_ - x_ * y_) / spread : kMissing;
}

std::span<Moments> Tally::cells(std::string_view name, size_t size) {
  auto found = series.find(name);
  if (found == series.end()) found = series.emplace(name, 0).first;
  if (found->second.size() < size) found->second.resize(size);
  return found->second;
}

Moments Tally::at(std::string_view name, size_t index) const {
  const auto found = series.find(name);
  return found != series.end() && index < found->second.size() ? found->second[index] : Moments{};
}

size_t Tally::size(std::string_view name) const {
  const auto found = series.find(name);
  return found == series.end() ? 0 : found->second.size();
}

void Tally::merge(const Tally& later) {
  for (const auto& [name, added] : later.series) {
    const std::span<Moments> own = cells(name, added.size());
    for (size_t i = 0; i < added.size(); ++i) own[i].merge(added[i]);
  }
}

}  // namespace deltalab
