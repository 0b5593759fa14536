#include "families/naming/design/jspsych_page.h"

#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/embedded.h"
#include "page/html.h"

namespace deltalab {

std::vector<EmbeddedFile> naming_task_files();  // written by deltalab_embed

namespace {

// The settings come first, since people edit them.
constexpr std::string_view kTaskPage = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Picture naming</title>
<script>
{settings}</script>
<style>
{style}</style>
<body>
<noscript>This experiment needs JavaScript.</noscript>
<form id="start" hidden>
<h1>Picture naming</h1>
<label>Participant <input name="participant" required pattern=".*\S.*" autocomplete="off"></label>
<label>List, from 1 to <span id="lists"></span> <input name="list" type="number" min="1" required></label>
<button>Start</button>
</form>
<script type="application/json" id="design">
{{"familiarisationPasses":{passes},
"familiarisation":{familiarisation},
"trials":{trials}}}
</script>
<script>
{script}</script>
</html>
)html";

std::string script_value(const nlohmann::json& value) {
  return safe_in_script(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

// The form that rowOf in web/naming_task.js reads. The values are too many for a JSON tree.
std::string columns_json(const Table& table) {
  std::vector<std::string> columns;
  for (const Column& column : table.columns) {
    std::string values;
    for (const double value : column.values) {
      if (!values.empty()) values += ',';
      values += std::isnan(value) ? "null" : fmt::to_string(value);
    }
    columns.push_back(fmt::format(
        R"({{"name":{},"levels":{},"values":[{}]}})", script_value(column.name),
        column.type == ColumnType::kText ? script_value(column.levels) : "null", values));
  }
  return fmt::format("[\n{}]", fmt::join(columns, ",\n"));
}

}  // namespace

std::string jspsych_page(const Table& trials, const Table& familiarisation,
                         int64_t familiarisation_passes) {
  const auto asset = [](const char* name) { return embedded(naming_task_files(), name); };
  return fmt::format(
      kTaskPage, fmt::arg("settings", asset("naming_task_settings.js")),
      fmt::arg("style", asset("naming_task.css")), fmt::arg("passes", familiarisation_passes),
      fmt::arg("familiarisation", columns_json(familiarisation)),
      fmt::arg("trials", columns_json(trials)), fmt::arg("script", asset("naming_task.js")));
}

}  // namespace deltalab
