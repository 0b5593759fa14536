#include "families/naming/design/materials.h"

#include <algorithm>
#include <map>

#include "families/naming/design/description.h"
#include "families/naming/design/design_vocabulary.h"
#include "families/naming/design/far_sets.h"
#include "families/naming/design/restrictions.h"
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
  if (shape.one_a_category && !parameters.has("design.far") && large < shape.sets)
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

void check_far_sets(const Parameters& parameters, bool is_continuous, Inputs& inputs) {
  if (!parameters.has("design.far")) return;
  const SourcePosition& where = parameters.where("design.far");
  const int64_t in_category = parameters.integer("design.far");
  const int64_t categories = parameters.integer("design.sets") / in_category;
  if (is_continuous)
    reject(where, "far sets are blocks of blocked-cyclic naming, and this design is continuous");
  if (!parameters.has("design.categories") ||
      (parameters.has("vocabulary.categories") && !has_meanings(parameters)))
    reject(where,
           "close and far sets need broad categories (--categories), and also --vectors, "
           "--similarity or --norms to say which of their words are close");
  if (categories < 2 || parameters.integer("design.sets") % in_category != 0)
    reject(where,
           "with {0} close sets from each of two or more categories, --sets must be {1}, {2} or "
           "another multiple of {0}",
           in_category, 2 * in_category, 3 * in_category);
  if (categories < parameters.integer("design.size"))
    inputs.warn({},
                "the words come from {} categories, so a mixed set of {} has words of the same "
                "category, and is not wholly unrelated",
                categories, parameters.integer("design.size"));
}

void require_filled(const Parameters& parameters, const Pool& pool, const Vocabulary& vocabulary,
                    std::span<const Set> sets) {
  const int64_t wanted = parameters.integer("design.sets");
  if (std::ssize(sets) < wanted)
    reject<ImpossibleDesign>(
        parameters.where("design.sets"),
        "only {} of the {} sets could be filled{}{} without near-synonyms (words with a "
        "cosine above {:.2f}); {}raise --max-cosine, or ask for fewer or smaller sets",
        sets.size(), wanted,
        parameters.has("design.far")
            ? fmt::format(", {} from a category,", parameters.integer("design.far"))
            : "",
        parameters.has("design.distinct") ? " with words that differ as --distinct asks, and" : "",
        pool.max_cosine(), parameters.has("design.distinct") ? "leave --distinct out, " : "");
  for (int word = 0; word < pool.size(); ++word)
    if (pool[word].is_forced &&
        std::none_of(sets.begin(), sets.end(), [&](const Set& set) { return is_among(set, word); }))
      reject<ImpossibleDesign>(
          parameters.where("design.include"),
          "no set could be found for '{}'; its category is too small, or more sets are needed",
          vocabulary.words[pool[word].word].name);
}

void warn_of_shared_marks(const Parameters& parameters, const Pool& pool, const Choice& choice,
                          const Materials& materials, Inputs& inputs) {
  std::vector<std::string> names;
  size_t row = 0;
  for (const auto* sets : {&choice.related, &choice.mixed, &choice.far})
    for (const Set& set : *sets)
      if (const std::string name = materials.set_table.require("set").text(row++);
          pool.shared_marks(set) > 0)
        names.push_back(name);
  if (!names.empty())
    inputs.warn({},
                "words could not be kept distinct in {} within {}. Unless --include asks for those "
                "words, try another --seed, or give more words",
                listed(mapped(parameters["design.distinct"].items, &Settings::text)),
                listed(names));
}

// As indices into the vocabulary, in the order of the word table.
std::vector<int> words_in(const Choice& choice, const Pool& pool) {
  std::vector<int> words;
  for (const Set& set : choice.related) words.insert(words.end(), set.begin(), set.end());
  words.insert(words.end(), choice.fillers.begin(), choice.fillers.end());
  for (int& word : words) word = pool[word].word;
  return words;
}

std::vector<Parameter> set_parameters() {
  return {
      {.key = "design.sets",
       .accepts = kInteger,
       .range = {2, 100},
       .help = "How many sets of semantically related words to choose for your experiment.",
       .label = "Number of sets"},
      {.key = "design.size",
       .accepts = kInteger,
       .range = {2, 30},
       .help = "How many words each set has.",
       .label = "Words in a set"},
      {.key = "design.pool",
       .accepts = kFile,
       .help = "A list of the words to choose from, such as those that you have pictures of. It "
               "may have more columns, such as picture files or frequencies. If left out, any word "
               "in the categories, norms or vectors may be chosen.",
       .label = "Words to choose from",
       .holds = Holds::kRows},
      {.key = "design.categories",
       .accepts = kFile,
       .help = "A table of words and their semantic categories, so that each set comes from a "
               "different category. \"builtin:everyday-categories.csv\" has about 200 common "
               "English picture names, and \"builtin:pictures-categories.csv\" has 3,298. If left "
               "out, sets are formed by similarity of meaning alone.",
       .label = "Categories",
       .holds = Holds::kRows,
       .built_in = {"builtin:everyday-categories.csv", kPictureCategories}},
      {.key = "design.within",
       .accepts = kTextList,
       .help = "The categories to take the sets from, such as birds, clothes and fruit. If left "
               "out, any category may be used."},
      {.key = "design.match",
       .accepts = kTextList,
       .help = "Properties on which the sets should have similar means, such as log frequency. "
               "Name columns of your word list, categories or norms, or \"length\" for the number "
               "of letters. Matching is traded against keeping each set closely related, so check "
               "the means in the report.",
       .label = "Match the sets on"},
      {.key = "design.max_cosine",
       .accepts = kNumber,
       .range = {0, 1, true},
       .help = "How similar in meaning two chosen words may be, as a cosine, where 1 is identical. "
               "Lower it if you get near-synonyms whose pictures would be confused. If left out, "
               "it is 0.7, or higher if most words have a neighbour closer than that."},
      {.key = "design.far",
       .accepts = kInteger,
       .range = {2, 30},
       .help = "Adds a condition of distantly related words, to test the effect of semantic "
               "distance. With 2, each broad category gives two close sets (farm animals and "
               "fish), whose words are also regrouped into two far sets that have some of each. If "
               "left out, there are only related and mixed sets."},
  };
}

std::vector<Parameter> list_parameters() {
  return {
      {.key = "design.pilot",
       .accepts = kFile,
       .help = "The results of fitting the model to a pilot study: their folder, or the pilot.csv "
               "in it. The design then uses the same simulated speakers, and predicts the effect "
               "in milliseconds and your study's power. If left out, the prediction is only in the "
               "model's own unit of time."},
      {.key = "design.fillers",
       .accepts = kInteger,
       .range = {0, 2000},
       .help = "How many unrelated filler words to choose for continuous naming. If left out, "
               "there are 3 for every 8 targets, or more if the lags need them."},
      {.key = "design.lists",
       .accepts = kInteger,
       .range = {1, 1000},
       .help = "How many people you will test, each of whom gets a list of trials. If left out, it "
               "is 24, rounded up if need be to counterbalance the order of blocks.",
       .label = "Participants"},
  };
}

}  // namespace

std::vector<Parameter> design_parameters() {
  std::vector<Parameter> declared = set_parameters();
  declare(declared, list_parameters());
  declare(declared, restriction_parameters());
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
  check_far_sets(parameters, lags.has_value(), inputs);
  const auto vocabulary = searched_vocabulary(parameters, inputs);
  const Candidates candidates = read_candidates(parameters, *vocabulary, inputs);
  check_enough(parameters, candidates, shape);
  const Settings& limit = parameters["design.max_cosine"];
  const Pool pool(*vocabulary, candidates.words,
                  limit.given() ? std::optional(limit.number) : std::nullopt, monitor);

  Random random({.seed = seed, .purpose = Purpose::kStimulusSearch});
  const int in_category = parameters["design.far"].integer;
  Choice choice{.related = in_category > 0
                               ? choose_close_sets(pool, shape, in_category, random, monitor)
                               : choose_related_sets(pool, shape, random, monitor)};
  require_filled(parameters, pool, *vocabulary, choice.related);
  if (in_category > 0) choice.far = arrange_far_sets(pool, choice.related, in_category);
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
  warn_of_shared_marks(parameters, pool, choice, materials, inputs);
  materials.details = read_word_details(words_in(choice, pool), *vocabulary, parameters, inputs);
  return materials;
}

}  // namespace deltalab::design
