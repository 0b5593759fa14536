#pragma once

#include <vector>

#include "page/page.h"

namespace deltalab {

// Adds the columns that lead a reader from a row of claims to its evidence. `figure` is the anchor
// of a chart; either may be empty.
void link_claim(RowWriter row, const std::string& experiment, const std::string& report,
                const std::string& figure, bool figure_draws_it);

// `columns` of claims that have those links, followed by the links.
TableView claims_view(Table claims, std::vector<std::string> columns);

// The claims that fail, then all, then a section for each study. `claims` have their links.
Page replication_page(const Table& claims, std::vector<Section> studies,
                      std::vector<std::string> warnings);

// How many claims hold, fail and were not run, in a sentence.
std::string verdict_counts(const Table& claims);

}  // namespace deltalab
