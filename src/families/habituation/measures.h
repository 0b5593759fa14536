// What one group's infants contribute to the summary, and what that comes to.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/simulation.h"
#include "families/habituation/contrasts.h"
#include "families/habituation/procedure.h"
#include "families/habituation/summary_columns.h"

namespace deltalab::habituation {

// The output units that the summary follows.
inline constexpr size_t kMostUnitsSummarised = 100;

// A group with all that is known of it before any infant is run.
struct GroupSetup {
  const Group& group;
  const Comparisons& comparisons;
  const Procedure& procedure;
  const ModelKind& kind;
  const Model& model;
  const std::vector<std::string>& units;

  // The name of one of its series in a tally. Quotes keep a group's own slash from ending its name.
  std::string series(std::string_view what) const {
    const bool is_plain = group.name.find_first_of("/\"") == std::string::npos;
    return (is_plain ? group.name : Settings(group.name).to_toml()) + "/" + std::string(what);
  }
  size_t hidden_units() const { return model.hidden_units().value_or(0); }
  bool is_trained() const { return kind.learns && model.learns_within(procedure.presentations); }
  size_t last_checkpoint() const { return procedure.checkpoints.size() - 1; }
  std::span<const float> looking(const InfantRecord& record, size_t checkpoint) const {
    return std::span(record.looking).subspan(checkpoint * group.test.size(), group.test.size());
  }
};

// Sets InfantRecord::hidden_distance, if the group has a shift index and the model a hidden space.
void measure_hidden_distance(const GroupSetup& setup, InfantRecord& record);

void add_to_tally(const GroupSetup& setup, std::span<const InfantRecord> records, Tally& tally);

// Adds the group's estimates to `columns`, and its rows and sentences to `summary`.
void summarise_group(const GroupSetup& setup, const Tally& everyone, SummaryColumns& columns,
                     PointSummary& summary);

// Adds the rows of "output_units" and "example_hidden".
void summarise_representations(const GroupSetup& setup, const Tally& everyone,
                               std::vector<Table>& tables);

}  // namespace deltalab::habituation
