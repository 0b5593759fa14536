// What the participants of a tlearn project come to, together.
#pragma once

#include "core/simulation.h"
#include "families/tlearn/participants.h"

namespace deltalab::tlearn {

// Over the test patterns that have targets; missing if none has. A network that diverged has not
// solved its task, and has no other score.
struct Score {
  double error = kMissing;     // RMS, as tlearn logs it
  double accuracy = kMissing;  // the share that are correct
  double solved = kMissing;    // 1 if all are
};
Score score_of(const Project& project, const Outcome& outcome);

void add_to_tally(const Project& project, const Outcome& outcome, Tally& tally);

PointSummary summarise_project(const Project& project, const Tally& everyone);

}  // namespace deltalab::tlearn
