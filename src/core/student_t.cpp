// Alone in its file because Boost is slow to compile.
#include <boost/math/distributions/students_t.hpp>

#include "core/statistics.h"

namespace deltalab {

double t_critical(double degrees_of_freedom) {
  if (!(degrees_of_freedom >= 1)) return kMissing;
  // A summary asks for the same quantile hundreds of times, and each costs microseconds.
  thread_local double last_degrees = 0;
  thread_local double last_quantile = 0;
  if (degrees_of_freedom != last_degrees) {
    last_quantile = boost::math::quantile(boost::math::students_t(degrees_of_freedom), 0.975);
    last_degrees = degrees_of_freedom;
  }
  return last_quantile;
}

}  // namespace deltalab
