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
       .help =
           "What a row of the norms is: a word and one feature (long), a word (wide) or a feature "
           "(transposed). Unset: told from the columns."},
      {.key = "vocabulary.columns.feature",
       .accepts = kText,
       .help = "The column of features in long norms. Unset: feature, property or attribute."},
      {.key = "vocabulary.columns.value",
       .accepts = kText,
       .help = "The column of values in long norms, or \"none\" to give every feature the value 1. "
               "Unset: value, Prod_Freq, pf, production_frequency or weight."},
      {.key = "vocabulary.columns.type",
       .accepts = kText,
       .help = "The column of feature types in long norms. Unset: feature_type, type or BR_Label."},
      {.key = "vocabulary.columns.ignore",
       .accepts = kTextList,
       .help = "Columns of numbers in a matrix that are no part of it, such as word frequency."},
      {.key = "vocabulary.columns.keep",
       .accepts = kTextList,
       .help =
           "Columns that are part of a matrix although they look like row numbers, or hold TRUE "
           "and FALSE."},
      {.key = "vocabulary.repeats",
       .choices = {"first", "sum", "mean"},
       .help = "What to take where the norms give a word and feature several values. Unset: the "
               "first, except that a table may not have two rows for one word."},
      {.key = "vocabulary.min_value",
       .accepts = kNumber,
       .range = {0},
       .help = "Values of the norms that are nearer to 0 than this are left out."},
      {.key = "vocabulary.feature_types",
       .accepts = kTextList,
       .help = "Keep only the features of these types."},
      {.key = "vocabulary.exclude_feature_types",
       .accepts = kTextList,
       .help = "Leave out the features of these types, such as \"taxonomic\"."},
      {.key = "vocabulary.word_names",
       .accepts = kFile,
       .help = "A file with one word a line, for a matrix that does not name its words."},
      {.key = "vocabulary.feature_names",
       .accepts = kFile,
       .help = "A file with one feature a line, for a matrix that does not name its features."},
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
       .help =
           "Feature norms or an embedding, as CSV, TSV, xlsx, or word2vec, GloVe or fastText text; "
           "gzipped or not. \"builtin:everyday.csv\" is the bundled, model-written illustration.",
       .label = "Feature norms",
       .built_in = {"builtin:everyday.csv"}},
      {.key = "vocabulary.vectors",
       .accepts = kFile,
       .help = "In place of norms, word vectors, from which features are made for your words: "
               "\"builtin:pictures\", a word2vec, GloVe or fastText text file, or a table with a "
               "row a word.",
       .label = "Word vectors",
       .built_in = {"builtin:pictures"}},
      {.key = "vocabulary.similarity",
       .accepts = kFile,
       .help = "In place of vectors, a table of how alike each two words are, from 0 to 1, with a "
               "row and a column for each word."},
      {.key = "vocabulary.categories",
       .accepts = kFile,
       .help =
           "In place of norms, a list of words and their categories. Each category gives a shared "
           "feature and each word has one of its own. Fillers (the category \"filler\", or none) "
           "share nothing. Beside vectors or similarities, it says which words are in one set."},
      {.key = "vocabulary.details",
       .accepts = kFile,
       .help = "A table with a row a word, for a column of meanings or frequencies that your other "
               "tables lack. For words in another language, give it the columns word and meaning, "
               "which is the English name.",
       .label = "Translations",
       .holds = Holds::kRows},
      {.key = "vocabulary.aliases",
       .accepts = kSection,
       .help = "New names for words of the source, as in { snake = \"rattlesnake\" }."},
      {.key = "vocabulary.add",
       .accepts = kFile,
       .help = "A second file of norms or vectors, with words that the source lacks. Added vectors "
               "also replace those of the same words."},
      {.key = "vocabulary.columns.word",
       .accepts = kText,
       .help = "The column of words. Unset: word, concept, exemplar, item, stimulus or cue."},
      {.key = "vocabulary.columns.meaning",
       .accepts = kText,
       .help = "The column, in any of your tables of words, with the name under which each word is "
               "found in the vectors or similarities. Unset: meaning."},
      {.key = "vocabulary.columns.categories",
       .accepts = kTextList,
       .help =
           "The columns of vocabulary.categories that hold categories; the first gives the sets. "
           "Unset: set, group, domain, and all with \"category\" in their name."},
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
