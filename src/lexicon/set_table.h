// Tables that list words, alone or by set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/table.h"
#include "lexicon/builder.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

struct NamedMentions {
  std::string name;
  std::vector<Mention> words;
};

// Sets in the order of their first mention, from a table with one row a word (the columns set or
// category, and word or item) or with one column a set. Words without a set go into "filler".
// Names of sets that differ only in the case of A-Z are one set.
std::vector<NamedMentions> sets_from_table(const Table& table);

// Notes the sets that have a single word, which is what a slip in a set's name produces.
template <class Sets>
void note_lone_words(const Sets& sets, const std::string& file, Inputs& inputs) {
  Incidents lone;
  for (const auto& set : sets)
    if (set.words.size() == 1) lone.add(fmt::format("'{}'", set.name));
  lone.note(inputs, file, "found", "set", "with only one word, perhaps through a slip in the name");
}

// Whether a set of this name holds unrelated words: "filler" or "fillers", in any case.
bool is_filler_set(std::string_view name);

// The column of words; or the only column, which needs no heading.
std::vector<Mention> words_from_table(const Table& table);

}  // namespace deltalab
