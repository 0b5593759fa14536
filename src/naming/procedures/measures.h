// What the procedures' measures have in common.
#pragma once

#include <span>
#include <string>

#include "base/table.h"
#include "lexicon/vocabulary.h"

namespace deltalab::naming {

// A mean within one participant. Missing values are passed over.
struct Average {
  double sum = 0;
  double count = 0;

  void add(double value) {
    if (value != value) return;  // NOLINT(misc-redundant-expression): NaN, without <cmath>
    sum += value;
    count += 1;
  }
  void add(const Average& other) {
    sum += other.sum;
    count += other.count;
  }
  double mean() const { return count > 0 ? sum / count : kMissing; }
};

// The slope of the means against their index.
double slope_of(std::span<const Average> means);

// Adds one participant's means to a series, cell by cell.
void add_means(std::span<const Average> means, const char* series, Tally& tally);

// The table "positions", from the series of that name.
Table positions_table(const Tally& tally, size_t positions);

// The rise with ordinal position, in a sentence.
std::string slope_finding(const Estimate& slope);

// The table "sets": set, words, d_w (between its distinct words), d_a, and d_g (the mean to the
// other sets), with one row a set.
Table describe_sets(std::span<const WordSet> sets, const Vocabulary& vocabulary);

// Adds the means of d_a and d_g over `sets` to a summary.
void add_mean_dissimilarity(const Table& sets, RowWriter& summary);

// "2.21 (95% interval 2.10 to 2.33)".
std::string with_interval(const Estimate& estimate);

}  // namespace deltalab::naming
