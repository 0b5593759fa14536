#include "lexicon/category_columns.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/headings.h"
#include "core/row_numbers.h"
#include "lexicon/set_table.h"

namespace deltalab {
namespace {

// How the groups of one column divide by another. Fillers do not count.
struct Division {
  size_t groups = 0;
  size_t rows = 0;
  size_t divided_rows = 0;  // in a group that has several values of the other column

  Division(const Column& column, const Column& by, const Inputs& inputs) {
    std::map<std::pair<std::string, std::string>, size_t> as_written;
    for (size_t row = 0; row < column.values.size(); ++row)
      if (!column.missing(row) && !by.missing(row)) ++as_written[{column.text(row), by.text(row)}];
    std::map<std::string, std::map<std::string, size_t>> parts;
    for (const auto& [labels, count] : as_written)
      if (!names_fillers(labels.first) && !names_fillers(labels.second))
        parts[loose_name(inputs.fold, labels.first)][loose_name(inputs.fold, labels.second)] +=
            count;
    groups = parts.size();
    for (const auto& [group, own] : parts)
      for (const auto& [part, count] : own) {
        rows += count;
        if (own.size() > 1) divided_rows += count;
      }
  }

  bool is_general() const { return 4 * divided_rows > 3 * rows; }
};

bool group_alike(const Column& a, const Column& b, const Inputs& inputs) {
  for (size_t row = 0; row < a.values.size(); ++row)
    if (a.missing(row) != b.missing(row) && !names_fillers(a.text(row) + b.text(row))) return false;
  return Division(a, b, inputs).divided_rows == 0 && Division(b, a, inputs).divided_rows == 0;
}

const Column* rival_of(const Table& table, const Column* sets) {
  const Column* categories = first_column(table, {"category", "categorie"});
  return sets != nullptr && categories != sets ? categories : nullptr;
}

// Such as category_size or position_in_category.
bool measures_a_category(const std::string& plain) {
  const std::vector<std::string> parts = split(plain, '_');
  return std::any_of(parts.begin(), parts.end(), [](const std::string& part) {
    return begins_with_word(part, {"in", "within", "position", "pos", "order", "rank", "size",
                                   "typicality", "dominance", "frequency", "freq"});
  });
}

// As in a column of frequencies or remarks.
bool hardly_repeats(const Table& table, const Column& column, const Inputs& inputs) {
  std::set<std::string> distinct;
  for (size_t row = 0; row < table.rows(); ++row)
    if (!column.missing(row)) distinct.insert(loose_name(inputs.fold, column.text(row)));
  return 4 * distinct.size() > 3 * table.rows();
}

// A number for each category beside its name would make the words twice as alike.
void add_unless_alike(const Column& column, std::vector<const Column*>& columns,
                      const Inputs& inputs) {
  const auto is_alike = [&](const Column* other) { return group_alike(column, *other, inputs); };
  if (std::none_of(columns.begin(), columns.end(), is_alike)) columns.push_back(&column);
}

}  // namespace

const Column* likelier_sets(const Table& table, const Column* sets, Inputs& inputs,
                            std::string_view remedy) {
  const Column* categories = rival_of(table, sets);
  if (categories == nullptr) return sets;
  const Division of_sets(*sets, *categories, inputs);
  if (!of_sets.is_general()) return sets;
  const Division of_categories(*categories, *sets, inputs);
  const Column* chosen =
      of_categories.is_general() && of_categories.groups >= of_sets.groups ? categories : sets;
  inputs.warn({table.name},
              "the columns '{}' and '{}' group the words differently, and '{}' "
              "is taken for the sets of related words; {}",
              sets->name, categories->name, chosen->name, remedy);
  return chosen;
}

std::vector<const Column*> category_columns(const Table& table, const Column& words,
                                            Inputs& inputs) {
  std::vector<const Column*> columns;
  const Column* named = set_column(table);
  if (named != nullptr)
    columns.push_back(likelier_sets(table, named, inputs, "if that is wrong, remove that column"));
  std::vector<const Column*> others;
  for (const Column& column : table.columns) {
    if (&column == &words || &column == named) continue;
    const std::string name = plain_name(column.name);
    if ((name.find("ategor") != std::string::npos && !measures_a_category(name)) ||
        name == "domain")
      add_unless_alike(column, columns, inputs);
    else if (row_numbers_in(table, column, &words, 2) == RowNumbers::kYes)
      note_row_numbers(table, column, "", inputs);
    else
      others.push_back(&column);
  }
  if (!columns.empty() || others.size() != 1) return columns;
  const Column& only = *others[0];
  if (hardly_repeats(table, only, inputs))
    inputs.warn({table.name},
                "took the column '{}' for the words' categories, though few "
                "words share a value; call it 'category' if that is right",
                only.name);
  return others;
}

}  // namespace deltalab
