// What infants are shown, coded as a network's inputs.
#pragma once

#include <string>
#include <vector>

#include "core/inputs.h"
#include "core/parameters.h"
#include "core/table.h"

namespace deltalab::habituation {

struct Item {
  std::string name;
  std::vector<float> units;
};

// The infants who see one set of stimuli. An item may be listed twice for familiarisation.
struct Group {
  std::string name;  // empty if there are no groups
  std::vector<Item> familiarisation;
  std::vector<Item> test;
};

struct Stimuli {
  std::vector<Group> groups;
  std::vector<std::string> units;  // "size", or "colour=red" for a level of a categorical feature
  Table coding;                    // "features": feature, kind, units, least, most
  SourcePosition origin;
};

// `learners` are the models that take features, and not one dissimilarity.
std::vector<Parameter> stimulus_parameters(const std::vector<std::string>& learners);

// With `as_dissimilarity` there must be one feature, a number of any size, which is left as it is.
Stimuli read_stimuli(const Parameters& parameters, Inputs& inputs, bool as_dissimilarity);

}  // namespace deltalab::habituation
