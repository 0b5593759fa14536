#include "families/naming/forgetting.h"

#include <cmath>

namespace deltalab::naming {

double forgetting_constant(const Parameters& parameters) {
  const Settings* given = parameters.find("test.forgetting");
  return given != nullptr && given->is_number() ? given->number : HUGE_VAL;
}

Parameter pause_parameter(const char* key, const char* when) {
  return {
      .key = key,
      .accepts = kNumber,
      .choices = {"long"},
      .range = {0, 1e9},
      .help = fmt::format("A pause lets recent learning fade if test.forgetting is set; its length "
                          "is counted in trials, and \"long\" lets it fade as far as it can. {}",
                          when)};
}

double read_pause(const Parameters& parameters, const char* key, double unset) {
  const Settings& given = parameters[key];
  if (!given.given()) return unset;
  return given.is_number() ? given.number : HUGE_VAL;
}

}  // namespace deltalab::naming
