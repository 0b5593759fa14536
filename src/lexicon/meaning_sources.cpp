#include "lexicon/meaning_sources.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <map>

#include "lexicon/dissimilarity.h"
#include "lexicon/meanings.h"

namespace deltalab {
namespace {

using Places = std::vector<std::optional<int>>;

// "'Hund' (as 'dgo'; did you mean 'dog'?)".
std::string describe_unknown(const MeantWord& word, const Vocabulary& source) {
  std::vector<std::string> known = mapped(source.words, &Word::name);
  if (!source.is_whole()) known = source.vectors->names.near_any({&word.meaning.name, 1});
  std::string remark = WordIndex(source).find(word.meaning.name)
                           ? "; its numbers are all 0 or missing"
                           : did_you_mean(word.meaning.name, known, 1);
  if (word.meaning.name != word.word.name)
    remark = fmt::format("as '{}'{}", word.meaning.name, remark);
  else if (!remark.empty())
    remark.erase(0, std::string_view("; ").size());
  return fmt::format("'{}'{}", word.word.name, remark.empty() ? "" : " (" + remark + ")");
}

void tell_of_unknown(std::span<const MeantWord* const> unknown, size_t words,
                     const Vocabulary& source, const char* lacked, Inputs& inputs) {
  constexpr size_t kMostShown = 60;
  std::vector<std::string> names(unknown.size());
  for (size_t i = 0; i < std::min(unknown.size(), kMostShown); ++i)
    names[i] = describe_unknown(*unknown[i], source);
  const std::string fault = fmt::format("{} has no {} for {} of {}", source.source, lacked,
                                        unknown.size(), counted(words, "word"));
  constexpr const char* kRemedy =
      "In a column `meaning` beside your words, give each a name that it has, such as an English "
      "translation";
  // The few that were found are then likely to be false friends, such as the German Rock or Hut.
  if (2 * unknown.size() > words)
    reject(unknown[0]->meaning.where,
           "{}: {}. {}. The column may be in a table of its own, given as vocabulary.details",
           fault, listed(names, "and", 10), kRemedy);
  inputs.warn({}, "{}, and such a word is related only through its set: {}. {}", fault,
              listed(names, "and", kMostShown), kRemedy);
}

// Each word's place in the source, if it has one.
Places look_up(std::span<const MeantWord> words, const Vocabulary& source, bool needs_features,
               Inputs& inputs) {
  const WordIndex index(source);
  Places places;
  std::vector<const MeantWord*> unknown;
  for (const MeantWord& word : words) {
    std::optional<int> place = index.find(word.meaning.name);
    if (place && needs_features && source.words[*place].features.empty()) place.reset();
    if (!place) unknown.push_back(&word);
    places.push_back(place);
  }
  if (!unknown.empty())
    tell_of_unknown(unknown, words.size(), source, needs_features ? "vector" : "row", inputs);
  return places;
}

Vocabulary names_of(std::span<const MeantWord> words, const Vocabulary& source) {
  Vocabulary named{.source = source.source, .fold = source.fold};
  for (const MeantWord& meant : words) {
    const bool is_itself = meant.meaning.name == meant.word.name;
    named.words.push_back({.name = meant.word.name,
                           .where = meant.word.where,
                           .origin = is_itself ? "" : "means " + meant.meaning.name});
  }
  return named;
}

Vocabulary centred_vectors(std::span<const MeantWord> words, const Parameters& parameters,
                           Inputs& inputs) {
  const auto source = load_vectors(parameters, inputs, [&] {
    return WantedWords{mapped(words, [](const MeantWord& word) { return word.meaning.name; })};
  });
  const Places places = look_up(words, *source, true, inputs);
  Vocabulary vectors = names_of(words, *source);
  vectors.features = source->features;
  for (size_t word = 0; word < words.size(); ++word)
    if (const auto place = places[word])
      vectors.words[word].features = source->words[*place].features;
  centre(vectors);
  return vectors;
}

struct Compared {
  Vocabulary words;
  SquareMatrix cosines;  // as in Meanings
};

Compared compare_meanings(std::span<const MeantWord> words, const Parameters& parameters,
                          Inputs& inputs) {
  if (words.size() > kMostMeanings)
    reject(parameters.where("vocabulary.vectors"),
           "features can be made for {}, and here are {}; name the words that you need",
           counted(kMostMeanings, "word"), counted(words.size(), "word"));
  const auto fill = [&](Vocabulary named, const auto& between) {
    SquareMatrix cosines(words.size());
    for (size_t a = 0; a < words.size(); ++a) {
      cosines[a][a] = 1;
      for (size_t b = 0; b < a; ++b) cosines[a][b] = cosines[b][a] = std::max(0.0, between(a, b));
    }
    return Compared{std::move(named), std::move(cosines)};
  };
  if (parameters.has("vocabulary.vectors")) {
    const Vocabulary vectors = centred_vectors(words, parameters, inputs);
    return fill(vectors,
                [&](size_t a, size_t b) { return cosine(vectors.words[a], vectors.words[b]); });
  }
  const auto table = load_similarities(parameters, inputs);
  const Places places = look_up(words, table->names, false, inputs);
  return fill(names_of(words, table->names), [&](size_t a, size_t b) {
    const std::optional<int> one = places[a];
    const std::optional<int> other = places[b];
    return one && other ? table->values[*one][*other] : 0;
  });
}

SquareMatrix shared_sets(std::span<const MeantWord> words) {
  std::map<std::string, std::vector<size_t>> members;
  for (size_t word = 0; word < words.size(); ++word)
    for (const std::string& set : words[word].sets) members[set].push_back(word);
  std::erase_if(members, [](const auto& set) { return set.second.size() < 2; });
  SquareMatrix shared(members.empty() ? 0 : words.size());
  for (const auto& [name, set] : members)
    for (const size_t a : set)
      for (const size_t b : set) shared[a][b] = 1;
  return shared;
}

}  // namespace

WordColumn read_meaning_column(const Parameters& parameters, Inputs& inputs,
                               const OtherWordTables& others) {
  constexpr const char* kKey = "vocabulary.columns.meaning";
  WordColumn column(meaning_column_name(parameters), inputs);
  read_vocabulary_tables(parameters, inputs, column);
  others(column);
  if (parameters.has(kKey)) column.require_found(parameters, kKey);
  return column;
}

std::vector<MeantWord> meant_words(std::span<const Mention> words, const WordColumn& meanings,
                                   Inputs& inputs) {
  std::map<std::string, const Mention*> distinct;
  for (const Mention& word : words) distinct.emplace(loose_name(inputs.fold, word.name), &word);
  std::vector<MeantWord> meant;
  std::vector<std::string> untranslated;
  for (const auto& [name, word] : distinct) {
    const Mention* meaning = meanings.of(word->name);
    meant.push_back({*word, meaning != nullptr ? *meaning : *word});
    if (meaning == nullptr) untranslated.push_back(fmt::format("'{}'", word->name));
  }
  if (!untranslated.empty() && 2 * untranslated.size() <= meant.size())
    inputs.warn({},
                "most words have a value in the column '{}', but these have none, and are looked "
                "up as they are written: {}",
                meanings.name(), listed(untranslated));
  return meant;
}

std::shared_ptr<const Vocabulary> vocabulary_to_learn(std::span<const MeantWord> words,
                                                      const Parameters& parameters,
                                                      Inputs& inputs) {
  std::string identity = "meanings " + vocabulary_identity(parameters);
  for (const MeantWord& word : words)
    identity +=
        fmt::format("\n{}\t{}\t{}", word.word.name, word.meaning.name, fmt::join(word.sets, "\t"));
  return inputs.remember<Vocabulary>(identity, [&] {
    Compared compared = compare_meanings(words, parameters, inputs);
    give_meanings({std::move(compared.cosines), shared_sets(words)}, compared.words);
    return std::move(compared.words);
  });
}

Vocabulary vocabulary_to_compare(std::span<const MeantWord> words, const Parameters& parameters,
                                 Inputs& inputs) {
  if (parameters.has("vocabulary.similarity")) {
    Compared compared = compare_meanings(words, parameters, inputs);
    factorise(std::move(compared.cosines), compared.words);
    return std::move(compared.words);
  }
  Vocabulary vectors = centred_vectors(words, parameters, inputs);
  for (Word& word : vectors.words) {
    if (!word.features.empty()) continue;
    word.features = {{static_cast<int>(vectors.features.size()), 1}};
    vectors.features.push_back("only " + word.name);
  }
  return vectors;
}

}  // namespace deltalab
