// What one group's infants contribute to the summary, and what that comes to.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/simulation.h"
#include "habituation/contrasts.h"
#include "habituation/procedure.h"

namespace deltalab::habituation {

// The output units that the summary follows.
inline constexpr size_t kMostUnitsSummarised = 100;

// A group with all that is known of it before any infant is run.
struct Arm {
  const Group& group;
  const Comparisons& comparisons;
  const Procedure& procedure;
  const Model& model;
  const std::vector<std::string>& units;

  // The name of one of its series in a tally.
  std::string series(std::string_view what) const { return group.name + "/" + std::string(what); }
  size_t last_checkpoint() const { return procedure.checkpoints.size() - 1; }
  std::span<const float> looking(const Record& record, size_t checkpoint) const {
    return std::span(record.looking).subspan(checkpoint * group.test.size(), group.test.size());
  }
};

// Sets Record::hidden_distance, if the group has a shift index and the model a hidden space.
void measure_hidden_distance(const Arm& arm, Record& record);

void add_to_tally(const Arm& arm, std::span<const Record> records, Tally& tally);

// Adds the group's columns to "summary", which is the first table, and its rows to the others.
void summarise_group(const Arm& arm, const Tally& everyone, PointSummary& summary);

// Adds the rows of "output_units" and "example_hidden".
void summarise_insides(const Arm& arm, const Tally& everyone, std::vector<Table>& tables);

}  // namespace deltalab::habituation
