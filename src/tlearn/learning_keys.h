// The keys of backpropagation, which the tlearn and habituation families share.
#pragma once

#include <string>
#include <vector>

#include "base/idle_keys.h"
#include "base/inputs.h"
#include "base/parameters.h"
#include "tlearn/simulator.h"

namespace deltalab::tlearn {

// model.learning_rate, model.momentum and so on, with these two defaults.
std::vector<Parameter> learning_parameters(double rate, double momentum,
                                           const Condition& only_when);

// `patterns` is the length of a pass, for update_every = "pass".
Regime read_regime(const Parameters& parameters, size_t patterns);

// The keys of learning are idle where its rate is 0.
IdleRule idle_without_learning_rate(const Parameters& parameters);

// output.example, and its value once checked against the number of participants.
Parameter example_parameter();
int64_t read_example(const Parameters& parameters);

// The bytes of one of tlearn's files.
std::shared_ptr<const std::string> tlearn_file(const Settings& file, Inputs& inputs);

// The .cf file that `file` names. model.weight_limit replaces its own.
Configuration read_configuration(const Settings& file, const Parameters& parameters,
                                 Inputs& inputs);

// The enumerator at the place of `name` among `names`, where it must be.
template <class Enum>
Enum named(const std::vector<std::string>& names, const std::string& name) {
  size_t index = 0;
  while (names.at(index) != name) ++index;
  return static_cast<Enum>(index);
}

}  // namespace deltalab::tlearn
