#include "families/tlearn/untrained_labels.h"

#include "core/text.h"

namespace deltalab::tlearn {

void UntrainedLabels::add_phase(const Material& whole, const Material& trained,
                                const Settings& only) {
  const Table& labels = whole.labels;
  if (labels.columns.empty()) return;
  for (size_t pattern = 0; pattern < trained.patterns.count; ++pattern)
    trained_rows_[labels.name].insert(trained.origin(pattern));
  if (!only.given()) return;
  for (const auto& [name, values] : leaves_of(only))
    if (const Column* column = labels.find(name))
      columns_.try_emplace({labels.name, name}, *column);
}

void UntrainedLabels::note(Inputs& inputs) const {
  for (const auto& [place, column] : columns_) {
    const auto& [file, name] = place;
    std::set<std::string> seen;
    for (const size_t row : trained_rows_.at(file)) seen.insert(column.text(row));
    std::vector<std::string> untrained;
    for (size_t row = 0; row < column.values.size(); ++row)
      if (seen.insert(column.text(row)).second) untrained.push_back("'" + column.text(row) + "'");
    if (!untrained.empty())
      inputs.note({file}, "training leaves out every pattern whose {} is {}", name,
                  listed(untrained, "or", 10));
  }
}

}  // namespace deltalab::tlearn
