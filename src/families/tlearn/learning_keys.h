// The keys of backpropagation, which the tlearn and habituation families share.
#pragma once

#include <string>
#include <vector>

#include "core/idle_keys.h"
#include "core/inputs.h"
#include "core/parameters.h"
#include "core/simulation.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {

// model.learning_rate, model.momentum and so on, with these two defaults.
std::vector<Parameter> learning_parameters(double rate, double momentum);

// `patterns` is the length of a pass, for update_every = "pass".
Regime read_regime(const Parameters& parameters, size_t patterns);

// The keys of learning are idle where its rate is 0.
IdleRule idle_without_learning_rate(const Parameters& parameters);

// The bytes of one of tlearn's files.
std::shared_ptr<const std::string> tlearn_file(const Settings& file, Inputs& inputs);

// The .cf file that `file` names. model.weight_limit replaces its own.
Configuration read_configuration(const Settings& file, const Parameters& parameters,
                                 Inputs& inputs);

}  // namespace deltalab::tlearn
