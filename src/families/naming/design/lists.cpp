#include "families/naming/design/lists.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "families/naming/design/pool.h"

namespace deltalab {
namespace {

constexpr size_t kOwnFamiliarisationColumns = 4;

constexpr const char* kReservedNames =
    // In the lists.
    "participant list trial trial_number word picture spoken_name phase block condition set "
    "set_name cycle trial_in_cycle trial_in_block ordinal_position lag filler "
    // What `fit` looks for in the data, also in the plural.
    "subject session item task practice rt reaction_time response_time correct accuracy acc error "
    "error_type "
    // What jsPsych and PsychoPy record.
    "stimulus response trial_type trial_index time_elapsed plugin_version date notes "
    // What a script from PsychoPy's Builder is likely to need.
    "class type len str int float range round min max log random t win core data event visual "
    "sound clock colors layout keyboard image text";

// Only A-Z, digits and single underscores, as PsychoPy requires.
std::string variable_name(std::string_view heading) {
  std::string name;
  for (const char letter : heading) {
    const char lowered = lower_case({&letter, 1})[0];
    if ((lowered >= 'a' && lowered <= 'z') || (letter >= '0' && letter <= '9'))
      name += letter;
    else if (!name.empty() && !name.ends_with('_'))
      name += '_';
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() ? "column" : name;
}

void add_other_columns(const Table& others, Table& list, Inputs& inputs) {
  std::set<std::string> taken;
  for (const std::string& name : split(kReservedNames, ' ')) taken.insert({name, name + "s"});
  Incidents renamed;
  for (const Column& column : others.columns) {
    std::string name = variable_name(column.name);
    while (name[0] <= '9' || !taken.insert(lower_case(name)).second) name.insert(0, "pool_");
    if (name != column.name) renamed.add(fmt::format("'{}' as {}", column.name, name));
    list.columns.emplace_back(column).name = name;
  }
  renamed.note(inputs, "", "renamed", "column",
               "of yours in the lists, where a name must be free and must suit PsychoPy");
}

// The cells of `column` in `rows`.
Column spread(const Column& column, std::span<const size_t> rows) {
  return std::move(Table{.columns = {column}}.select_rows(rows).columns[0]);
}

}  // namespace

Table familiarisation_list(const design::Materials& materials,
                           std::span<const std::string> pictures, Inputs& inputs) {
  const Column& words = materials.word_table.require("word");
  Table list{.name = "familiarisation"};
  for (size_t row = 0; row < pictures.size(); ++row)
    list.add_row()
        .text("word", words.text(row))
        .text("picture", pictures[row])
        .text("spoken_name", design::spoken_name(words.text(row)))
        .text("phase", "familiarisation");
  add_other_columns(materials.details.other_columns, list, inputs);
  // The order of the word table would show people the sets.
  std::vector<size_t> order(list.rows());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return words.text(a) < words.text(b); });
  return list.select_rows(order);
}

Table trial_lists(const Table& trials, const Table& familiarisation) {
  std::map<std::string, size_t> row_of_word;
  for (size_t row = 0; row < familiarisation.rows(); ++row)
    row_of_word[familiarisation.require("word").text(row)] = row;
  const Column& words = trials.require("word");
  std::vector<size_t> rows(trials.rows());
  for (size_t trial = 0; trial < rows.size(); ++trial)
    rows[trial] = row_of_word.at(words.text(trial));

  Table lists{.name = "lists",
              .columns = {trials.require("participant"), trials.require("trial"), words,
                          spread(familiarisation.require("picture"), rows)}};
  for (const char* name : {"block", "condition", "set", "cycle", "trial_in_cycle", "trial_in_block",
                           "ordinal_position", "lag", "filler"})
    if (const Column* column = trials.find(name)) lists.columns.push_back(*column);
  for (const Column& other : std::span(familiarisation.columns).subspan(kOwnFamiliarisationColumns))
    lists.columns.push_back(spread(other, rows));
  return lists;
}

Table with_psychopy_names(Table lists) {
  for (Column& column : lists.columns) {
    if (column.name == "trial") column.name = "trial_number";
    if (column.name == "set") column.name = "set_name";
  }
  return lists;
}

Table with_brackets_guarded(Table list) {
  for (Column& column : list.columns)
    for (std::string& text : column.levels)
      if (text.starts_with('[') && text.ends_with(']')) text += ' ';
  return list;
}

}  // namespace deltalab
