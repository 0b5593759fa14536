#include "families/tlearn/breakdowns.h"

#include "core/lists.h"
#include "families/tlearn/example.h"

namespace deltalab::tlearn {
namespace {

// Later positions, and all of a test that is one long sequence, are left to "patterns".
constexpr uint32_t kMostPositions = 100;

bool is_one_kind_throughout(const TestSet& test) {
  if (!test.has_kinds()) return false;
  for (size_t pattern = 1; pattern < test.positions.size(); ++pattern)
    if (test.positions[pattern] > 1 &&
        test.kinds.of_pattern[pattern] != test.kinds.of_pattern[pattern - 1])
      return false;
  return true;
}

void add_scores(Tally& tally, const std::string& series, const std::vector<Score>& scores) {
  add_each(tally, series + " error", mapped(scores, &Score::error));
  add_each(tally, series + " accuracy", mapped(scores, &Score::accuracy));
}

// Work that an earlier version began has not tallied these for everyone.
void write_scores(RowWriter row, const PhaseTally& tally, const std::string& series, size_t index,
                  Estimate (*accuracy)(const Moments&) = mean_share_estimate) {
  const bool is_whole = tally.at("broken down").count == tally.networks();
  row.estimate("error", is_whole ? mean_estimate(tally.at(series + " error", index)) : Estimate())
      .estimate("accuracy",
                is_whole ? accuracy(tally.at(series + " accuracy", index)) : Estimate());
}

std::vector<size_t> group_sizes(const Items& groups) {
  std::vector<size_t> sizes(groups.labels.size());
  for (const uint32_t group : groups.of_pattern) ++sizes[group];
  return sizes;
}

}  // namespace

Breakdowns::Breakdowns(const Phase& phase)
    : phase_(phase),
      test_(phase.test),
      follows_patterns_(phase.simulator.graph().has_memory() || !test_.code.empty() ||
                        !test_.as_read->labels.columns.empty()),
      sequences_have_kinds_(is_one_kind_throughout(test_)),
      places_(grouped(test_.positions.size(), [&](size_t pattern) {
        return fmt::format("{} {}", std::min(test_.positions[pattern], kMostPositions + 1),
                           sequences_have_kinds_ ? test_.kinds.of_pattern[pattern] : 0);
      })) {}

void Breakdowns::add(const Outcome& outcome, Tally& tally) const {
  const Responses& responses = outcome.responses;
  tally.cell(phase_.series("broken down")).add(1);
  if (test_.has_kinds())
    add_scores(tally, phase_.series("kind"), scores_of(responses, test_.kinds));
  if (!test_.positions.empty())
    add_scores(tally, phase_.series("place"), scores_of(responses, places_));
  if (!outcome.tests.empty()) add_scores(tally, phase_.series("test"), outcome.tests);
  if (!follows_patterns_) return;
  const size_t count = test_.summarised_patterns();
  add_each(tally, phase_.series("pattern error"), std::span(responses.errors).first(count));
  add_each(tally, phase_.series("pattern accuracy"), std::span(responses.correct).first(count));
}

Table Breakdowns::kinds(const PhaseTally& tally) const {
  Table table{"kinds"};
  const std::vector<size_t> sizes = group_sizes(test_.kinds);
  for (size_t kind = 0; kind < sizes.size(); ++kind)
    write_scores(
        table.add_row().text("kind", test_.kinds.labels[kind]).integer("patterns", sizes[kind]),
        tally, "kind", kind);
  return table;
}

Table Breakdowns::positions(const PhaseTally& tally) const {
  Table table{"positions"};
  const std::vector<size_t> sizes = group_sizes(places_);
  for (size_t pattern = 0, place = 0; pattern < test_.size(); ++pattern) {
    if (places_.of_pattern[pattern] != place) continue;
    if (test_.positions[pattern] <= kMostPositions) {
      RowWriter row = table.add_row();
      if (sequences_have_kinds_) row.text("kind", test_.kinds.label(pattern));
      write_scores(
          row.integer("position", test_.positions[pattern]).integer("patterns", sizes[place]),
          tally, "place", place);
    }
    ++place;
  }
  return table;
}

Table Breakdowns::patterns(const PhaseTally& tally) const {
  Table table{"patterns"};
  for (size_t pattern = 0; pattern < test_.summarised_patterns(); ++pattern) {
    RowWriter row =
        table.add_row().integer("trial", pattern + 1).text("item", test_.items.label(pattern));
    if (test_.has_kinds()) row.text("kind", test_.kinds.label(pattern));
    if (!test_.positions.empty()) row.integer("position", test_.positions[pattern]);
    if (!test_.code.empty())
      row.text("target", test_.target(pattern)).text("example", example_response(tally, pattern));
    write_scores(row, tally, "pattern", pattern, share_estimate);
  }
  return table;
}

Table Breakdowns::learning_curve(const PhaseTally& tally) const {
  Table table{"learning_curve"};
  size_t index = 0;
  for (const int64_t sweep : phase_.test_sweeps) {
    for (size_t kind = 0; kind < std::max<size_t>(test_.kinds.labels.size(), 1); ++kind) {
      RowWriter row = table.add_row().integer("sweep", phase_.earlier_sweeps + sweep);
      if (test_.has_kinds()) row.text("kind", test_.kinds.labels[kind]);
      write_scores(row, tally, "test", index++);
    }
  }
  return table;
}

std::vector<Table> Breakdowns::tables(const PhaseTally& tally) const {
  std::vector<Table> tables;
  if (test_.has_kinds()) tables.push_back(kinds(tally));
  if (!test_.positions.empty()) tables.push_back(positions(tally));
  if (follows_patterns_) tables.push_back(patterns(tally));
  if (!phase_.test_sweeps.empty()) tables.push_back(learning_curve(tally));
  return tables;
}

}  // namespace deltalab::tlearn
