#include "families/naming/design/restrictions.h"

#include <algorithm>
#include <map>

#include "core/headings.h"
#include "families/naming/design/word_files.h"
#include "lexicon/sources.h"

namespace deltalab::design {
namespace {

std::string without_spaces(const std::string& text) {
  const size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

// An entry of design.where: COLUMN SIGN VALUE.
struct Requirement {
  explicit Requirement(const Settings& written) : where(written.where) {
    const std::string& text = written.text;
    const size_t begin = std::min(text.find_first_of("<>=!"), text.size());
    const size_t end = std::min(text.find_first_not_of("<>=!", begin), text.size());
    column = without_spaces(text.substr(0, begin));
    sign = text.substr(begin, end - begin);
    value = without_spaces(text.substr(end));
    const bool is_order = is_one_of(sign, {"<", "<=", ">", ">="});
    if (column.empty() || value.empty() ||
        !(is_order ? parse_number(value).has_value() : is_one_of(sign, {"=", "==", "!="})))
      reject(where,
             "'{}' is no condition; write it in quotes, as in \"frequency>=2.5\", \"length<8\" or "
             "\"gender=f\"",
             text);
  }

  bool holds_for(const Mention& cell, const Inputs& inputs) const {
    const std::optional<double> own = parse_number(cell.name);
    const std::optional<double> bound = parse_number(value);
    const auto is_it = [&](const std::string& one) {
      return own && parse_number(one) ? own == parse_number(one)
                                      : inputs.fold(cell.name) == inputs.fold(one);
    };
    if (sign[0] == '=' || sign[0] == '!') {
      const std::vector<std::string> values = mapped(split(value, ','), without_spaces);
      return (is_it(value) || std::any_of(values.begin(), values.end(), is_it)) == (sign[0] == '=');
    }
    if (!own || !bound)
      reject(cell.where, "'{}' in the column '{}' is not a number", cell.name, column);
    return *own == *bound ? sign.size() == 2 : (*own < *bound) == (sign[0] == '<');
  }

  SourcePosition where;
  std::string column, sign, value;
};

class Restrictor {
 public:
  Restrictor(const Parameters& parameters, const Vocabulary& vocabulary, Inputs& inputs,
             Candidates& candidates)
      : parameters_(parameters),
        vocabulary_(vocabulary),
        inputs_(inputs),
        words_(candidates.words) {}

  void apply() {
    for (const Mention& word : mentions_in(parameters_["design.include"])) force(word);
    for (const Mention& word : mentions_in(parameters_["design.exclude"])) exclude(word);
    for (const Settings& written : parameters_["design.where"].items) require(Requirement(written));
    for (const Settings& column : parameters_["design.distinct"].items) mark(column);
    join_synonyms();
  }

 private:
  const std::string& name_of(const Candidate& candidate) const {
    return vocabulary_.words[candidate.word].name;
  }

  auto find(const Mention& word) const {
    const std::optional<int> index = WordIndex(vocabulary_).find(word.name);
    if (!index)
      reject(word.where, "'{}' is not among the words to choose from{}", word.name,
             did_you_mean(word.name, mapped(vocabulary_.words, &Word::name)));
    return std::find_if(words_.begin(), words_.end(),
                        [&](const Candidate& candidate) { return candidate.word == *index; });
  }

  void force(const Mention& word) {
    const auto candidate = find(word);
    if (candidate == words_.end() || candidate->category == kFillerOnly)
      reject(word.where,
             "'{}' cannot be in a set: it must be in the pool, in a category that may be used, and "
             "have a value for all that is matched",
             word.name);
    candidate->is_forced = true;
  }

  void exclude(const Mention& word) {
    const auto candidate = find(word);
    if (candidate == words_.end()) return;
    if (candidate->is_forced) reject(word.where, "'{}' is both included and excluded", word.name);
    words_.erase(candidate);
  }

  // A cell for each candidate; its name is empty where there is none.
  std::vector<Mention> cells_of(const std::string& name, const SourcePosition& where) const {
    WordColumn column(name, inputs_);
    read_word_files(parameters_, inputs_, column);
    read_vocabulary_tables(parameters_, inputs_, column);
    if (parameters_.has("vocabulary.norms") && !vocabulary_.vectors)
      column.read(
          *inputs_.table(parameters_["vocabulary.norms"], table_options(parameters_, "vocabulary")),
          parameters_["vocabulary.columns.word"].text);
    if (!column.was_found() && !is_one_of(name, {"length", "onset"}))
      reject(where,
             "neither the pool, the categories nor the norms have a column '{}' beside their "
             "words. Only length and onset need none",
             name);
    if (!column.was_found() && name == "onset")
      inputs_.note(
          "a word's onset is taken to be its first letter. For sounds, as in 'cat' and 'kite', "
          "give a column `onset`");
    return mapped(words_, [&](const Candidate& candidate) -> Mention {
      const std::vector<std::string> letters = letters_of(name_of(candidate));
      if (!column.was_found())
        return {name == "length" || letters.empty() ? std::to_string(letters.size())
                                                    : inputs_.fold(letters[0])};
      const Mention* cell = column.of(name_of(candidate));
      return cell != nullptr && !means_no_number(cell->name) ? *cell : Mention();
    });
  }

  void require(const Requirement& requirement) {
    const std::vector<Mention> cells = cells_of(requirement.column, requirement.where);
    std::vector<Candidate> kept;
    for (size_t word = 0; word < words_.size(); ++word)
      if (words_[word].is_forced ||
          (!cells[word].name.empty() && requirement.holds_for(cells[word], inputs_)))
        kept.push_back(words_[word]);
    inputs_.note({}, "{}{}{} leaves {} of {}", requirement.column, requirement.sign,
                 requirement.value, kept.size(), counted(words_.size(), "word"));
    words_ = std::move(kept);
  }

  // Letter case counts, as in phonetic alphabets, where s and S are two sounds.
  void mark(const Settings& column) {
    const std::vector<Mention> cells = cells_of(column.text, column.where);
    std::map<std::string, int> codes;
    Incidents unknown;
    for (size_t word = 0; word < words_.size(); ++word) {
      const std::string& cell = cells[word].name;
      words_[word].marks.push_back(cell.empty() ? kUnmarked
                                                : codes.emplace(cell, codes.size()).first->second);
      if (cell.empty()) unknown.add(fmt::format("'{}'", name_of(words_[word])));
    }
    unknown.note(inputs_, "", "took", "word",
                 fmt::format("without a value of '{}' to differ from all others", column.text));
  }

  // Vectors do not always show that two names, such as aubergine and eggplant, are for one picture.
  void join_synonyms() {
    WordColumn column("same_as", inputs_);
    read_word_files(parameters_, inputs_, column);
    if (parameters_["vocabulary.vectors"].text == kPictureVectors)
      column.read(*inputs_.table(kPictureCategories, {}));
    for (Candidate& candidate : words_)
      if (const Mention* other = column.of(name_of(candidate))) candidate.same_as = other->name;
  }

  const Parameters& parameters_;
  const Vocabulary& vocabulary_;
  Inputs& inputs_;
  std::vector<Candidate>& words_;
};

}  // namespace

std::vector<Parameter> restriction_parameters() {
  return {
      {.key = "design.include",
       .accepts = kTextList,
       .help = "Words that must be in one of the sets, even if they fail the conditions in "
               "design.where."},
      {.key = "design.exclude",
       .accepts = kTextList,
       .help = "Words that must not be chosen, such as those whose pictures are unclear."},
      {.key = "design.where",
       .accepts = kTextList,
       .help =
           "Conditions that a word must meet to be chosen, such as \"frequency>=2.5\", or "
           "\"gender=m,f\" for either of two values. They can use any column of your word list, "
           "categories or norms, and also length (in letters) and onset (the first letter)."},
      {.key = "design.distinct",
       .accepts = kTextList,
       .help = "Properties that no two words of a set should share, such as \"onset\" to avoid "
               "phonological overlap. Name columns of your word list, categories or norms; without "
               "a column for onset, the first letter is used. You are warned if a set could not be "
               "kept distinct."}};
}

void apply_restrictions(const Parameters& parameters, const Vocabulary& vocabulary, Inputs& inputs,
                        Candidates& candidates) {
  Restrictor(parameters, vocabulary, inputs, candidates).apply();
}

}  // namespace deltalab::design
