#include "jobs/reference.h"

#include "core/text.h"
#include "families/naming/design/materials.h"
#include "formats/json.h"

namespace deltalab {
namespace {

constexpr const char* kIntroduction = R"(# Keys of an experiment file

An experiment is a text file of settings, and a *key* is the name of one setting. This file gives
values to three keys, `participants`, `vocabulary.vectors` and `procedure.cycles`, and then lists
the words of a fourth, `procedure.sets`:

```toml
participants = 50

[vocabulary]
vectors = "builtin:pictures"

[procedure]
cycles = 4

[procedure.sets]
animals = ["horse", "pig", "sheep"]
vehicles = ["car", "van", "bus"]
music = ["drum", "guitar", "piano"]
```

The part of a key before the dot is a heading in square brackets, and a key without a dot goes at
the top. A key that takes "a table of keys", as `procedure.sets` does, is a heading itself, and you
choose the names under it. Text and file names go in quotes, and lists in square brackets.

You need only a few keys. One that you leave out takes its default, or does what its description
says. `model.kind` chooses the model, and each model belongs to one of the families below. An
experiment can use the keys for every experiment, those of its family and those of its model.

`deltalab keys` prints this page, and `deltalab init` writes an experiment to start from.

## Every experiment

)";

constexpr const char* kDesignIntroduction = R"(
## Stimulus design

These keys say how to choose the words for a picture-naming study with people. Most are options of
`deltalab design`, such as `--size 4`, and any can be given as in `--set design.size=4`.

)";

// A paragraph, with the terms that its keys use. It is empty for a family that has none.
std::string family_introduction(const std::string& name) {
  if (name == "naming")
    return R"(
Simulated speakers name pictures, and learn a little from each one, which makes that word easier and
related words harder to name later. They first learn the vocabulary (*training*), and then do your
experiment (the *test*). Their naming times are in *boosts*, the steps that it takes to select a
word. Give them one source of word meanings: norms, vectors, similarities, categories, or a
synthetic or grid vocabulary. The `data` and `fit` keys are only for fitting the model to people's
naming times.
)";
  if (name == "habituation")
    return R"(
Simulated infants are familiarised with some items, and then look longer at test items that seem new
to them. Each model measures looking in its own units, not in seconds. The `data` and `fit` keys are
only for fitting a model to real infants' looking times.
)";
  if (name == "tlearn")
    return R"(
Networks of your own design learn to turn input patterns into target outputs, as in the tlearn
simulator. A `.cf` file describes the network, a `.data` file holds the inputs and a `.teach` file
the targets. Here a *sweep* is the presentation of one pattern, and has nothing to do with the key
`sweep`.
)";
  return "";
}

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
            : fmt::format(" It applies only if {}.", condition_text(parameter.only_when));
    table += fmt::format("| `{}` | {} | {} | {}{} |\n", parameter.key, parameter.describe_values(),
                         defaults_text(parameter), parameter.help, scope);
  }
  return table;
}

// Keys that an earlier model declares alike are only named.
std::string model_reference(const ModelDescription& model,
                            std::span<const ModelDescription> earlier) {
  std::string text = fmt::format("\n### {}\n\n{}\n", model.name, model.citation);
  std::vector<Parameter> own = model.keys;
  for (const ModelDescription& other : earlier) {
    std::vector<std::string> shared;
    std::erase_if(own, [&](const Parameter& key) {
      const Parameter* theirs = find_parameter(other.keys, key.key);
      if (theirs == nullptr || key_table({theirs, 1}) != key_table({&key, 1})) return false;
      shared.push_back("`" + key.key + "`");
      return true;
    });
    if (!shared.empty())
      text += fmt::format("\nThese keys are the same as for {}: {}.\n", other.name,
                          listed(shared, "and", shared.size()));
  }
  for (const auto& [key, value] : model.defaults)
    text += fmt::format("\n`{}` is {} by default.\n", key, value.to_toml());
  return text + (own.empty() ? "" : "\n" + key_table(own));
}

Settings condition_tree(const Condition& condition) {
  return Settings::section(
      {{"key", condition.key},
       {"values", Settings::list({condition.values.begin(), condition.values.end()})}});
}

Settings keys_tree(std::span<const Parameter> keys) {
  return Settings::list(mapped(keys, key_tree));
}

Settings model_tree(const ModelDescription& model) {
  Settings measures = Settings::list();
  std::vector<Measure> all = model.extras;
  all.insert(all.begin(), model.response);
  for (const Measure& measure : all)
    measures.items.push_back(Settings::section({{"name", measure.name},
                                                {"title", measure.title},
                                                {"unit", measure.unit},
                                                {"meaning", measure.meaning}}));
  Settings defaults = Settings::section();
  for (const auto& [key, value] : model.defaults) defaults.set_entry(key, value);
  return Settings::section({{"name", model.name},
                            {"citation", model.citation},
                            {"measures", measures},
                            {"keys", keys_tree(model.keys)},
                            {"defaults", defaults}});
}

}  // namespace

Settings key_tree(const Parameter& key) {
  constexpr std::array kForms{"boolean",   "integer",      "number",      "text", "file",
                              "text list", "integer list", "number list", "table"};
  Settings forms = Settings::list();
  for (unsigned bit = 0; bit < kForms.size(); ++bit)
    if (key.accepts & (1U << bit)) forms.items.emplace_back(kForms[bit]);
  Settings exceptions = Settings::list();
  for (const auto& [when, value] : key.exceptions)
    exceptions.items.push_back(
        Settings::section({{"when", condition_tree(when)}, {"default", value}}));
  // JSON has no infinity, so an open end becomes null.
  return Settings::section(
      {{"key", key.key},
       {"label", key.label},
       {"help", key.help},
       {"accepts", forms},
       {"choices", Settings::list({key.choices.begin(), key.choices.end()})},
       {"least", key.range.least},
       {"above_least", key.range.above_least},
       {"most", key.range.most},
       {"default", key.fallback},
       {"exceptions", exceptions},
       {"only_when", key.only_when.key.empty() ? Settings() : condition_tree(key.only_when)},
       {"search", key.search ? Settings::list({key.search->low, key.search->high}) : Settings()}});
}

std::string key_reference(Families families) {
  const std::vector<Parameter> common = common_parameters();
  std::string page = kIntroduction + key_table(common);
  for (const Family& family : families) {
    page += fmt::format("\n## The {} family\n{}\n{}", family.name, family_introduction(family.name),
                        key_table(std::span(family.keys).subspan(common.size())));
    for (size_t index = 0; index < family.models.size(); ++index)
      page += model_reference(family.models[index], std::span(family.models).first(index));
  }
  return page + kDesignIntroduction + key_table(design::design_parameters());
}

std::string keys_json(Families families) {
  Settings list = Settings::list();
  for (const Family& family : families) {
    const Settings models = Settings::list(mapped(family.models, model_tree));
    list.items.push_back(Settings::section(
        {{"name", family.name}, {"keys", keys_tree(family.keys)}, {"models", models}}));
  }
  return to_json(Settings::section(
      {{"format", 1}, {"families", list}, {"design", keys_tree(design::design_parameters())}}));
}

}  // namespace deltalab
