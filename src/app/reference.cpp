#include "app/reference.h"

#include "analysis/design/materials.h"
#include "base/text.h"
#include "experiment/families.h"

namespace deltalab {
namespace {

std::string condition_text(const Condition& condition) {
  if (condition.values == std::vector{std::string()})
    return fmt::format("`{}` is not given", condition.key);
  return fmt::format("`{}` is {}", condition.key, listed(condition.values, "or"));
}

std::string defaults_text(const Parameter& parameter) {
  std::string text = parameter.fallback.to_toml();
  for (const ConditionalDefault& exception : parameter.exceptions)
    text += fmt::format("{}{} if {}", text.empty() ? "" : "; ",
                        exception.value.given() ? exception.value.to_toml() : "none",
                        condition_text(exception.when));
  return text;
}

std::string key_table(std::span<const Parameter> declared) {
  std::string table = "| key | values | default | meaning |\n|---|---|---|---|\n";
  for (const Parameter& parameter : declared) {
    const std::string scope =
        parameter.only_when.key.empty()
            ? ""
            : fmt::format(" Only if {}.", condition_text(parameter.only_when));
    table += fmt::format("| `{}` | {} | {} | {}{} |\n", parameter.key, parameter.describe_values(),
                         defaults_text(parameter), parameter.help, scope);
  }
  return table;
}

}  // namespace

std::string key_reference() {
  const std::vector<Parameter> common = common_parameters();
  std::string page =
      "# Keys of an experiment file\n\n"
      "`deltalab keys` prints this page from the program's own declarations. A key such as\n"
      "`model.noise` is written `noise = 0.1` under `[model]`. `model.kind` selects the family.\n\n"
      "## Every experiment\n\n" +
      key_table(common);
  for (const Family& family : families())
    page += fmt::format("\n## The {} family\n\n{}", family.name,
                        key_table(std::span(family.parameters).subspan(common.size())));
  return page +
         "\n## Stimulus design\n\nThese go to `deltalab design`, through its options or "
         "`--set`.\n\n" +
         key_table(design::design_parameters());
}

}  // namespace deltalab
