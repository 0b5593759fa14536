// The columns of summary.csv. Their names are built from users' groups, items and contrasts, and
// two may come out alike: the item `face_upper`, and the upper end of the interval for `face`.
#pragma once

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

class SummaryColumns {
 public:
  // The four columns of an estimate. `variant` follows the measure's name: "", "_untrained".
  void add(const ColumnStem& measure, const std::string& variant, const Estimate& value,
           bool is_headline = false, const Measure* meaning = nullptr);

  // Adds them to "summary", which is the first table. Where names clash, our own measures keep
  // theirs, and then the shorter names. The others gain "_2", with a warning.
  void write(PointSummary& summary) const;

 private:
  struct Entry {
    size_t measure;
    std::string variant;
    Estimate value;
    bool is_headline;
    const Measure* meaning;
  };

  // What each measure's columns start with.
  std::vector<std::string> distinct_stems() const;

  std::vector<ColumnStem> measures_;
  std::vector<Entry> entries_;
};

}  // namespace deltalab::habituation
