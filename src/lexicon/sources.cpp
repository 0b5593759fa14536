#include "lexicon/sources.h"

#include <array>

#include "lexicon/amendments.h"
#include "lexicon/categories.h"
#include "lexicon/doubtful_features.h"
#include "lexicon/generated.h"
#include "lexicon/norms.h"

namespace deltalab {
namespace {

constexpr std::array<const char*, 4> kSources = {"vocabulary.norms", "vocabulary.categories",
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

// The one of kSources that the user gave.
std::string chosen_source(const Parameters& parameters) {
  std::string chosen;
  for (const char* source : kSources) {
    const Settings* given = parameters.written().find(source);
    if (given == nullptr) continue;
    if (!chosen.empty())
      reject(given->where,
             "{} and {} are both given; a vocabulary has one source. A table of your sets goes in "
             "procedure.sets",
             chosen, source);
    chosen = source;
  }
  if (chosen.empty())
    reject(parameters.where("vocabulary.norms"),
           "[vocabulary] needs one of the keys norms, categories, synthetic and grid");
  return chosen;
}

void check_keys_apply(const Parameters& parameters, const std::string& source) {
  const auto only_for = [&](const std::string& key, bool applies, std::string_view sources) {
    if (!applies && parameters.is_explicit(key))
      reject(parameters.where(key), "{} applies only with {}, not with {}", key, sources, source);
  };
  static const std::vector<Parameter> kForNorms = norms_parameters();
  const bool norms = source == "vocabulary.norms";
  const bool categories = source == "vocabulary.categories";
  for (const Parameter& parameter : kForNorms) only_for(parameter.key, norms, "vocabulary.norms");
  only_for("vocabulary.columns.categories", categories, "vocabulary.categories");
  only_for("vocabulary.columns.word", norms || categories, "a file");
}

// The keys that describe a file's form are meant for the main file. Only the encoding, which
// follows from the user's computer, goes for the others too.
TableOptions side_options(const Parameters& parameters) {
  return {.section = "vocabulary", .encoding = parameters["vocabulary.encoding"].text};
}

// Null if `key` is unset.
std::shared_ptr<const Table> side_table(const Parameters& parameters, const char* key,
                                        Inputs& inputs) {
  return parameters.has(key) ? inputs.table(parameters[key], side_options(parameters)) : nullptr;
}

NormsOptions norms_options(const Parameters& parameters, Inputs& inputs) {
  return {.layout = parameters["vocabulary.layout"].text,
          .word_column = parameters["vocabulary.columns.word"].text,
          .feature_column = parameters["vocabulary.columns.feature"].text,
          .value_column = parameters["vocabulary.columns.value"].text,
          .type_column = parameters["vocabulary.columns.type"].text,
          .ignored_columns = mentions_in(parameters["vocabulary.columns.ignore"]),
          .kept_columns = mentions_in(parameters["vocabulary.columns.keep"]),
          .repeats = parameters["vocabulary.repeats"].text,
          .min_value = parameters["vocabulary.min_value"].number,
          .feature_types = mentions_in(parameters["vocabulary.feature_types"]),
          .excluded_feature_types = mentions_in(parameters["vocabulary.exclude_feature_types"]),
          .word_names = side_table(parameters, "vocabulary.word_names", inputs),
          .feature_names = side_table(parameters, "vocabulary.feature_names", inputs)};
}

// Null unless vocabulary.norms names word vectors, and no key asks for it to be read otherwise.
std::shared_ptr<const WordVectors> vectors_of(const Parameters& parameters, Inputs& inputs,
                                              const WordRequest& wanted) {
  const std::string& layout = parameters["vocabulary.layout"].text;
  if (!parameters.has("vocabulary.norms") || (!layout.empty() && layout != "wide")) return nullptr;
  for (const char* key :
       {"vocabulary.word_names", "vocabulary.columns.word", "vocabulary.columns.feature"})
    if (parameters.has(key)) return nullptr;
  return inputs.word_vectors(parameters["vocabulary.norms"],
                             table_options(parameters, "vocabulary"), [&] {
                               WantedWords words = wanted();
                               words.add(words_in_keys(parameters, inputs));
                               return words;
                             });
}

Vocabulary read_source(const Parameters& parameters, const std::string& source, Inputs& inputs) {
  if (source == "vocabulary.synthetic") return synthetic_vocabulary(parameters);
  if (source == "vocabulary.grid") return grid_vocabulary(parameters);
  const auto table = inputs.table(parameters[source], table_options(parameters, "vocabulary"));
  if (source == "vocabulary.categories")
    return category_vocabulary(*table,
                               {parameters["vocabulary.columns.word"].text,
                                mentions_in(parameters["vocabulary.columns.categories"])},
                               inputs);
  Vocabulary norms = norms_vocabulary(*table, norms_options(parameters, inputs), inputs);
  warn_of_swamping(norms, inputs);
  return norms;
}

// vocabulary.add, which is set. The main file's kept columns are kept here too.
Vocabulary read_additions(const Parameters& parameters, Inputs& inputs) {
  const Settings& file = parameters["vocabulary.add"];
  NormsOptions options{.repeats = parameters["vocabulary.repeats"].text};
  if (const auto vectors = inputs.word_vectors(file, side_options(parameters), every_word))
    return vectors_vocabulary(vectors->table, options, inputs);
  const auto table = inputs.table(file, side_options(parameters));
  for (const Mention& name : mentions_in(parameters["vocabulary.columns.keep"]))
    if (table->find(name.name) != nullptr) options.kept_columns.push_back(name);
  Vocabulary added = norms_vocabulary(*table, options, inputs);
  warn_of_swamping(added, inputs);
  return added;
}

// The same for two sweep points only if they have the same vocabulary.
std::string identity_of(const Parameters& parameters) {
  std::string identity = "vocabulary";
  for (const Parameter& parameter : parameters.declared()) {
    if (!parameter.key.starts_with("vocabulary.") || !parameters.is_explicit(parameter.key))
      continue;
    const Settings& value = parameters[parameter.key];
    identity += fmt::format("\n{}={} {} {}", parameter.key, value.to_toml(), value.where.file,
                            static_cast<const void*>(value.table.get()));
  }
  return identity;
}

}  // namespace

std::vector<Mention> mentions_in(const Settings& list) {
  std::vector<Mention> mentions;
  for (const Settings& item : list.items) {
    if (!item.is(Settings::Kind::kText) && !item.is(Settings::Kind::kInteger))
      reject(item.where, "{} in '{}' is not a word in quotes", item.to_toml(), list.key);
    mentions.push_back({item.label(), item.where});
  }
  return mentions;
}

std::vector<Parameter> vocabulary_parameters() {
  std::vector<Parameter> declared = {
      {.key = "vocabulary.norms",
       .accepts = kFile,
       .help =
           "Feature norms or an embedding, as CSV, TSV, xlsx, or word2vec, GloVe or fastText text; "
           "gzipped or not. \"builtin:everyday.csv\" is the bundled, model-written illustration."},
      {.key = "vocabulary.categories",
       .accepts = kFile,
       .help =
           "In place of norms, a list of words and their categories. Each category gives a shared "
           "feature and each word has one of its own. Fillers (the category \"filler\", or none) "
           "share nothing."},
      {.key = "vocabulary.aliases",
       .accepts = kSection,
       .help = "New names for words of the source, as in { snake = \"rattlesnake\" }."},
      {.key = "vocabulary.add",
       .accepts = kFile,
       .help = "A second file of norms, with words that the source lacks."},
      {.key = "vocabulary.columns.word",
       .accepts = kText,
       .help = "The column of words. Unset: word, concept, exemplar, item, stimulus or cue."},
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
  return idle_table_keys(
      "vocabulary", std::vector{parameters["vocabulary.norms"], parameters["vocabulary.categories"],
                                parameters["vocabulary.add"], parameters["vocabulary.word_names"],
                                parameters["vocabulary.feature_names"]});
}

WantedWords every_word() { return {.all_up_to = WantedWords::kAnyNumber}; }

WantedWords words_in_keys(const Parameters& parameters, Inputs& inputs) {
  WantedWords wanted;
  // Not every job declares this key.
  if (const Settings* learned = parameters.written().find("vocabulary.words")) {
    if (learned->text == "all") return every_word();
    for (const Mention& word : mentions_in(*learned)) wanted.names.push_back(word.name);
  }
  // New names are looked for too, since one that the source already has is an error.
  for (const Settings& alias : parameters["vocabulary.aliases"].items)
    wanted.names.insert(wanted.names.end(), {alias.key, alias.text});
  if (parameters.has("vocabulary.add"))
    for (const Word& word : read_additions(parameters, inputs).words)
      wanted.names.push_back(word.name);
  return wanted;
}

Vocabulary vocabulary_of_rows(const Table& rows, const Parameters& parameters, Inputs& inputs) {
  return vectors_vocabulary(rows, norms_options(parameters, inputs), inputs);
}

std::shared_ptr<const Vocabulary> load_vocabulary(const Parameters& parameters, Inputs& inputs,
                                                  const WordRequest& wanted) {
  const std::string source = chosen_source(parameters);
  check_keys_apply(parameters, source);
  const std::shared_ptr<const WordVectors> vectors = vectors_of(parameters, inputs, wanted);
  // A remembered vocabulary holds its vectors, so their address is not used again.
  const std::string identity =
      fmt::format("{}\n{}", identity_of(parameters), static_cast<const void*>(vectors.get()));
  return inputs.remember<Vocabulary>(identity, [&] {
    Vocabulary vocabulary = vectors ? vocabulary_of_rows(vectors->table, parameters, inputs)
                                    : read_source(parameters, source, inputs);
    vocabulary.vectors = vectors;
    if (source == "vocabulary.norms") warn_of_embedding(vocabulary, inputs);
    if (parameters.has("vocabulary.add"))
      add_words(vocabulary, read_additions(parameters, inputs), inputs);
    if (parameters.has("vocabulary.aliases"))
      apply_aliases(vocabulary, parameters["vocabulary.aliases"], inputs);
    return vocabulary;
  });
}

}  // namespace deltalab
