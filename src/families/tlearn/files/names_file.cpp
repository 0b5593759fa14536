#include "families/tlearn/files/names_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/headings.h"
#include "core/text.h"
#include "families/tlearn/files/lines.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {
namespace {

std::string joined_words(std::span<const std::string> words) {
  return fmt::format("{}", fmt::join(words, " "));
}

Settings names_in_table(const Table& table) {
  const Column* column = item_column(table);
  if (column == nullptr && table.columns.size() == 1) column = table.columns.data();
  if (column == nullptr)
    reject({table.name, table.header_line}, "call the column of names 'name'; the columns are {}",
           listed(table.column_names()));
  Settings names = Settings::list().placed_at({table.name});
  for (size_t row = 0; row < table.rows(); ++row)
    names.items.push_back(Settings(column->text(row)).placed_at(table.position(row)));
  return names;
}

bool begins_with_unit(const Settings& name) {
  const std::vector<std::string> words = words_of(name.text);
  if (words.size() < 2) return false;
  const size_t digits = lower_case(words[0]).starts_with('i') ? 1 : 0;
  return words[0].size() > digits &&
         words[0].find_first_not_of("0123456789", digits) == std::string::npos;
}

}  // namespace

Settings read_names(const Settings& value, const TableOptions& options, Inputs& inputs) {
  if (value.is(Settings::Kind::kList)) return value;
  if (is_spreadsheet(value)) return names_in_table(*inputs.table(value, options));
  if (!inputs.exists(value))
    reject(value.where, R"(there is no names file '{}'; a list of names is written ["a", "b"])",
           value.text);
  Settings names = Settings::list().placed_at({value.text});
  for (const Line& line : lines_of({value.text, inputs.text(value, options)}))
    if (line.words[0] != "#" || line.words.size() == 1)
      names.items.push_back(Settings(joined_words(line.words)).placed_at(line.where));
  if (names.items.empty()) reject({value.text}, "there are no names here");
  return names;
}

void apply_node_names(const Settings& names, const backprop::Graph& graph,
                      std::vector<std::string>& by_slot) {
  const size_t count = names.items.size();
  const bool is_complete = count == graph.nodes() || count == graph.inputs + graph.nodes();
  const auto odd = std::find_if_not(names.items.begin(), names.items.end(), begins_with_unit);
  if (odd != names.items.end()) {
    if (std::any_of(names.items.begin(), names.items.end(), begins_with_unit))
      reject(odd->where, "'{}' lacks its unit, which other names have, as in 'i1 wings'",
             odd->text);
    if (!is_complete)
      reject(names.where,
             "there are {}, but the network has {} and {}. Name all the nodes, or the inputs and "
             "then the nodes, or begin each name with its unit, as in 'i1 wings' and '3 flies'",
             counted(count, "name"), counted(graph.inputs, "input"),
             counted(graph.nodes(), "node"));
    for (size_t index = 0; index < count; ++index)
      by_slot[graph.slots() - count + index] = names.items[index].text;
    return;
  }
  std::vector<bool> is_named(graph.slots());
  for (const Settings& name : names.items) {
    const std::vector<std::string> words = words_of(name.text);
    Tokens unit(words[0], name.where);
    const uint32_t slot = take_list(unit, {"node", 1, graph.nodes(), graph.inputs})[0];
    if (is_named[slot]) reject(name.where, "{} is named twice", words[0]);
    is_named[slot] = true;
    by_slot[slot] = joined_words(std::span(words).subspan(1));
  }
}

}  // namespace deltalab::tlearn
