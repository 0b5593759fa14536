#include "families/naming/design/materials.h"

#include <algorithm>
#include <map>

#include "families/naming/design/description.h"
#include "families/naming/design/unrelated_words.h"
#include "families/naming/design/word_files.h"
#include "families/naming/procedures/lag_list.h"
#include "lexicon/sources.h"

namespace deltalab::design {
namespace {

// Refuses at once what no search could fill.
void check_enough(const Parameters& parameters, const Candidates& candidates,
                  const SetShape& shape) {
  constexpr int kMostWords = 1000;
  const SourcePosition& where = parameters.where("design.sets");
  const int needed = shape.sets * shape.size;
  if (needed > kMostWords)
    reject(where, "{} of {} make {}; a design may have {}", counted(shape.sets, "set"), shape.size,
           counted(needed, "word"), counted(kMostWords, "word"));
  constexpr int kMostPairs = 5000;  // the search's time goes with their square
  if (needed * shape.size > kMostPairs)
    reject(where,
           "{} of {} would take too long to search for: sets times size times size may be at most "
           "{}; ask for fewer or smaller sets",
           counted(shape.sets, "set"), shape.size, kMostPairs);
  std::map<int, int> sizes;
  int usable = 0;
  for (const Candidate& candidate : candidates.words) {
    if (candidate.category == kFillerOnly) continue;
    ++sizes[candidate.category];
    ++usable;
  }
  const auto large = std::count_if(sizes.begin(), sizes.end(),
                                   [&](auto entry) { return entry.second >= shape.size; });
  if (shape.one_a_category && large < shape.sets)
    reject<ImpossibleDesign>(where,
                             "{} sets need as many categories with {} words that can be used, "
                             "and only {} have so many; ask for fewer or smaller sets",
                             shape.sets, shape.size, large);
  if (usable < needed)
    reject<ImpossibleDesign>(where, "{} of {} need {}, and only {} can be used",
                             counted(shape.sets, "set"), shape.size, counted(needed, "word"),
                             usable);
}

// Howard et al. (2006) had 45 fillers for 120 targets. A small design needs more to fill its lags.
int filler_count(const Parameters& parameters, const SetShape& shape, const std::vector<int>& lags,
                 const Monitor& monitor) {
  if (parameters.has("design.fillers")) return parameters.integer("design.fillers");
  const int targets = shape.sets * shape.size;
  naming::LagDesign design{
      .sets = std::vector(shape.sets, WordSet{"", std::vector<int>(shape.size)}),
      .fillers = std::vector<int>((targets * 45 + 119) / 120),
      .lags = lags};
  const size_t usual = design.fillers.size();
  constexpr size_t kMostTried = 1000;
  for (size_t step = 1; std::ssize(lags) + 1 >= shape.size && design.fillers.size() < kMostTried;
       ++step) {
    monitor.throw_if_cancelled();
    try {
      naming::require_feasible(design);
      return design.fillers.size();
    } catch (const ImpossibleDesign&) {
      design.fillers.resize(design.fillers.size() + step);
    }
  }
  return usual;  // the experiment will say what is wrong with the lags
}

// As indices into the vocabulary, in the order of the word table.
std::vector<int> words_in(const Choice& choice, const Pool& pool) {
  std::vector<int> words;
  for (const Set& set : choice.related) words.insert(words.end(), set.begin(), set.end());
  words.insert(words.end(), choice.fillers.begin(), choice.fillers.end());
  for (int& word : words) word = pool[word].word;
  return words;
}

}  // namespace

std::vector<Parameter> design_parameters() {
  std::vector<Parameter> declared = {
      {.key = "design.sets",
       .accepts = kInteger,
       .range = {2, 100},
       .help = "How many sets of related words to choose."},
      {.key = "design.size",
       .accepts = kInteger,
       .range = {2, 30},
       .help = "How many words a set has."},
      {.key = "design.pool",
       .accepts = kFile,
       .help = "A list of the words that may be used, such as those you have pictures of."},
      {.key = "design.categories",
       .accepts = kFile,
       .help = "A table of words and categories. Each set then comes from a category of its own."},
      {.key = "design.within",
       .accepts = kTextList,
       .help = "The categories that sets may come from. Unset: all."},
      {.key = "design.match",
       .accepts = kTextList,
       .help = "Columns of the pool, the categories or the norms whose mean should be alike in all "
               "sets. \"length\" needs no column."},
      {.key = "design.max_cosine",
       .accepts = kNumber,
       .range = {0, 1, true},
       .help = "Two words with a higher cosine are near-synonyms, and are never both chosen. "
               "Unset: 0.7, or more in norms where most words have close neighbours."},
      {.key = "design.fillers",
       .accepts = kInteger,
       .range = {0, 2000},
       .help = "How many fillers a continuous list has. Unset: 3 for every 8 targets, or as many "
               "as the lags need."},
      {.key = "design.lists",
       .accepts = kInteger,
       .range = {1, 1000},
       .help = "How many participants get a trial list. Unset: 24, rounded up to balance the order "
               "of blocks."},
  };
  declare(declared, word_file_parameters());
  return declared;
}

Materials choose_materials(const Parameters& parameters,
                           const std::optional<std::vector<int>>& lags, uint64_t seed,
                           Inputs& inputs, const Monitor& monitor) {
  if (!lags && parameters.has("design.fillers"))
    reject(parameters.where("design.fillers"),
           "only continuous naming has fillers; add --procedure continuous");
  const SetShape shape{static_cast<int>(parameters.integer("design.sets")),
                       static_cast<int>(parameters.integer("design.size")),
                       parameters.has("design.categories")};
  check_word_file_keys(parameters, inputs);
  const auto vocabulary = load_vocabulary(parameters, inputs, [&] {
    return words_to_choose_from(parameters, kMostCandidates, inputs);
  });
  const Candidates candidates = read_candidates(parameters, *vocabulary, inputs);
  check_enough(parameters, candidates, shape);
  const Settings& limit = parameters["design.max_cosine"];
  const Pool pool(*vocabulary, candidates.words,
                  limit.given() ? std::optional(limit.number) : std::nullopt, monitor);

  Random random({.seed = seed, .purpose = Purpose::kStimulusSearch});
  Choice choice{.related = choose_related_sets(pool, shape, random, monitor)};
  if (std::ssize(choice.related) < shape.sets)
    reject<ImpossibleDesign>(
        parameters.where("design.sets"),
        "only {} of the {} sets could be filled without near-synonyms (words with a "
        "cosine above {:.2f}); raise --max-cosine, or ask for fewer or smaller sets",
        choice.related.size(), shape.sets, pool.max_cosine());
  if (lags) {
    const int wanted = filler_count(parameters, shape, *lags, monitor);
    choice.fillers = choose_fillers(pool, choice.related, wanted, shape.one_a_category);
    if (std::ssize(choice.fillers) < wanted)
      reject<ImpossibleDesign>(parameters.where("design.fillers"),
                               "the list needs {}, and only {} words are "
                               "left for them; give more words, or lower --fillers",
                               counted(wanted, "filler"), choice.fillers.size());
  } else {
    choice.mixed = arrange_mixed_sets(pool, choice.related, random, monitor);
  }
  Materials materials = describe(choice, pool, candidates, *vocabulary);
  materials.details = read_word_details(words_in(choice, pool), *vocabulary, parameters, inputs);
  return materials;
}

}  // namespace deltalab::design
