// Scores of parts of the test: by kind, by position in a sequence, by pattern, and over training.
#pragma once

#include <vector>

#include "families/tlearn/participants.h"
#include "families/tlearn/phase_tally.h"

namespace deltalab::tlearn {

// Its tally has the series "kind error" and "kind accuracy".
class Breakdowns {
 public:
  // `phase` must outlive this.
  explicit Breakdowns(const Phase& phase);

  void add(const Outcome& outcome, Tally& tally) const;
  // Of "kinds", "positions", "patterns" and "learning_curve", those that the phase has use for.
  std::vector<Table> tables(const PhaseTally& tally) const;

 private:
  Table kinds(const PhaseTally& tally) const;
  Table positions(const PhaseTally& tally) const;
  Table patterns(const PhaseTally& tally) const;
  Table learning_curve(const PhaseTally& tally) const;

  const Phase& phase_;
  const TestSet& test_;
  bool follows_patterns_;
  bool sequences_have_kinds_;
  Items places_;  // a position, within a kind if sequences have kinds
};

}  // namespace deltalab::tlearn
