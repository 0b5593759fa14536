// What the participants of a tlearn project come to, together.
#pragma once

#include <span>
#include <vector>

#include "core/simulation.h"
#include "families/tlearn/breakdowns.h"

namespace deltalab::tlearn {

class ProjectSummariser {
 public:
  // `project` must outlive this.
  explicit ProjectSummariser(const Project& project);

  // `outcomes` are those of one participant.
  void add(std::span<const Outcome> outcomes, Tally& tally) const;
  PointSummary summarise(const Tally& everyone) const;

 private:
  const Project& project_;
  std::vector<Breakdowns> breakdowns_;  // of each phase
};

}  // namespace deltalab::tlearn
