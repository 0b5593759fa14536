#include "claims/figures.h"

#include <algorithm>
#include <tuple>

#include "core/lists.h"

namespace deltalab {
namespace {

// One value or a list of them; none if `given` is null.
std::vector<std::string> labels_of(const Settings* given) {
  if (given == nullptr) return {};
  if (!given->is(Settings::Kind::kList)) return {given->label()};
  return mapped(given->items, [](const Settings& item) { return item.label(); });
}

bool may_share_rows(const Selection& a, const Selection& b) {
  const auto is_met = [&](const Settings& column) {
    const std::vector<std::string> others = labels_of(b.where.entry(column.key));
    return others.empty() || std::ranges::any_of(labels_of(&column), [&](const std::string& value) {
             return is_among(others, value);
           });
  };
  return a.experiment == b.experiment && std::ranges::all_of(a.where.items, is_met);
}

bool draws(const Figure& figure, const std::string& column) {
  return std::ranges::any_of(std::array{"x", "y", "value"}, [&](const char* channel) {
    return is_among(labels_of(figure.chart.entry(channel)), column);
  });
}

}  // namespace

std::optional<FigureOfClaim> figure_of(const Claim& claim, const Study& study) {
  std::optional<FigureOfClaim> best;
  std::tuple<bool, bool, bool> best_likeness;
  for (size_t index = 0; index < study.figures.size(); ++index) {
    const Figure& figure = study.figures[index];
    if (!may_share_rows(claim.rows, figure.rows)) continue;
    const std::tuple likeness{draws(figure, claim.measure), figure.rows.table == claim.rows.table,
                              draws(figure, claim.against) || draws(figure, claim.steps_along)};
    if (best && likeness <= best_likeness) continue;
    best = {index, std::get<0>(likeness)};
    best_likeness = likeness;
  }
  return best;
}

}  // namespace deltalab
