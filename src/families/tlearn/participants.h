// Taking the participants of a tlearn project through its phases.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/simulation.h"
#include "families/tlearn/project.h"
#include "families/tlearn/responses.h"

namespace deltalab::tlearn {

// All that a participant carries from one phase to the next. As when tlearn resumes from a .wts
// file, momentum and activations start again at 0.
struct Learner {
  int64_t participant = 0;
  uint32_t seed = 0;  // as `deltalab tlearn -S` takes it
  Generator generator;
  Random lesions;
  std::vector<float> weights;  // none once it has diverged
  Damage damage;
};

// It has no weights if model.weights leaves it out.
Learner make_learner(const Project& project, int64_t participant);

// A response to a test pattern that differs from the one in the test before.
struct NewResponse {
  int64_t sweep = 0;  // within the phase
  size_t pattern = 0;
  double correct = kMissing;
  std::vector<int32_t> symbols;
};

// What became of one participant in one phase.
struct Outcome {
  int64_t participant = 0;
  uint32_t seed = 0;
  int64_t sweeps = 0;         // of training
  bool diverged = false;      // then only `sweeps` and `damage` are known
  std::vector<double> curve;  // RMS error; after an early stop, the last point is carried on
  std::vector<Score> tests;   // [test on the way][kind]
  std::vector<NewResponse> new_responses;  // in those tests, of the example alone
  Damage damage;                           // by this phase's lesion
  std::vector<float> weights;              // after that
  Responses responses;
};

// For each participant, an outcome for each phase that it began. They must fit in one cohort.
std::vector<std::vector<Outcome>> run_participants(const Project& project,
                                                   ParticipantRange participants,
                                                   const Monitor& monitor);

}  // namespace deltalab::tlearn
