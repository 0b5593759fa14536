#include "analysis/fit/minimise.h"

#include <nlopt.h>

#include <exception>
#include <memory>
#include <new>
#include <stdexcept>

namespace deltalab::fit {
namespace {

// NLopt's C++ wrapper would replace Interrupted and InputError by an exception of its own.
struct Call {
  const std::function<double(std::span<const double>)>& objective;
  nlopt_opt optimiser;
  std::exception_ptr failure;
};

double evaluate(unsigned size, const double* point, double* /*gradient*/, void* data) {
  Call& call = *static_cast<Call*>(data);
  try {
    if (!call.failure) return call.objective({point, size});
  } catch (...) {
    call.failure = std::current_exception();
    nlopt_force_stop(call.optimiser);
  }
  return 0;
}

}  // namespace

void minimise(const std::function<double(std::span<const double>)>& objective,
              std::vector<double> start, int most_evaluations) {
  constexpr double kFirstStep = 0.06;
  constexpr double kTolerance = 0.002;
  const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
      nlopt_create(NLOPT_LN_BOBYQA, start.size()), nlopt_destroy);
  if (!optimiser) throw std::bad_alloc();
  Call call{objective, optimiser.get()};
  nlopt_set_min_objective(call.optimiser, evaluate, &call);
  nlopt_set_lower_bounds1(call.optimiser, 0);
  nlopt_set_upper_bounds1(call.optimiser, 1);
  nlopt_set_initial_step1(call.optimiser, kFirstStep);
  nlopt_set_xtol_abs1(call.optimiser, kTolerance);
  nlopt_set_maxeval(call.optimiser, most_evaluations);
  double least = 0;
  const nlopt_result result = nlopt_optimize(call.optimiser, start.data(), &least);
  if (call.failure) std::rethrow_exception(call.failure);
  // A flat objective ends in round-off, which is an answer and no failure.
  if (result < 0 && result != NLOPT_ROUNDOFF_LIMITED)
    throw std::runtime_error("NLopt failed: " + std::string(nlopt_result_to_string(result)));
}

}  // namespace deltalab::fit
