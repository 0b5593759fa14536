// Who names what in a blocked-cyclic experiment. Stimulus design uses this too.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/random.h"
#include "lexicon/vocabulary.h"

namespace deltalab::naming {

// Mixed sets that use every word once and take no two from one set. They are as large as the
// related sets where there are enough of those; in a square design, set k has each set's k-th word.
std::vector<WordSet> latin_sets(std::span<const WordSet> sets);

// The size of random_mixed_set's result.
size_t mixed_set_size(std::span<const WordSet> sets);

// One word from each of several sets, all drawn at random.
std::vector<int> random_mixed_set(std::span<const WordSet> sets, Random& random);

// The order of blocks for a participant: related ones are numbered from 0, and mixed ones follow.
// It is a row of Williams's balanced Latin square, so over as many participants as there are blocks
// (twice that if odd), each block has each place and each predecessor equally often. Neighbouring
// participants roughly swap the two kinds, so that an incomplete square is still nearly balanced.
std::vector<size_t> counterbalanced_blocks(size_t related, size_t mixed, int64_t participant);

// The number of participants over which that order is balanced.
inline size_t counterbalancing_period(size_t blocks) { return blocks * (1 + blocks % 2); }

// Appends `cycles` random orders of `set`. With `no_repeats`, which needs two words, none begins
// with the word that ended the one before.
void append_cycles(std::span<const int> set, int64_t cycles, bool no_repeats, Random& random,
                   std::vector<int32_t>& words);

}  // namespace deltalab::naming
