// What one group's infants contribute to the summary, and what that comes to.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/simulation.h"
#include "habituation/contrasts.h"
#include "habituation/procedure.h"
#include "habituation/summary_columns.h"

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

  // The name of one of its series in a tally. Quotes keep a group's own slash from ending its name.
  std::string series(std::string_view what) const {
    const bool is_plain = group.name.find_first_of("/\"") == std::string::npos;
    return (is_plain ? group.name : Settings(group.name).to_toml()) + "/" + std::string(what);
  }
  size_t last_checkpoint() const { return procedure.checkpoints.size() - 1; }
  std::span<const float> looking(const Record& record, size_t checkpoint) const {
    return std::span(record.looking).subspan(checkpoint * group.test.size(), group.test.size());
  }
};

// Sets Record::hidden_distance, if the group has a shift index and the model a hidden space.
void measure_hidden_distance(const Arm& arm, Record& record);

void add_to_tally(const Arm& arm, std::span<const Record> records, Tally& tally);

// Adds the group's estimates to `columns`, and its rows and sentences to `summary`.
void summarise_group(const Arm& arm, const Tally& everyone, SummaryColumns& columns,
                     PointSummary& summary);

// Adds the rows of "output_units" and "example_hidden".
void summarise_insides(const Arm& arm, const Tally& everyone, std::vector<Table>& tables);

}  // namespace deltalab::habituation
