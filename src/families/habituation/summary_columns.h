// The columns of summary.csv. Their names are built from users' groups, items and contrasts, and
// two may come out alike: the item `face_upper`, and the upper end of the interval for `face`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/simulation.h"

namespace deltalab::habituation {

// What a run of columns is about. They are all named GROUP_NAME..., and are renamed together.
struct ColumnStem {
  std::string group;
  std::string name;     // "shift_index", "looking_at_face"
  std::string meaning;  // if the user named it: "the test item 'face'"

  bool operator==(const ColumnStem&) const = default;
};

// Whether a measure is among the few that a sweep prints and draws.
enum class Prominence { kMinor, kHeadline, kUnitFreeHeadline };

class SummaryColumns {
 public:
  struct Entry {
    size_t measure;
    std::string variant;
    Estimate value;
    Prominence prominence;
    std::optional<Measure> meaning;
  };

  // The four columns of an estimate. `variant` follows the measure's name: "", "_untrained".
  void add(const ColumnStem& measure, const std::string& variant, const Estimate& value,
           Prominence prominence = Prominence::kMinor, std::optional<Measure> meaning = {});

  const std::vector<Entry>& entries() const { return entries_; }
  const ColumnStem& stem_of(const Entry& entry) const { return measures_[entry.measure]; }

  // Adds them to the last row of `table`, and replaces the summary's headline. Where names clash,
  // our own measures keep theirs, and then the shorter names. The others gain "_2", with a warning.
  // Where models are compared, only measures without a unit make the headline, if there are any.
  void write(Table& table, bool compares_models, PointSummary& summary) const;

 private:
  // What each measure's columns start with.
  std::vector<std::string> distinct_stems() const;

  std::vector<ColumnStem> measures_;
  std::vector<Entry> entries_;
};

}  // namespace deltalab::habituation
