// The tables that have rows for each participant of a tlearn project.
#pragma once

#include <vector>

#include "core/table.h"
#include "families/tlearn/participants.h"

namespace deltalab::tlearn {

class ParticipantRows {
 public:
  // `project` must outlive this.
  explicit ParticipantRows(const Project& project);

  // `phase` is an index.
  void add(size_t phase, const Outcome& outcome);
  // Without the tables and columns that the project has no use for.
  std::vector<Table> tables() &&;

 private:
  // Where a phase's own begin, among the levels of the columns "item" and "kind".
  struct Offsets {
    size_t item = 0;
    size_t kind = 0;
  };

  void add_lesions(size_t phase, const Outcome& outcome);
  void add_tests(size_t phase, const Outcome& outcome);
  void add_trials(size_t phase, const Outcome& outcome);
  void add_activations(size_t phase, const Outcome& outcome);

  const Project& project_;
  const backprop::Graph& graph_;
  std::vector<Offsets> offsets_;
  Table trials_, participants_, lesions_, weights_, activations_, tests_;
};

// A network that diverged has not solved its task, and has no other score.
Score score_of(const Phase& phase, const Outcome& outcome);

}  // namespace deltalab::tlearn
