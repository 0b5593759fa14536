// Training, lesioning and testing the participants of a tlearn project.
#pragma once

#include <cstdint>
#include <vector>

#include "core/simulation.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {

// What became of one participant.
struct Outcome {
  int64_t participant = 0;
  uint32_t seed = 0;           // as `deltalab tlearn -S` takes it
  int64_t sweeps = 0;          // of training
  std::vector<double> curve;   // RMS error; after an early stop, the last point is carried on
  std::vector<float> weights;  // after any lesion
  Damage damage;
  bool diverged = false;  // then only `sweeps` and `damage` are known

  // By test pattern; missing where it has no targets.
  std::vector<double> errors, correct;
  std::vector<double> item_activations;  // [summarised item][node]: the mean
  std::vector<float> activations;        // [test pattern][node], if they are to be written
};

// `participants` must fit in one cohort.
std::vector<Outcome> run_participants(const Project& project, ParticipantRange participants,
                                      const Monitor& monitor);

}  // namespace deltalab::tlearn
