#include "formats/json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "core/memory.h"
#include "core/table.h"
#include "core/text.h"
#include "formats/toml.h"

namespace deltalab {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Settings::Kind;

constexpr std::array<std::string_view, 3> kTypeNames{"integer", "real", "text"};

// Adds nothing to a column that a user gave.
void add_meaning(const ColumnMeaning& meaning, Json& column) {
  constexpr std::array kRoles{"value", "sd", "lower", "upper", "swept key", "verdict"};
  if (meaning.role != ColumnRole::kValue)
    column["role"] = kRoles.at(static_cast<size_t>(meaning.role));
  if (!meaning.estimate.empty()) column["of"] = meaning.estimate;
  if (const auto& measure = meaning.measure)
    column.update(
        {{"title", measure->title}, {"unit", measure->unit}, {"meaning", measure->meaning}});
}

Json table_to_json(const Table& table) {
  Json columns = Json::array();
  for (const Column& column : table.columns) {
    Json cells = Json::array();
    for (size_t row = 0; row < table.rows(); ++row) {
      if (column.type == ColumnType::kText)
        cells.push_back(column.text(row));
      else
        cells.push_back(column.values[row]);  // NaN is written as null
    }
    columns.push_back({{"name", column.name},
                       {"type", kTypeNames.at(static_cast<size_t>(column.type))},
                       {"cells", cells}});
    add_meaning(column.meaning, columns.back());
  }
  return {{"$name", table.name}, {"$columns", columns}};
}

Table table_from_json(const Json& json, const SourcePosition& where) {
  Table table{.name = json.at("$name")};
  for (const Json& written : json.at("$columns")) {
    Column& column = table.columns.emplace_back(Column{written.at("name")});
    const std::string type = written.at("type");
    if (type == "integer") column.type = ColumnType::kInteger;
    if (type == "text") column.type = ColumnType::kText;
    for (const Json& cell : written.at("cells")) {
      if (column.type == ColumnType::kText)
        column.add_text(cell.get<std::string>());
      else
        column.values.push_back(cell.is_null() ? kMissing : cell.get<double>());
    }
    if (column.values.size() != table.rows())
      reject(where, "the columns of '{}' differ in length", table.name);
  }
  return table;
}

Json settings_to_json(const Settings& settings) {
  Json json = settings.is(Kind::kList) ? Json::array() : Json::object();
  switch (settings.kind) {
    case Kind::kNone:
      return nullptr;
    case Kind::kBoolean:
      return settings.integer != 0;
    case Kind::kInteger:
      return settings.integer;
    case Kind::kReal:
      return settings.number;
    case Kind::kText:
      return settings.text;
    case Kind::kTable:
      return table_to_json(*settings.table);
    case Kind::kList:
      for (const Settings& item : settings.items) json.push_back(settings_to_json(item));
      break;
    case Kind::kSection:
      for (const Settings& item : settings.items) json[item.key] = settings_to_json(item);
      break;
  }
  return json;
}

Settings settings_from_json(const Json& json, const SourcePosition& where) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_null()) return {};
  if (json.contains("$columns")) return std::make_shared<const Table>(table_from_json(json, where));
  Settings parent = json.is_array() ? Settings::list() : Settings::section();
  for (auto item = json.begin(); item != json.end(); ++item) {
    parent.items.push_back(settings_from_json(*item, where));
    if (json.is_object()) parent.items.back().key = item.key();
  }
  return parent;
}

}  // namespace

// The library's own hook for such checks takes quadratic time on a list of objects.
void check_json_size(std::string_view text, const std::string& name) {
  constexpr size_t kDeepest = 40;
  constexpr double kMemoryForEachValue = 2.0 * sizeof(Settings);
  std::vector<size_t> keys{0};  // in each of the brackets that are open
  size_t values = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '{' || c == '[') keys.push_back(0);
    if ((c == '}' || c == ']') && keys.size() > 1) keys.pop_back();
    values += c == ',' || c == '{' || c == '[';
    if (keys.size() > kDeepest + 1)
      reject({name}, "objects and lists are nested more than {} deep", kDeepest);
    if (c == ':' && ++keys.back() > kMostKeys)
      reject({name}, "an object may have at most {}", counted(kMostKeys, "key"));
  }
  require_memory(3.0 * text.size() + kMemoryForEachValue * values, {name}, "reading this file");
}

std::string to_json(const Settings& settings, bool indented) {
  return settings_to_json(settings).dump(indented ? 2 : -1, ' ', false,
                                         Json::error_handler_t::replace) +
         "\n";
}

Settings parse_json(std::string_view text, const std::string& name) {
  check_json_size(text, name);
  try {
    return settings_from_json(Json::parse(text), {name}).placed_at({name});
  } catch (const Json::exception& error) {
    reject({name}, "this is not a valid record: {}", error.what());
  }
}

}  // namespace deltalab
