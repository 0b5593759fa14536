// What the procedures' measures have in common.
#pragma once

#include <span>
#include <string>

#include "core/table.h"
#include "lexicon/vocabulary.h"

namespace deltalab::naming {

// The slope of the means against their index.
double slope_of(std::span<const Average> means);

// Adds one participant's means to a series, cell by cell.
void add_means(std::span<const Average> means, const char* series, Tally& tally);

// The table "positions", from the series of that name.
Table positions_table(const Tally& tally, size_t positions, const Measure& time);

// The rise with ordinal position, in a sentence.
std::string slope_finding(const Estimate& slope, const Measure& time);

// The table "sets": set, words, d_w (between its distinct words), d_a, and d_g (the mean to the
// other sets), with one row a set.
Table describe_sets(std::span<const WordSet> sets, const Vocabulary& vocabulary);

// Adds the means of d_a and d_g over `sets` to a summary.
void add_mean_dissimilarity(const Table& sets, RowWriter& summary);

}  // namespace deltalab::naming
