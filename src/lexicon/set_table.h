// Tables that list words, alone or by set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/table.h"
#include "lexicon/builder.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

struct NamedMentions {
  std::string name;
  std::vector<Mention> words;
};

// Sets in the order of their first mention, from a table with one row a word (its sets are in the
// first of category_columns) or with one column a set. Words without a set go into "filler". Sets
// with the same loose name are one set.
std::vector<NamedMentions> sets_from_table(const Table& table, Inputs& inputs);

// Whether the columns' names say that a row is a word, not that a column is a set.
bool has_row_a_word(const Table& table);

// The columns of a table of words, less any row numbers, which get a note.
std::vector<const Column*> unnumbered_columns(const Table& table, Inputs& inputs);

// Whether a set of this name holds unrelated words: "filler" or "fillers", in any case.
bool is_filler_set(std::string_view name);
// Also "Filler1" or "filler_animals". Such words may be related, so they stay a set in a
// simulation, but they are never scored in people's data.
bool names_fillers(std::string_view label);
void warn_if_named_like_fillers(const std::string& set, const std::string& file, Inputs& inputs);

// Remarks on what may not be meant as a set: one with a single word, which is what a slip in a
// set's name produces, and one that is named like fillers.
template <class Sets>
void remark_on_doubtful_sets(const Sets& sets, const std::string& file, Inputs& inputs) {
  Incidents lone;
  for (const auto& set : sets) {
    if (set.words.size() == 1) lone.add(fmt::format("'{}'", set.name));
    warn_if_named_like_fillers(set.name, file, inputs);
  }
  lone.note(inputs, file, "found", "set", "with only one word, perhaps through a slip in the name");
}

// A table with a column for each set loses its first row to the header if it has none.
void warn_if_headed_by_words(const Table& table, const Vocabulary& vocabulary, Inputs& inputs);

// The column of words; or the only column beside any row numbers, which needs no heading.
std::vector<Mention> words_from_table(const Table& table, Inputs& inputs);

}  // namespace deltalab
