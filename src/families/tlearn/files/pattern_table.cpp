#include "families/tlearn/files/pattern_table.h"

#include <algorithm>
#include <cmath>

#include "core/headings.h"
#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/lines.h"

namespace deltalab::tlearn {
namespace {

struct UnitColumn {
  const Column* column;
  std::string name;  // what follows the prefix: "wings" of in_wings, "2" of i2
};

// A prefix stands alone, or before a number, or before a name and something that parts them. One
// of a single letter needs a number.
std::vector<UnitColumn> columns_with(const Table& table,
                                     std::initializer_list<std::string_view> prefixes) {
  std::vector<UnitColumn> found;
  for (const Column& column : table.columns) {
    const std::string plain = plain_name(column.name);
    for (const std::string_view prefix : prefixes) {
      if (!plain.starts_with(prefix) || !lower_case(column.name).starts_with(prefix)) continue;
      std::string rest = column.name.substr(prefix.size());
      const size_t parting = std::min(rest.find_first_not_of("_.: "), rest.size());
      rest.erase(0, parting);
      if (!parse_number(rest) && (prefix.size() == 1 || (parting == 0 && !rest.empty()))) continue;
      found.push_back({&column, rest});
      break;
    }
  }
  // Programs that sort columns put i10 before i2.
  const auto number = [](const UnitColumn& unit) { return parse_number(unit.name); };
  if (std::all_of(found.begin(), found.end(), number))
    std::stable_sort(found.begin(), found.end(),
                     [&](const auto& a, const auto& b) { return number(a) < number(b); });
  return found;
}

std::vector<UnitColumn> input_columns(const Table& table) {
  return columns_with(table, {"inputs", "input", "in", "i"});
}

std::vector<UnitColumn> target_columns(const Table& table) {
  return columns_with(table, {"targets", "target", "outputs", "output", "out", "t", "o"});
}

bool is_dont_care(const std::string& word, const Code& code) {
  return code.noun == "output" && word == "*";
}

std::optional<double> unit_value(const std::string& word) {
  const std::optional<double> number = parse_number(word);
  return number ? number : truth_value(word);
}

float required_value(const std::string& word, const Code& code, const SourcePosition& where) {
  if (is_dont_care(word, code)) return backprop::kDontCare;
  if (const std::optional<double> truth = truth_value(word)) return static_cast<float>(*truth);
  return real_number(word, code.noun == "output" ? "a target" : "an input", where);
}

bool holds_symbols(const std::vector<std::vector<std::string>>& parts, const Code& code) {
  if (parts.size() == code.units && code.units > std::max<size_t>(code.slots.size(), 1))
    return false;
  size_t numbers = 0;
  size_t words = 0;
  for (const std::vector<std::string>& part : parts) {
    words += std::max<size_t>(part.size(), 1);
    numbers += part.empty() || std::all_of(part.begin(), part.end(), [&](const std::string& word) {
                 return unit_value(word) || is_dont_care(word, code);
               });
  }
  if (numbers < parts.size())
    return !code.empty() || !parse_number(parts[0].empty() ? "" : parts[0][0]);
  // Digits may be symbols, and `*` a whole slot.
  return words != code.units && !code.empty() &&
         std::all_of(parts.begin(), parts.end(), [&](const auto& part) {
           return part.empty() || is_dont_care(part[0], code) || code.has_symbol(part[0]) ||
                  code.has_symbol(part[0].substr(0, 1));
         });
}

std::vector<std::string> names_of_units(const std::vector<UnitColumn>& columns, const Code& code) {
  const bool has_names = std::all_of(columns.begin(), columns.end(), [](const UnitColumn& unit) {
    return !unit.name.empty() && !parse_number(unit.name);
  });
  return has_names && columns.size() == code.units ? mapped(columns, &UnitColumn::name)
                                                   : std::vector<std::string>();
}

void check_column_count(const Table& table, const std::vector<UnitColumn>& columns,
                        const Code& code) {
  if (columns.size() <= 1 || columns.size() == code.units || columns.size() <= code.slots.size())
    return;
  if (!holds_numbers(*columns[0].column)) return;
  reject({table.name, table.header_line}, "the network has {}, but {} columns are for them: {}",
         counted(code.units, code.noun), columns.size(),
         listed(mapped(columns, [](const UnitColumn& unit) { return unit.column->name; })));
}

std::vector<std::string> cells_in(const std::vector<UnitColumn>& columns, size_t row) {
  return mapped(columns, [&](const UnitColumn& unit) { return unit.column->text(row); });
}

// Rows that follow each other with one value under `sequence` are a sequence. So is a row that
// holds several patterns.
std::vector<uint32_t> sequences_in(const Table& table, const std::vector<size_t>& row_of_pattern) {
  const Column* column = table.find("sequence");
  if (column == nullptr && row_of_pattern.size() == table.rows()) return {};
  std::vector<uint32_t> sequences{0};
  for (size_t pattern = 1; pattern < row_of_pattern.size(); ++pattern) {
    const size_t row = row_of_pattern[pattern];
    const size_t before = row_of_pattern[pattern - 1];
    const bool goes_on =
        row == before || (column != nullptr && column->text(row) == column->text(before));
    sequences.push_back(sequences.back() + (goes_on ? 0 : 1));
  }
  return sequences;
}

}  // namespace

bool has_target_columns(const Table& table) { return !target_columns(table).empty(); }

size_t add_cells(const std::vector<std::string>& cells, const Code& code,
                 const SourcePosition& where, std::vector<float>& values) {
  std::vector<std::vector<std::string>> parts = mapped(cells, words_of);
  const bool is_target = code.noun == "output";
  const bool is_empty =
      std::all_of(parts.begin(), parts.end(), [](const auto& part) { return part.empty(); });
  if (is_empty && !is_target) reject(where, "this pattern has no input");
  if (is_empty || (parts.size() == 1 && parts[0] == std::vector<std::string>{"*"} && is_target &&
                   !code.has_symbol("*"))) {
    values.insert(values.end(), code.units, backprop::kDontCare);
    return 1;
  }
  if (holds_symbols(parts, code)) return code.encode(parts, where, values);

  const size_t first = values.size();
  for (std::vector<std::string>& part : parts) {
    if (part.empty() && !is_target) reject(where, "an input is missing; write 0 if it is off");
    if (part.empty()) part = {"*"};
    for (const std::string& word : part) values.push_back(required_value(word, code, where));
  }
  if (values.size() - first != code.units)
    reject(where, "this pattern has {} for the network's {}",
           counted(values.size() - first, "number"), counted(code.units, code.noun));
  return 1;
}

Material read_pattern_table(const Table& table, const Symbols& symbols, Inputs& inputs) {
  const std::vector<UnitColumn> sources = input_columns(table);
  const std::vector<UnitColumn> targets = target_columns(table);
  if (sources.empty())
    reject({table.name, table.header_line},
           "a table of patterns needs a column 'input', or one for each input, such as i1 or "
           "in_wings, but its columns are {}. (A .data file must start with 'distributed', "
           "'localist' or 'symbolic'.)",
           listed(table.column_names(), "and", 10));
  if (table.rows() == 0) reject({table.name}, "the table has no patterns");
  reject_row_of_sums(table.columns[0].text(table.rows() - 1), table.position(table.rows() - 1));
  check_column_count(table, sources, symbols.inputs);
  check_column_count(table, targets, symbols.outputs);

  std::vector<float> input_values;
  std::vector<float> target_values;
  std::vector<size_t> row_of_pattern;
  Incidents untaught;
  for (size_t row = 0; row < table.rows(); ++row) {
    const SourcePosition where = table.position(row);
    const size_t count = add_cells(cells_in(sources, row), symbols.inputs, where, input_values);
    row_of_pattern.insert(row_of_pattern.end(), count, row);
    if (targets.empty()) continue;
    const std::vector<std::string> cells = cells_in(targets, row);
    const size_t first = target_values.size();
    if (const size_t taught = add_cells(cells, symbols.outputs, where, target_values);
        taught != count)
      reject(where, "this row has {} but {}; write * where there is no target",
             counted(count, "input symbol"), counted(taught, "target"));
    if (is_among(cells, "") && std::any_of(target_values.begin() + first, target_values.end(),
                                           [](float target) { return std::isnan(target); }))
      untaught.add(row_name(table, row));
  }
  if (!untaught.empty())
    inputs.warn(
        untaught.message(table.name, "in", "row",
                         "an empty target means \"don't care\", not 0; write * if you mean that"));

  Material material = without_targets(row_of_pattern.size(), std::move(input_values),
                                      symbols.outputs.units, {table.name});
  if (!targets.empty()) material.patterns.targets = std::move(target_values);
  material.sequences = sequences_in(table, row_of_pattern);
  material.input_names = names_of_units(sources, symbols.inputs);
  material.output_names = names_of_units(targets, symbols.outputs);
  material.labels = table.select_rows(row_of_pattern);
  return material;
}

}  // namespace deltalab::tlearn
