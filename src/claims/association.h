// How two measures go together over the points of a sweep.
#pragma once

#include <span>

#include "core/statistics.h"

namespace deltalab {

// Spearman's coefficient, with Bonett and Wright's interval. Missing for fewer than four pairs.
Estimate rank_correlation(std::span<const double> x, std::span<const double> y);

struct ExponentialFit {
  double a = kMissing, b = kMissing, c = kMissing;
  Estimate explained;  // the share of y's variance, with an interval by Fisher's transformation
};

// Least squares for y = a exp(b / x) + c, with b between -10 and 10. x is positive.
ExponentialFit fit_exponential(std::span<const double> x, std::span<const double> y);

}  // namespace deltalab
