// The keys of [vocabulary], and which go together.
#include <array>

#include "lexicon/generated.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

constexpr std::array kSources = {"vocabulary.vectors",   "vocabulary.similarity",
                                 "vocabulary.norms",     "vocabulary.categories",
                                 "vocabulary.synthetic", "vocabulary.grid"};

std::vector<Parameter> norms_parameters() {
  return {
      {.key = "vocabulary.layout",
       .choices = {"long", "wide", "transposed"},
       .help = "How the norms are laid out. \"long\" has a row for each feature of each word, "
               "\"wide\" has a row for each word and a column for each feature, and \"transposed\" "
               "is wide the other way round. If left out, it is worked out from the columns."},
      {.key = "vocabulary.columns.feature",
       .accepts = kText,
       .help = "The heading of the column that holds the features, in norms with a row for each "
               "feature of each word. If left out, a column called feature, property or attribute "
               "is used."},
      {.key = "vocabulary.columns.value",
       .accepts = kText,
       .help = "The heading of the column that says how strongly a word has a feature, such as how "
               "many people listed it, in norms of the long layout. Give \"none\" to count all "
               "features equally. If left out, a column called value, Prod_Freq, pf, "
               "production_frequency or weight is used."},
      {.key = "vocabulary.columns.type",
       .accepts = kText,
       .help = "The heading of the column that gives each feature's type, such as taxonomic, in "
               "norms of the long layout. If left out, a column called feature_type, type or "
               "BR_Label is used."},
      {.key = "vocabulary.columns.ignore",
       .accepts = kTextList,
       .help = "Columns of numbers that are not semantic features, such as word frequency, in "
               "norms with a column for each feature. Unless you list them here, they are taken "
               "for features."},
      {.key = "vocabulary.columns.keep",
       .accepts = kTextList,
       .help = "Columns that are real features, although they look like row numbers or hold TRUE "
               "and FALSE among columns of numbers. Unless you list them here, they are dropped "
               "with a note."},
      {.key = "vocabulary.repeats",
       .choices = {"first", "sum", "mean"},
       .help = "What to do if the norms give the same feature of the same word more than once: "
               "take the first value, the sum or the mean. If left out, the first is taken, but "
               "two rows for one word in a wide table are an error."},
      {.key = "vocabulary.min_value",
       .accepts = kNumber,
       .range = {0},
       .help = "Drops a word's weak features: those whose value is nearer to 0 than this. With "
               "production frequencies, 5 keeps the features that at least five people listed. If "
               "left out, none is dropped."},
      {.key = "vocabulary.feature_types",
       .accepts = kTextList,
       .help = "The types of feature to keep, as the norms call them; all other features are "
               "dropped. If left out, every type is kept."},
      {.key = "vocabulary.exclude_feature_types",
       .accepts = kTextList,
       .help = "The types of feature to drop from the norms, such as \"taxonomic\". If left out, "
               "none is dropped."},
      {.key = "vocabulary.word_names",
       .accepts = kFile,
       .help = "A file that lists the words, one on each line and in the order of the norms. You "
               "need it only if the norms are a table of numbers that does not name its words."},
      {.key = "vocabulary.feature_names",
       .accepts = kFile,
       .help = "A file that lists the features, one on each line and in the order of the norms. It "
               "is for norms that are a table of numbers and do not name their features."},
  };
}

void check_keys_apply(const Parameters& parameters, const std::string& source) {
  const auto only_for = [&](const std::string& key, bool applies, std::string_view sources) {
    if (!applies && parameters.is_explicit(key))
      reject(parameters.where(key), "{} applies only with {}, not with {}", key, sources, source);
  };
  static const std::vector<Parameter> kForNorms = norms_parameters();
  const bool norms = source == "vocabulary.norms" || source == "vocabulary.vectors";
  const bool categories = parameters.has("vocabulary.categories");
  for (const Parameter& parameter : kForNorms) only_for(parameter.key, norms, "vocabulary.norms");
  only_for("vocabulary.columns.categories", categories, "vocabulary.categories");
  only_for("vocabulary.columns.word", norms || categories || parameters.has("vocabulary.details"),
           "a file");
  only_for("vocabulary.columns.meaning", has_meanings(parameters), "vectors or similarities");
  only_for("vocabulary.add", source != "vocabulary.similarity", "norms or vectors");
  if (has_meanings(parameters) && parameters.has("vocabulary.aliases"))
    reject(parameters.where("vocabulary.aliases"),
           "vocabulary.aliases does not apply with {}; put a column `meaning` beside your words",
           source);
}

}  // namespace

std::vector<Parameter> vocabulary_parameters() {
  std::vector<Parameter> declared = {
      {.key = "vocabulary.norms",
       .accepts = kFile,
       .help = "A file of semantic feature norms, which says what features each word has (a dog "
               "barks and has fur). Words that share features compete in naming. Give a CSV, TSV "
               "or Excel file, or try \"builtin:everyday.csv\", which is a model-written "
               "illustration and not human norms.",
       .label = "Feature norms",
       .built_in = {"builtin:everyday.csv"}},
      {.key = "vocabulary.vectors",
       .accepts = kFile,
       .help = "Word vectors to take the words' meanings from, if you have no feature norms; words "
               "with similar vectors are given shared features. \"builtin:pictures\" covers 3,298 "
               "English picture names. You can also give a word2vec, GloVe or fastText text file, "
               "or a table with a row for each word.",
       .label = "Word vectors",
       .built_in = {"builtin:pictures"}},
      {.key = "vocabulary.similarity",
       .accepts = kFile,
       .help = "A table of how similar your words are in meaning, such as people's ratings, to use "
               "instead of norms or vectors. It has a row and a column for each word, and values "
               "from 0 (unrelated) to 1."},
      {.key = "vocabulary.categories",
       .accepts = kFile,
       .help = "A table of your words and their semantic categories. Used alone, it gives each "
               "word a feature of its own and one for each of its categories, so that fillers "
               "(whose category is \"filler\" or empty) share nothing. Used with vectors or "
               "similarities, it only says which words form a set."},
      {.key = "vocabulary.details",
       .accepts = kFile,
       .help = "A table with a row for each word, which adds translations or frequencies that your "
               "other tables lack. For words in another language, give it a column \"word\" "
               "(perro) and a column \"meaning\" with the English name (dog).",
       .label = "Translations",
       .holds = Holds::kRows},
      {.key = "vocabulary.aliases",
       .accepts = kSection,
       .help = "New names for words in the norms, for when your pictures are called something "
               "else. For example, snake = \"rattlesnake\" lets you use the word snake, with the "
               "features of rattlesnake."},
      {.key = "vocabulary.add",
       .accepts = kFile,
       .help = "A second file of norms or vectors, for words that the first one lacks. With "
               "vectors, it can also replace the vector of a word that is already there."},
      {.key = "vocabulary.columns.word",
       .accepts = kText,
       .help = "The heading of the column that holds the words. If left out, a column called word, "
               "concept, exemplar, item, stimulus or cue is used."},
      {.key = "vocabulary.columns.meaning",
       .accepts = kText,
       .help = "The heading of the column that gives the name to look up for each word in the "
               "vectors or similarities, such as its English translation. It may be in any of your "
               "tables of words. If left out, a column called meaning is used."},
      {.key = "vocabulary.columns.categories",
       .accepts = kTextList,
       .help = "The headings of the columns that hold categories, in your table of categories. The "
               "first one defines the sets of related words. If left out, columns called set, "
               "group or domain are used, and any with \"category\" in the heading."},
  };
  declare(declared, norms_parameters());
  declare(declared, generated_parameters());
  declare(declared, table_parameters("vocabulary"));
  return declared;
}

std::vector<IdleRule> idle_vocabulary_file_keys(const Parameters& parameters) {
  constexpr std::array kFiles = {"norms",   "vectors", "similarity", "categories",
                                 "details", "add",     "word_names", "feature_names"};
  return idle_table_keys("vocabulary", mapped(kFiles, [&](const std::string& name) {
                           return parameters["vocabulary." + name];
                         }));
}

bool names_a_source(const Settings& written) {
  return std::any_of(kSources.begin(), kSources.end(),
                     [&](const char* key) { return written.find(key) != nullptr; });
}

bool has_meanings(const Parameters& parameters) {
  return parameters.has("vocabulary.vectors") || parameters.has("vocabulary.similarity");
}

std::string meaning_column_name(const Parameters& parameters) {
  const Settings& given = parameters["vocabulary.columns.meaning"];
  return given.given() ? given.text : "meaning";
}

std::string chosen_source(const Parameters& parameters) {
  std::string chosen;
  for (const std::string source : kSources) {
    const Settings* given = parameters.written().find(source);
    if (given == nullptr || (source == "vocabulary.categories" && has_meanings(parameters)))
      continue;
    if (!chosen.empty())
      reject(given->where,
             "{} and {} are both given; a vocabulary has one source. A table of your sets goes in "
             "procedure.sets",
             chosen, source);
    chosen = source;
  }
  if (chosen.empty())
    reject(parameters.where("vocabulary.norms"),
           "[vocabulary] needs one of the keys norms, vectors, similarity, categories, synthetic "
           "and grid");
  check_keys_apply(parameters, chosen);
  return chosen;
}

}  // namespace deltalab
