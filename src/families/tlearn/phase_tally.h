// One phase's part of a tally.
#pragma once

#include <string>

#include "core/statistics.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {

template <class Values>
void add_each(Tally& tally, std::string_view series, const Values& values) {
  const std::span<Moments> cells = tally.cells(series, values.size());
  for (size_t index = 0; index < values.size(); ++index) cells[index].add(values[index]);
}

struct PhaseTally {
  const Phase& phase;
  const Tally& everyone;

  Moments at(const std::string& series, size_t index = 0) const {
    return everyone.at(phase.series(series), index);
  }
  size_t size(const std::string& series) const { return everyone.size(phase.series(series)); }
  // Those that did not diverge.
  double networks() const { return at("sweeps").count; }
};

}  // namespace deltalab::tlearn
