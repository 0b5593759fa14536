#pragma once

#include <vector>

#include "page/page.h"

namespace deltalab {

// The claims on top, then a section for each study. `claims` is claims.csv.
Page replication_page(const Table& claims, std::vector<Section> studies,
                      std::vector<std::string> warnings);

// How many claims hold, fail and were not run, in a sentence.
std::string verdict_counts(const Table& claims);

}  // namespace deltalab
