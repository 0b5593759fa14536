// Exactly the user's sequence of words.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "core/headings.h"
#include "core/row_numbers.h"
#include "core/text.h"
#include "families/naming/data/row_marks.h"
#include "families/naming/procedure.h"
#include "families/naming/procedures/measures.h"
#include "lexicon/category_columns.h"

namespace deltalab::naming {
namespace {

std::vector<Parameter> list_parameters() {
  return {{.key = "procedure.file",
           .accepts = kFile,
           .help = "Your own list of trials: a table with a row for each trial, in order, and the "
                   "picture's name in a column \"word\". To give several lists, tell them apart in "
                   "a column \"participant\"; the simulated participants then take them in turn.",
           .label = "List of trials",
           .holds = Holds::kRows}};
}

std::shared_ptr<const Table> list_table(const Parameters& parameters, Inputs& inputs) {
  return inputs.table(parameters.require("procedure.file"), table_options(parameters, "procedure"));
}

// As Table::find, but R's dots may stand for underscores too.
const Column* list_column(const Table& table, std::string_view name) {
  if (const Column* column = table.find(name)) return column;
  for (const Column& column : table.columns)
    if (plain_name(column.name) == name) return &column;
  return nullptr;
}

const Column& list_words(const Table& table) {
  if (const Column* column = table.find("word")) return *column;
  const Column* named = word_column(table);
  return named != nullptr ? *named : table.require("word");
}

void require_filled(const Table& table, const Column& column) {
  for (size_t row = 0; row < table.rows(); ++row)
    if (column.missing(row))
      reject(table.position(row), "this trial has nothing in the column '{}'", column.name);
}

// Each word's set, from the rows that are not in mixed blocks.
std::vector<NamedMentions> categories_in_list(const Table& table, Inputs& inputs) {
  const Column* sets =
      likelier_sets(table, set_column(table), inputs, "if that is wrong, remove that column");
  const Column* condition = table.find("condition");
  const Column& words = list_words(table);
  std::map<std::string, std::string> homes;
  std::vector<NamedMentions> categories;
  for (size_t row = 0; sets != nullptr && row < table.rows(); ++row) {
    const std::string set = sets->text(row);
    if (set.empty() || names_fillers(set) ||
        fit::names_a_mixed_block(set, condition != nullptr ? condition->text(row) : ""))
      continue;
    const auto [home, is_new] = homes.emplace(loose_name(inputs.fold, words.text(row)), set);
    if (is_new) categories.push_back({set, {{words.text(row)}}});
    if (loose_name(inputs.fold, home->second) != loose_name(inputs.fold, set))
      reject(table.position(row),
             "'{}' is in the sets '{}' and '{}', so it is not known which words are related. Give "
             "mixed blocks the condition \"mixed\", or give each word's category in "
             "vocabulary.categories",
             words.text(row), home->second, set);
  }
  return categories;
}

StimulusNames read_list_words(const Parameters& parameters, Inputs& inputs,
                              const Vocabulary& /*source*/) {
  const std::shared_ptr<const Table> table = list_table(parameters, inputs);
  const Column& words = list_words(*table);
  if (table->rows() == 0) reject({table->name}, "the list has no trials");
  constexpr size_t kMostColumns = 1000;
  if (table->columns.size() > kMostColumns)
    reject({table->name}, "a list may have at most {}", counted(kMostColumns, "column"));
  require_filled(*table, words);
  StimulusNames names;
  for (size_t row = 0; row < table->rows(); ++row)
    names.others.push_back({words.text(row), table->position(row)});
  if (has_meanings(parameters) && !parameters.has("vocabulary.categories"))
    names.categories = categories_in_list(*table, inputs);
  return names;
}

// A column's distinct texts in the order of first appearance, and each row's index among them.
// An absent column or an empty cell has the text "". Texts are the same if `key_of` says so.
struct Grouping {
  std::vector<std::string> names;
  std::vector<size_t> of_row;

  Grouping(const Table& table, const char* column_name,
           const std::function<std::string(const std::string&)>& key_of = std::identity()) {
    const Column* column = table.find(column_name);
    std::map<std::string, size_t> indices;
    for (size_t row = 0; row < table.rows(); ++row) {
      const std::string text = column != nullptr ? column->text(row) : "";
      const auto [entry, is_new] = indices.try_emplace(key_of(text), names.size());
      if (is_new) names.push_back(text);
      of_row.push_back(entry->second);
    }
  }
};

// "Related" and "related" are one condition. In a short code, such as Aa and aA, case may be meant.
Grouping conditions_of(const Table& table, Inputs& inputs) {
  constexpr size_t kLongestCode = 3;
  Grouping conditions(table, "condition", [&](const std::string& name) {
    return name.size() <= kLongestCode ? name : loose_name(inputs.fold, name);
  });
  if (conditions.names.size() < Grouping(table, "condition").names.size())
    inputs.note({table.name}, "merged conditions whose names differ only in case or spacing");
  return conditions;
}

// Each row's ordinal position from 1, or 0 where it has none.
std::vector<size_t> ordinal_positions(const Table& table) {
  constexpr double kLastPosition = 10000;
  std::vector<size_t> positions(table.rows());
  const Column* column = list_column(table, "ordinal_position");
  for (size_t row = 0; column != nullptr && row < table.rows(); ++row) {
    const double position = number_or_missing(table, *column, row);
    if (std::isnan(position)) continue;
    if (position < 1 || position > kLastPosition || position != std::floor(position))
      reject(table.position(row),
             "ordinal_position must be empty or a whole number from 1 to {}, "
             "not {}",
             kLastPosition, position);
    positions[row] = static_cast<size_t>(position);
  }
  return positions;
}

// What the list's column is called in trials.csv, unless another has taken that name.
std::string carried_name(const Table& table, const Column& own, const std::string& time) {
  const std::string lowered = lower_case(own.name);
  for (const char* known : {"block", "condition", "set", "cycle", "ordinal_position"})
    if (lowered == known && &own == table.find(known)) return known;
  for (const char* ours : {"participant", "phase", "trial", "word", "response", "correct",
                           "error_type", time.c_str(), "activation", "perseveration_lag"})
    if (lowered == ours) return "list_" + lowered;
  return own.name;
}

// The list's column as it goes into trials.csv: as numbers if nothing is lost by that.
Column carried_column(const Table& table, const Column& own, const std::string& name) {
  Column carried = own;
  carried.name = name;
  if (own.type != ColumnType::kText) return carried;
  Column numbers{carried.name, ColumnType::kInteger};
  for (size_t row = 0; row < table.rows(); ++row) {
    numbers.values.push_back(parse_number(own.text(row)).value_or(kMissing));
    if (numbers.text(row) != own.text(row)) return carried;
  }
  return numbers;
}

// All columns but the words and saved row numbers, each under a name of its own.
std::vector<Column> carried_columns(const Table& table, const std::string& time, Inputs& inputs) {
  const Column& words = list_words(table);
  std::vector<Column> carried;
  std::set<std::string> taken;
  for (const Column& column : table.columns) {
    if (&column == &words) continue;
    // People head columns of their own "index" too.
    if (is_saved_row_index(table, column) && column.name != "index") {
      note_row_numbers(table, column, "to have it in trials.csv, give it a heading of your own",
                       inputs);
      continue;
    }
    std::string name = carried_name(table, column, time);
    while (!taken.insert(name).second) name.insert(0, "list_");
    carried.push_back(carried_column(table, column, name));
  }
  return carried;
}

// Only a column `participant` divides a file into lists, and each runs in the order of its rows.
void warn_of_unheeded_columns(const Table& table, std::span<const std::vector<size_t>> lists,
                              Inputs& inputs) {
  const Column* other =
      first_column(table, {"subject", "subject_nr", "subject_id", "participant_id", "list"});
  if (other != nullptr && table.find("participant") == nullptr &&
      Grouping(table, other->name.c_str()).names.size() > 1)
    inputs.warn({table.name},
                "everyone names all {}. If '{}' divides them into a list for "
                "each person, call it 'participant'",
                counted(table.rows(), "row"), other->name);
  const Column* numbers = first_column(table, {"trial", "trial_number"});
  if (numbers == nullptr) return;
  const auto number = [&](size_t row) {
    return parse_number(numbers->text(row)).value_or(kMissing);
  };
  for (const std::vector<size_t>& rows : lists)
    // Numbers that start again from the first are those of a new block.
    if (const auto fall = std::adjacent_find(rows.begin(), rows.end(),
                                             [&](size_t before, size_t row) {
                                               return number(row) < number(before) &&
                                                      number(row) != number(rows[0]);
                                             });
        fall != rows.end()) {
      inputs.warn(table.position(fall[1]),
                  "the column '{}' goes back here, but trials run in the order "
                  "of the rows; sort them if that is wrong",
                  numbers->name);
      return;
    }
}

class List final : public Procedure {
 public:
  explicit List(const ProcedureMaterials& materials)
      : List(materials, *list_table(materials.parameters, materials.inputs)) {
    table_ = list_table(materials.parameters, materials.inputs);
  }

  const Table* trial_table() const override { return table_.get(); }

  size_t trial_count() const override {
    size_t longest = 0;
    for (const auto& rows : lists_) longest = std::max(longest, rows.size());
    return longest;
  }

  void schedule(int64_t participant, Random& /*random*/, Schedule& schedule) const override {
    const size_t list = (participant - 1) % lists_.size();
    const std::vector<size_t>& rows = schedule.rows = lists_[list];
    for (size_t trial = 0; trial < rows.size(); ++trial) {
      schedule.words.push_back(words_[rows[trial]]);
      const bool is_last = trial + 1 == rows.size();
      if (is_last || blocks_.of_row[rows[trial]] != blocks_.of_row[rows[trial + 1]])
        schedule.close_block(list);
    }
  }

  void describe(const Schedule& schedule, TrialColumns& columns) const override {
    for (const Column& own : carried_) {
      Column& cells = columns.column(own.name, own.type);
      for (const size_t row : schedule.rows) {
        if (cells.type == ColumnType::kText)
          cells.add_text(own.text(row));
        else
          cells.values.push_back(own.values[row]);
      }
    }
  }

  void measure(const Schedule& schedule, std::span<const Outcome> outcomes,
               Tally& tally) const override {
    Average overall;
    std::vector<Average> by_condition(conditions_.names.size());
    std::vector<Average> by_position(last_position_ + 1);
    std::vector<Average> by_word(vocabulary_.words.size());
    const std::span<const size_t> rows = schedule.rows;
    const std::span<Moments> sequence = tally.cells("sequence", rows.size());
    for (size_t trial = 0; trial < rows.size(); ++trial) {
      const double time = correct_time(outcomes[trial], schedule.words[trial]);
      sequence[trial].add(time);
      overall.add(time);
      by_condition[conditions_.of_row[rows[trial]]].add(time);
      by_position[positions_[rows[trial]]].add(time);
      by_word[schedule.words[trial]].add(time);
    }
    tally.cell("boosts").add(overall.mean());  // stored shards have this name for any time
    add_means(by_condition, "conditions", tally);
    add_means(by_word, "words", tally);
    add_means(std::span(by_position).subspan(1), "positions", tally);
    tally.cell("slope").add(slope_of(std::span(by_position).subspan(1)));
    if (has_blocking())
      tally.cell("interference")
          .add(by_condition[condition_index("homogeneous")].mean() -
               by_condition[condition_index("heterogeneous")].mean());
  }

  PointSummary summarise(const Tally& tally) const override {
    const Estimate time = mean_estimate(tally.at("boosts"));
    PointSummary result{.tables = {sequence_table(tally), words_table(tally)},
                        .headline = {measures_.time.name}};
    if (!std::isnan(time.value))
      result.findings = {fmt::format("The mean naming time, in the model's {}, was {}.",
                                     measures_.units, with_interval(time))};
    Table summary{.name = "summary"};
    RowWriter row = summary.add_row().estimate(measures_.time, time);
    if (last_position_ > 0) {
      const Estimate slope = mean_estimate(tally.at("slope"));
      row.estimate(measures_.slope, slope);
      result.tables.push_back(positions_table(tally, last_position_, measures_.time));
      result.headline.emplace_back("slope");
      result.findings.push_back(slope_finding(slope, measures_.time));
    }
    if (conditions_.names.size() > 1) result.tables.push_back(conditions_table(tally));
    if (has_blocking()) {
      const Estimate interference = mean_estimate(tally.at("interference"));
      row.estimate(measures_.interference, interference);
      result.headline.emplace_back("interference");
      result.findings.push_back(
          fmt::format("The semantic interference (homogeneous less "
                      "heterogeneous trials), in {}, is {}.",
                      measures_.units, with_interval(interference)));
    }
    result.tables.push_back(summary);
    return result;
  }

 private:
  List(const ProcedureMaterials& materials, const Table& table)
      : vocabulary_(materials.vocabulary),
        measures_(materials.measures),
        words_(materials.stimuli.others),
        distinct_words_(materials.stimuli.distinct_words()),
        blocks_(table, "block"),
        conditions_(conditions_of(table, materials.inputs)),
        positions_(ordinal_positions(table)),
        last_position_(*std::max_element(positions_.begin(), positions_.end())) {
    if (const Column* people = table.find("participant")) require_filled(table, *people);
    const Grouping people(table, "participant");
    lists_.resize(people.names.size());
    for (size_t row = 0; row < table.rows(); ++row) lists_[people.of_row[row]].push_back(row);
    warn_of_unheeded_columns(table, lists_, materials.inputs);
    if (materials.parameters.has("procedure.block_pause") && blocks_.names.size() == 1 &&
        materials.parameters.integer("procedure.familiarisation") == 0)
      materials.inputs.warn(
          {table.name},
          "procedure.block_pause has no effect, because no column `block` divides the list");
    carried_ = carried_columns(table, measures_.time.name, materials.inputs);
    if (const int64_t count = materials.parameters.integer("participants"); count < lists_.size())
      materials.inputs.note({},
                            "{} has {} lists, and participants = {} leaves the last ones unused",
                            table.name, lists_.size(), count);
  }

  size_t condition_index(const char* name) const {
    const std::vector<std::string>& names = conditions_.names;
    const auto is_it = [&](const std::string& written) { return lower_case(written) == name; };
    return std::find_if(names.begin(), names.end(), is_it) - names.begin();
  }

  bool has_blocking() const {
    return std::max(condition_index("homogeneous"), condition_index("heterogeneous")) <
           conditions_.names.size();
  }

  Table sequence_table(const Tally& tally) const {
    Table table{.name = "sequence"};
    for (size_t trial = 0, trials = trial_count(); trial < trials; ++trial)
      table.add_row()
          .integer("trial", trial + 1)
          .text("word", lists_.size() == 1 ? vocabulary_.words[words_[trial]].name : "")
          .estimate(measures_.time, mean_estimate(tally.at("sequence", trial)));
    return table;
  }

  Table words_table(const Tally& tally) const {
    Table table{.name = "words"};
    for (const int32_t word : distinct_words_)
      table.add_row()
          .text("word", vocabulary_.words[word].name)
          .text("origin", vocabulary_.words[word].origin)
          .estimate(measures_.time, mean_estimate(tally.at("words", word)));
    return table;
  }

  Table conditions_table(const Tally& tally) const {
    Table table{.name = "conditions"};
    for (size_t index = 0; index < conditions_.names.size(); ++index)
      table.add_row()
          .text("condition", conditions_.names[index])
          .estimate(measures_.time, mean_estimate(tally.at("conditions", index)));
    return table;
  }

  const Vocabulary& vocabulary_;
  const Measures& measures_;
  std::shared_ptr<const Table> table_;
  std::vector<int> words_;  // of each row
  std::vector<int32_t> distinct_words_;
  Grouping blocks_;
  Grouping conditions_;
  std::vector<size_t> positions_;
  size_t last_position_;
  std::vector<std::vector<size_t>> lists_;  // each list's rows
  std::vector<Column> carried_;
};

}  // namespace

ProcedureKind list_kind() {
  return {"list", list_parameters(), read_list_words, make_procedure<List>};
}

}  // namespace deltalab::naming
