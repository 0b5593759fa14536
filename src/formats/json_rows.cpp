#include "formats/json_rows.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/json.h"
#include "formats/records.h"

namespace deltalab {
namespace {

using RowJson = nlohmann::ordered_json;

void add_json_rows(const RowJson& value, const std::string& name, Records& records) {
  const RowJson* list = value.is_array() ? &value : nullptr;
  for (const char* key : {"data", "trials"})
    if (value.contains(key) && value[key].is_array()) list = &value[key];
  if (list != nullptr) {
    for (const RowJson& item : *list) add_json_rows(item, name, records);
    return;
  }
  if (!value.is_object())
    reject({name}, "entry {} is not an object; trials are written [{{\"word\": ...}}, ...]",
           records.size() + 1);
  records.add_row(records.size() + 1);
  for (const auto& [key, cell] : value.items())
    if (!cell.is_null())
      records.set(records.size() - 1, key,
                  cell.is_string() ? cell.get<std::string>() : cell.dump());
}

}  // namespace

bool is_json_rows(std::string_view text) {
  constexpr size_t kOpening = 200;
  std::string start(text.substr(0, kOpening));
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return start.starts_with("[{\"") || start.starts_with("{\"");
}

Sheet read_json_rows(const std::string& name, std::string_view text) {
  check_json_size(text, name);
  Records records(name);
  std::istringstream stream{std::string(text)};
  try {
    for (RowJson value; !(stream >> std::ws).eof();) {
      stream >> value;
      add_json_rows(value, name, records);
    }
  } catch (const RowJson::exception& error) {
    reject({name}, "this is not valid JSON: {}", error.what());
  }
  return std::move(records).sheet();
}

}  // namespace deltalab
