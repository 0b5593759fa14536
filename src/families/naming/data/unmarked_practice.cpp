#include "families/naming/data/unmarked_practice.h"

#include <algorithm>
#include <map>

#include "core/headings.h"
#include "families/naming/data/row_marks.h"

namespace deltalab::naming::fit {
namespace {

// The name of the part of the experiment that the trial is in; empty if the column gives none.
std::string part_of(const Column& column, size_t trial) {
  if (!counts_a_loop(column) || column.missing(trial)) return column.text(trial);
  return column.name.substr(0, column.name.rfind('.'));
}

bool suggests_practice(const std::string& part) {
  return begins_with_word(part, {"train", "training", "learn", "learning", "study", "uebung",
                                 "übung", "Übung", "oefen", "oefening", "example", "examples"});
}

bool opens_with_practice(const Observations& observations, const Sitting& sitting,
                         const Column& column) {
  const std::string first = part_of(column, sitting.begin);
  std::map<std::string, size_t> lengths;
  bool has_targets = false;
  for (size_t trial = sitting.begin; trial < sitting.end; ++trial) {
    const std::string part = part_of(column, trial);
    if (part == first && lengths.size() > 1) return false;
    has_targets = has_targets || (part == first && observations.trials[trial].is_target());
    ++lengths[part];
  }
  if (first.empty() || lengths.size() == 1 || !has_targets) return false;
  const auto is_much_longer = [&](const auto& part) { return part.second > 2 * lengths.at(first); };
  return suggests_practice(first) || std::any_of(lengths.begin(), lengths.end(), is_much_longer);
}

}  // namespace

void warn_of_unmarked_practice(const Observations& observations, Inputs& inputs) {
  for (const Column& column : observations.other_columns) {
    if (!counts_a_loop(column) && !may_name_parts(column)) continue;
    std::map<std::string, size_t> sittings_opened;
    for (const Sitting& sitting : observations.sittings)
      if (opens_with_practice(observations, sitting, column))
        ++sittings_opened[part_of(column, sitting.begin)];
    for (const auto& [part, sittings] : sittings_opened) {
      if (4 * sittings <= 3 * observations.sittings.size()) continue;
      const bool is_loop = counts_a_loop(column);
      inputs.warn(
          {},
          "sessions open with the {} '{}', whose trials are scored. If it is practice, leave it "
          "out with data.drop = {{ {} = {} }}",
          is_loop ? "loop" : column.name, part,
          Settings(is_loop ? part + ".thisRepN" : column.name).to_toml(),
          is_loop ? "0" : Settings(part).to_toml());
      return;
    }
  }
}

}  // namespace deltalab::naming::fit
