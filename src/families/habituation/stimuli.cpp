#include "families/habituation/stimuli.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "core/headings.h"
#include "core/inputs.h"
#include "core/row_numbers.h"
#include "core/text.h"

namespace deltalab::habituation {
namespace {

constexpr size_t kMostRows = 10'000;
constexpr size_t kMostUnits = 2'000;

// A designer may well list a few stimuli in the order of a feature.
constexpr size_t kSureOfRowNumbers = 10;

std::optional<double> numeric_value(const Column& column, size_t row) {
  if (column.missing(row)) return {};
  if (column.type != ColumnType::kText) return column.values[row];
  const std::optional<double> truth = truth_value(column.text(row));
  return truth ? truth : parse_number(column.text(row));
}

// "item" comes first, since a column "word" is more likely a feature: what the infant hears.
const Column& item_column(const Table& table) {
  const Column* item = first_column(table, {"item"});
  const Column* stimulus = first_column(table, {"stimulus", "stimuli"});
  if (stimulus != nullptr && !holds_numbers(*stimulus) &&
      (item == nullptr || row_numbers_in(table, *item, stimulus) == RowNumbers::kYes))
    return *stimulus;
  for (const Column* column : {table.find("item"), stimulus, word_column(table)})
    if (column != nullptr) return *column;
  return table.require("item");
}

// Such numbers may start again in each phase or group, or come back with an item.
bool is_trial_or_id(const Column& column) {
  const std::string name = plain_name(column.name);
  return holds_numbers(column) && is_numbering_heading(name) &&
         (name.starts_with("trial") || name.ends_with("id"));
}

class StimulusReader {
 public:
  StimulusReader(const Table& table, const Parameters& parameters, Inputs& inputs)
      : table_(table),
        parameters_(parameters),
        inputs_(inputs),
        item_(item_column(table)),
        phase_(table.require("phase")),
        group_(table.find("group")),
        list_(parameters.has("stimuli.list") ? &column_named(parameters["stimuli.list"]) : nullptr),
        rows_(table.rows()),
        result_{.coding = {"features"}, .origin = {table.name}} {}

  Stimuli read(bool as_dissimilarity) && {
    if (rows_.size() > kMostRows)
      reject(result_.origin, "there may be at most {}", counted(kMostRows, "row"));
    const std::vector<const Column*> features = feature_columns();
    if (rows_.empty() || features.empty())
      reject(result_.origin,
             "the file needs a row for each item, and after the columns item and "
             "phase, a column for each feature");
    require_cells(item_);
    require_cells(phase_);
    if (as_dissimilarity)
      code_dissimilarity(features);
    else
      code_features(features);
    choose_looking(features);
    for (size_t row = 0; row < rows_.size(); ++row) add_item(features, row);
    return std::move(result_);
  }

 private:
  const Column& column_named(const Settings& name) const {
    const Column* column = table_.find(name.text);
    if (column == nullptr)
      reject(name.where, "{} has no column '{}'{}", table_.name, name.text,
             did_you_mean(name.text, table_.column_names()));
    return *column;
  }

  std::vector<const Column*> columns_named_by(std::string_view key) const {
    std::vector<const Column*> columns;
    for (const Settings& name : parameters_[key].items) {
      const Column* column = &column_named(name);
      if (std::count(columns.begin(), columns.end(), column) > 0)
        reject(name.where, "{} lists '{}' twice", key, name.text);
      columns.push_back(column);
    }
    return columns;
  }

  // The columns that `key` names, which must be features.
  std::vector<const Column*> features_named_by(std::string_view key,
                                               const std::vector<const Column*>& features) const {
    std::vector<const Column*> columns = columns_named_by(key);
    for (const Column* column : columns)
      if (!is_among(features, column))
        reject(parameters_.where(key), "{} lists '{}', which is not one of the features", key,
               column->name);
    return columns;
  }

  // 1, 2, 3, ..., and from 1 again where the phase or group changes.
  bool counts_within_phases(const Column& column) const {
    constexpr size_t kFewestToCount = 4;  // rows
    const auto changes = [](const Column* labels, size_t row) {
      return labels != nullptr && labels->text(row) != labels->text(row - 1);
    };
    size_t most = 0;
    for (size_t row = 0, count = 0; row < rows_.size(); ++row) {
      count = row == 0 || changes(&phase_, row) || changes(group_, row) ? 1 : count + 1;
      if (numeric_value(column, row) != count) return false;
      most = std::max(most, count);
    }
    return most > 2 && rows_.size() >= kFewestToCount;
  }

  RowNumbers numbering_in(const Column& column) const {
    if (is_trial_or_id(column)) return RowNumbers::kYes;
    const RowNumbers verdict = row_numbers_in(table_, column, &item_, kSureOfRowNumbers);
    if (verdict == RowNumbers::kYes || !counts_within_phases(column)) return verdict;
    return plain_name(column.name) == "order" ? RowNumbers::kYes : RowNumbers::kPerhaps;
  }

  std::vector<const Column*> feature_columns() const {
    if (parameters_.has("stimuli.features")) return columns_named_by("stimuli.features");
    const std::vector<const Column*> categorical = columns_named_by("stimuli.categorical");
    const size_t candidates = table_.columns.size() - 2 - (group_ != nullptr) - (list_ != nullptr);
    std::vector<const Column*> columns;
    std::vector<const Column*> doubtful;
    for (const Column& column : table_.columns) {
      if (&column == &item_ || &column == &phase_ || &column == group_ || &column == list_)
        continue;
      if (plain_name(column.name) == "list" && !is_among(categorical, &column))
        inputs_.warn({},
                     "{0}: the column '{1}' was taken for a feature; if it says which infants see "
                     "an item, set stimuli.list = \"{1}\"",
                     table_.name, column.name);
      RowNumbers verdict = RowNumbers::kNo;
      if (is_unnamed(table_, column) && holds_numbers(column))
        verdict = RowNumbers::kYes;
      else if (candidates > 1 && std::count(categorical.begin(), categorical.end(), &column) == 0)
        verdict = numbering_in(column);
      if (verdict == RowNumbers::kPerhaps) doubtful.push_back(&column);
      if (verdict == RowNumbers::kYes)
        note_row_numbers(table_, column, "if it is a feature, list it in stimuli.features",
                         inputs_);
      else
        columns.push_back(&column);
    }
    for (const Column* column : doubtful)
      if (columns.size() > 1)
        warn_of_possible_row_numbers(table_, *column, "list the features in stimuli.features",
                                     inputs_);
    return columns;
  }

  void require_cells(const Column& column) const {
    for (size_t row = 0; row < rows_.size(); ++row)
      if (column.missing(row))
        reject(table_.position(row), "the column '{}' is empty here{}", column.name,
               &column == &item_ || &column == &phase_
                   ? ""
                   : "; fill it in, list it in stimuli.optional if the item lacks the feature, "
                     "leave the column out with stimuli.features, or call it 'group' or name it in "
                     "stimuli.list if it says which infants see the item");
  }

  void note_absences(const Column& column) const {
    if (is_among(optional_, &column)) return;
    Incidents absent;
    for (size_t row = 0; row < rows_.size(); ++row)
      if (column.missing(row)) absent.add(fmt::format("'{}'", item_.text(row)));
    absent.note(inputs_, table_.name,
                fmt::format("took the feature '{}' to be absent from", column.name), "item",
                "with an empty cell (call the column 'group' if it says who sees them)");
  }

  void add_unit(std::string name) {
    if (result_.units.size() == kMostUnits)
      reject(result_.origin, "the features come to more than {}",
             counted(kMostUnits, "input unit"));
    result_.units.push_back(std::move(name));
    for (std::vector<float>& row : rows_) row.push_back(0);
  }

  void describe(const Column& column, std::string_view kind, size_t units, double least = kMissing,
                double most = kMissing) {
    const size_t end = result_.units.size();
    result_.features.push_back({column.name, end - units, end, kind == "categorical"});
    result_.coding.add_row()
        .text("feature", column.name)
        .text("kind", kind)
        .integer("units", units)
        .real("least", least)
        .real("most", most);
  }

  void code_dissimilarity(const std::vector<const Column*>& features) {
    if (features.size() != 1)
      reject(result_.origin,
             "the {} model takes one number an item, its dissimilarity, but "
             "the file has {}; choose one with stimuli.features",
             parameters_.text("model.kind"), counted(features.size(), "feature"));
    require_cells(*features[0]);
    add_unit(features[0]->name);
    for (size_t row = 0; row < rows_.size(); ++row)
      rows_[row][0] = static_cast<float>(std::clamp(table_.number(*features[0], row), -1e30, 1e30));
    describe(*features[0], "dissimilarity", 1);
  }

  void code_features(const std::vector<const Column*>& features) {
    const bool all_categorical = parameters_["stimuli.categorical"].text == "all";
    const std::vector<const Column*> categorical = columns_named_by("stimuli.categorical");
    optional_ = features_named_by("stimuli.optional", features);
    std::vector<const Column*> assumed;
    for (const Column* feature : features) {
      bool has_numbers = false;
      for (size_t row = 0; row < rows_.size(); ++row)
        has_numbers = has_numbers || numeric_value(*feature, row);
      const bool listed =
          all_categorical || std::count(categorical.begin(), categorical.end(), feature) > 0;
      // A column of remarks looks just like a feature.
      if (!listed && !has_numbers && !parameters_.has("stimuli.features"))
        assumed.push_back(feature);
      if (listed || !has_numbers)
        code_levels(*feature);
      else
        code_numbers(*feature, numbers_of(*feature));
    }
    if (result_.units.empty()) reject(result_.origin, "the columns of features are all empty");
    tell_of_assumed(assumed);
  }

  void tell_of_assumed(const std::vector<const Column*>& assumed) const {
    constexpr size_t kFewestToSwamp = 5;  // levels
    std::vector<std::string> names;
    for (const Column* column : assumed) {
      names.push_back(fmt::format("'{}'", column->name));
      const size_t levels = levels_.at(column);
      if (levels >= kFewestToSwamp && 2 * levels > result_.units.size() &&
          4 * levels > 3 * rows_.size())
        inputs_.warn(
            {},
            "{}: the column '{}' differs for nearly every item, and makes {} of the {} input "
            "units; if it holds file names or remarks, leave it out with stimuli.features",
            table_.name, column->name, levels, result_.units.size());
    }
    if (!names.empty())
      inputs_.note({}, "{}: took {} of words for features (stimuli.features chooses): {}",
                   table_.name, counted(names.size(), "column"), listed(names));
  }

  // Missing where the feature is absent.
  std::vector<double> numbers_of(const Column& column) const {
    std::vector<double> numbers;
    if (!is_among(optional_, &column)) require_cells(column);
    for (size_t row = 0; row < rows_.size(); ++row) {
      const std::optional<double> number = numeric_value(column, row);
      if (!number && !column.missing(row))
        reject(table_.position(row),
               "the column '{}' has numbers, but '{}' is not one; "
               "correct it, or list the column in stimuli.categorical",
               column.name, column.text(row));
      numbers.push_back(number.value_or(kMissing));
    }
    return numbers;
  }

  // One unit for each level, in order of appearance. An empty cell turns on none.
  void code_levels(const Column& column) {
    std::map<std::string, size_t> unit_of;
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (column.missing(row)) continue;
      const auto [level, is_new] =
          unit_of.try_emplace(inputs_.fold(column.text(row)), result_.units.size());
      if (is_new) add_unit(column.name + "=" + column.text(row));
      rows_[row][level->second] = 1;
    }
    note_absences(column);
    levels_[&column] = unit_of.size();
    describe(column, "categorical", unit_of.size());
  }

  void code_numbers(const Column& column, const std::vector<double>& numbers) {
    std::vector<double> given = numbers;
    std::erase_if(given, [](double number) { return std::isnan(number); });
    const double least = *std::min_element(given.begin(), given.end());
    const double most = *std::max_element(given.begin(), given.end());
    const bool binary = std::all_of(given.begin(), given.end(),
                                    [](double number) { return number == 0 || number == 1; });
    const bool scaled = !binary && parameters_.boolean("stimuli.scale");
    add_unit(column.name);
    for (size_t row = 0; row < rows_.size(); ++row) {
      double value = numbers[row];
      if (std::isnan(value)) continue;
      // Halved first, so that the range cannot overflow.
      if (scaled) value = most > least ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
      if (value < 0 || value > 1)
        reject(table_.position(row),
               "{} in the column '{}' is outside 0 to 1, where no logistic "
               "output can reach it. Set stimuli.scale = true if it is a quantity, or list the "
               "column in stimuli.categorical if its numbers are names{}",
               column.text(row), column.name,
               plain_name(column.name) == "list"
                   ? ". If it says which infants see the item, name it in stimuli.list"
                   : "");
      rows_[row].back() = static_cast<float>(value);
    }
    describe(column, binary ? "binary" : "continuous", 1, least, most);
  }

  void choose_looking(const std::vector<const Column*>& features) {
    if (!parameters_.has("stimuli.looking")) return;
    const std::vector<const Column*> chosen = features_named_by("stimuli.looking", features);
    if (chosen.empty()) reject(parameters_.where("stimuli.looking"), "stimuli.looking is empty");
    for (size_t feature = 0; feature < features.size(); ++feature)
      result_.features[feature].counts_as_looking = is_among(chosen, features[feature]);
  }

  void add_item(const std::vector<const Column*>& features, size_t row) {
    result_.items.push_back(
        {.name = item_.text(row),
         .units = std::move(rows_[row]),
         .is_absent = mapped(features, [&](const Column* cells) { return cells->missing(row); }),
         .phase = phase_.text(row),
         .group = group_ == nullptr ? "" : group_->text(row),
         .list = list_ == nullptr ? "" : list_->text(row),
         .where = table_.position(row)});
  }

  const Table& table_;
  const Parameters& parameters_;
  Inputs& inputs_;
  const Column& item_;
  const Column& phase_;
  const Column* group_;
  const Column* list_;
  std::vector<const Column*> optional_;
  std::vector<std::vector<float>> rows_;    // coded
  std::map<const Column*, size_t> levels_;  // of each categorical feature
  Stimuli result_;
};

}  // namespace

std::vector<bool> Stimuli::looking_units() const {
  std::vector<bool> counts;
  for (const Feature& feature : features)
    counts.resize(feature.end_unit, feature.counts_as_looking);
  return counts;
}

std::vector<Parameter> stimulus_parameters(const std::vector<std::string>& learners) {
  std::vector<Parameter> declared{
      {.key = "stimuli.file",
       .accepts = kFile,
       .help = "Your stimuli, as a table with a row for each item. It needs a column \"item\" for "
               "the name, a column \"phase\" that says familiarisation or test, and a column for "
               "each feature, such as neck length. Add a column \"group\" if different infants see "
               "different items.",
       .label = "Stimuli",
       .holds = Holds::kRows},
      {.key = "stimuli.features",
       .accepts = kTextList,
       .help = "The columns of your stimuli that describe what infants see or hear, so that notes "
               "and file names can be ignored. If left out, all columns are used except those of "
               "items, phases, groups, lists and row numbers."},
      {.key = "stimuli.categorical",
       .accepts = kTextList,
       .choices = {"all"},
       .only_when = {"model.kind", learners},
       .help = "Features whose numbers are labels rather than amounts, such as tail types 1, 2 and "
               "3. The model then treats each value as a separate kind, as it does for features "
               "written in words. If left out, numbers are taken as amounts."},
      {.key = "stimuli.scale",
       .accepts = kBoolean,
       .fallback = false,
       .only_when = {"model.kind", learners},
       .help = "Whether to rescale each numerical feature so that its smallest value in the file "
               "is 0 and its largest is 1. Turn it on for measurements such as centimetres, since "
               "the models accept only values from 0 to 1."},
      {.key = "stimuli.optional",
       .accepts = kTextList,
       .only_when = {"model.kind", learners},
       .help = "Features that some items lack, such as a spoken label. An empty cell then means "
               "that the item does not have the feature. If left out, an empty cell in a column of "
               "numbers is an error."},
      {.key = "stimuli.looking",
       .accepts = kTextList,
       .only_when = {"model.kind", learners},
       .help = "The features that contribute to looking time. Omit one that is heard rather than "
               "seen, such as a spoken label: it is still learnt, but is not itself looked at. If "
               "left out, all features contribute."},
      {.key = "stimuli.list",
       .accepts = kText,
       .help = "The column of your stimuli that says which counterbalancing list an item is in; an "
               "empty cell means every list. The infants of each group take the lists in turn, and "
               "their results are pooled. If left out, there is one list."},
  };
  declare(declared, table_parameters("stimuli"));
  return declared;
}

Stimuli read_stimuli(const Parameters& parameters, Inputs& inputs, bool as_dissimilarity) {
  const auto table =
      inputs.table(parameters.require("stimuli.file"), table_options(parameters, "stimuli"));
  return StimulusReader(*table, parameters, inputs).read(as_dissimilarity);
}

}  // namespace deltalab::habituation
