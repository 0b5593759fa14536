#include "fitting/trend.h"

#include <algorithm>

#include "core/lists.h"

namespace deltalab::fitting {

Parameter trend_parameter() {
  return {.key = "fit.trend",
          .choices = {"linear", "none", "flexible"},
          .help =
              "How to allow for people slowing down or speeding up over a session, so that no "
              "model gets credit for it. \"linear\" allows a steady change, and \"flexible\" a "
              "curve that can bend most near the start. If left out, it is flexible when anything "
              "being compared involves forgetting, and linear otherwise."};
}

Trend read_trend(const Parameters& parameters, bool any_fades) {
  if (parameters.has("fit.trend")) return parameters.choice<Trend>("fit.trend");
  return any_fades ? Trend::kFlexible : Trend::kLinear;
}

void add_bends(std::span<const double> places, double length, ScoredTrials& scored) {
  size_t known = 0;  // trials before the last knot that was kept
  for (const double share : {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75}) {
    const double knot = share * length;
    const size_t before =
        std::count_if(places.begin(), places.end(), [&](double place) { return place < knot; });
    if (before == known || before == places.size()) continue;
    known = before;
    scored.covariates.push_back(
        centred(scored, mapped(places, [&](double place) { return std::min(place, knot); })));
  }
}

}  // namespace deltalab::fitting
