#include "families/naming/design/word_files.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/headings.h"
#include "core/idle_keys.h"
#include "core/row_numbers.h"
#include "lexicon/category_columns.h"
#include "lexicon/meaning_sources.h"

namespace deltalab::design {
namespace {

constexpr const char* kWordKey = "design.columns.word";
constexpr const char* kCategoryKey = "design.columns.category";

// The table with only these columns, under the names that the readers of sets look for.
Table with_usual_names(const Table& table, const Column& words, const Column* categories) {
  Table renamed{table.name, {words}, table.lines, table.header_line};
  renamed.columns.back().name = "word";
  if (categories != nullptr) renamed.columns.emplace_back(*categories).name = "category";
  return renamed;
}

void require_column(const Parameters& parameters, const std::string& key,
                    std::span<const WordFile> files) {
  std::vector<std::string> present;
  for (const WordFile& file : files) {
    if (file.named_by(key.c_str()) != nullptr) return;
    present.push_back(fmt::format("{} has {}", file.table().name,
                                  listed(file.table().column_names(), "and", 20)));
  }
  reject(parameters.where(key), "there is no column '{}'; {}", parameters.text(key),
         fmt::join(present, "; "));
}

}  // namespace

std::vector<Parameter> word_file_parameters() {
  std::vector<Parameter> declared = {
      {.key = kWordKey,
       .accepts = kText,
       .help = "The heading of the column that holds the words, in your word list or table of "
               "categories. If left out, a column called word, concept, exemplar, item, stimulus "
               "or cue is used."},
      {.key = kCategoryKey,
       .accepts = kText,
       .help = "The heading of the column that holds the categories, in your table of categories. "
               "If left out, a column called set, category or group is used."},
      {.key = kPictureKey,
       .accepts = kText,
       .help = "The heading of the column that names each word's picture file, in your word list "
               "or table of categories. If left out, a column whose entries end in .png, .jpg or "
               "the like is used."},
  };
  declare(declared, table_parameters("design"));
  return declared;
}

void check_word_file_keys(const Parameters& parameters, Inputs& inputs) {
  std::vector<WordFile> files;
  for (const char* key : kWordFiles)
    if (parameters.has(key)) files.emplace_back(parameters, key, inputs);
  std::vector<IdleRule> rules = idle_table_keys(
      "design", std::vector{parameters["design.pool"], parameters["design.categories"]});
  rules.push_back(
      {!parameters.has("design.categories"), {kCategoryKey}, "no categories are given"});
  rules.push_back({files.empty(), {kWordKey, kPictureKey}, "no pool or categories are given"});
  const auto is_given = [&](const std::string& key) { return parameters.has(key); };
  for (const std::string& warning : idle_warnings(rules, is_given)) inputs.warn(warning);
  for (const char* key : {kWordKey, kCategoryKey, kPictureKey})
    if (is_given(key) && why_idle(rules, key).empty()) require_column(parameters, key, files);
}

WordFile::WordFile(const Parameters& parameters, const char* key, Inputs& inputs)
    : parameters_(&parameters),
      inputs_(&inputs),
      table_(inputs.table(parameters[key], table_options(parameters, "design"))) {}

const Column* WordFile::named_by(const char* key) const {
  return parameters_->has(key) ? table_->find(parameters_->text(key)) : nullptr;
}

const Column* WordFile::words() const {
  const Column* named = named_by(kWordKey);
  return named != nullptr ? named : word_column(*table_);
}

const Column* WordFile::categories() const {
  const Column* named = named_by(kCategoryKey);
  if (named != nullptr) return named;
  return likelier_sets(*table_, set_column(*table_), *inputs_, "design.columns.category chooses");
}

std::vector<Mention> WordFile::as_pool() const {
  if (const Column* named = named_by(kWordKey))
    return words_from_table(with_usual_names(*table_, *named, nullptr), *inputs_);
  const bool has_words =
      words() != nullptr && row_numbers_in(*table_, *words(), nullptr) != RowNumbers::kYes;
  if (!has_words && unnumbered_columns(*table_, *inputs_).size() != 1)
    reject_without_words(*table_, kWordKey);
  return words_from_table(*table_, *inputs_);
}

bool WordFile::has_row_a_word() const {
  return named_by(kWordKey) != nullptr || named_by(kCategoryKey) != nullptr ||
         deltalab::has_row_a_word(*table_);
}

const Column& WordFile::categories_of(const Column& words) const {
  if (const Column* named = categories()) return *named;
  const std::vector<const Column*> found = category_columns(*table_, words, *inputs_);
  if (found.empty())
    reject({table_->name, table_->header_line},
           "no column is called 'category'; rename one, or name it with {}. The columns are {}",
           kCategoryKey, listed(table_->column_names(), "and", 20));
  return *found[0];
}

std::vector<NamedMentions> WordFile::as_categories() const {
  if (!has_row_a_word()) return sets_from_table(*table_, *inputs_);
  if (words() == nullptr) reject_without_words(*table_, kWordKey);
  return sets_from_table(with_usual_names(*table_, *words(), &categories_of(*words())), *inputs_);
}

WantedWords words_to_choose_from(const Parameters& parameters, size_t most_candidates,
                                 Inputs& inputs) {
  WantedWords wanted{.all_up_to = parameters.has("design.pool") ? 0 : most_candidates};
  if (parameters.has("design.pool"))
    for (const Mention& word : WordFile(parameters, "design.pool", inputs).as_pool())
      wanted.names.push_back(word.name);
  if (parameters.has("design.categories"))
    for (const NamedMentions& set :
         WordFile(parameters, "design.categories", inputs).as_categories())
      for (const Mention& word : set.words) wanted.names.push_back(word.name);
  return wanted;
}

void read_word_files(const Parameters& parameters, Inputs& inputs, WordColumn& column) {
  for (const char* key : kWordFiles)
    if (parameters.has(key))
      column.read(WordFile(parameters, key, inputs).table(), parameters[kWordKey].text);
}

std::vector<Mention> listed_words(const Parameters& parameters, Inputs& inputs) {
  if (parameters.has("design.pool")) return WordFile(parameters, "design.pool", inputs).as_pool();
  std::vector<Mention> words;
  if (parameters.has("design.categories"))
    for (const NamedMentions& set :
         WordFile(parameters, "design.categories", inputs).as_categories())
      words.insert(words.end(), set.words.begin(), set.words.end());
  return words;
}

void supply_vocabulary(const Parameters& parameters, Inputs& inputs, Settings& request) {
  if (!parameters.has("design.categories") && !parameters.has("design.pool"))
    reject({},
           "a design needs words to choose from: give a table of words and their categories with "
           "--categories, "
           "a list with --pool, or feature norms with --norms (such as builtin:everyday.csv)");
  check_word_file_keys(parameters, inputs);
  const auto tables = [&](WordColumn& column) { read_word_files(parameters, inputs, column); };
  const Settings* kind = request.find("model.kind");
  const bool takes_vectors = kind == nullptr || kind->text == "seip-extended";
  const bool has_english = parameters["design.categories"].text == kPictureCategories ||
                           read_meaning_column(parameters, inputs, tables).was_found();
  if (!parameters.has("design.categories") || (takes_vectors && has_english)) {
    request.set("vocabulary.vectors", kPictureVectors);
    inputs.note({}, "no norms or vectors are given, so meanings are looked up in {}",
                kPictureVectors);
    return;
  }
  const WordFile file(parameters, "design.categories", inputs);
  static_cast<void>(file.as_categories());  // so that a fault is told in terms of a design's keys
  const auto set_unless_given = [&](const std::string& key, Settings value) {
    if (value.given() && request.find(key) == nullptr) request.set(key, std::move(value));
  };
  request.set("vocabulary.categories", parameters["design.categories"]);
  if (const Column* words = file.named_by(kWordKey))
    set_unless_given("vocabulary.columns.word", words->name);
  if (const Column* words = file.words(); words != nullptr && file.has_row_a_word())
    set_unless_given("vocabulary.columns.categories",
                     Settings::list({file.categories_of(*words).name}));
  for (const Parameter& parameter : table_parameters(""))
    set_unless_given("vocabulary" + parameter.key, parameters["design" + parameter.key]);
}

}  // namespace deltalab::design
