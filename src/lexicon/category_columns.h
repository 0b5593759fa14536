// Which columns of a table say what semantic category a word is in.
#pragma once

#include <string_view>
#include <vector>

#include "core/inputs.h"

namespace deltalab {

// `sets`, which may be null, unless a column "category" cuts across it and has at least as many
// values: a column "set" often holds counterbalancing lists or mixed blocks. Where the two are at
// odds, a warning says which is taken, and ends with `remedy`.
const Column* likelier_sets(const Table& table, const Column* sets, Inputs& inputs,
                            std::string_view remedy);

// The columns that are named for categories, the one that gives the sets first; or else the only
// column beside the words. No two group the words alike.
std::vector<const Column*> category_columns(const Table& table, const Column& words,
                                            Inputs& inputs);

}  // namespace deltalab
