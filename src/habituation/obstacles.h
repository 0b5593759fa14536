// What keeps infants from learning, and which keys change nothing: all that can be told before any
// infant is run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/idle_keys.h"
#include "habituation/measures.h"

namespace deltalab::habituation {

// Whether the model is a network whose weights change during familiarisation.
bool is_trained(const Arm& arm);

// Warnings of items that are never shown, and of familiarisation too short for an update.
std::vector<std::string> procedure_obstacles(const Arm& arm);

// `arms` has one for each group, and `coding` is Stimuli::coding.
std::vector<IdleRule> idle_habituation_keys(const Parameters& parameters, std::span<const Arm> arms,
                                            const Table& coding);

}  // namespace deltalab::habituation
