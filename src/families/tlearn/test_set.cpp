#include "families/tlearn/test_set.h"

#include <cmath>
#include <set>

#include "core/headings.h"
#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/names_file.h"
#include "families/tlearn/selection.h"

namespace deltalab::tlearn {
namespace {

// A cohort's rows are all in memory at once.
constexpr size_t kMostTestPatterns = 200'000;
constexpr size_t kMostKinds = 200;

// All of the file, without test.only.
PatternSource test_source(const Parameters& parameters, const PatternSource& training,
                          Inputs& inputs) {
  PatternSource source = training;
  source.only = {};
  source.reset_every = 0;
  source.uses_repeats = false;
  if (const Settings& data = parameters["test.data"]; data.given()) {
    source = {.data = data, .targets = Targets::kOptional};
    if (is_target_rule(training.teach, inputs)) source.usual_rule = training.teach;
    source.reset = training.reset.is(Settings::Kind::kText) || training.reset.integer != 0;
  }
  if (parameters.has("test.teach")) source.teach = parameters["test.teach"];
  if (parameters.has("test.reset")) source.reset = parameters["test.reset"];
  return source;
}

// The RMS error of answering every pattern with the mean targets of its group.
double error_of_means(const Material& material, const std::vector<uint32_t>& group_of) {
  std::vector<std::vector<size_t>> groups;
  size_t scored = 0;
  for (size_t pattern = 0; pattern < group_of.size(); ++pattern) {
    groups.resize(std::max<size_t>(groups.size(), group_of[pattern] + 1));
    groups[group_of[pattern]].push_back(pattern);
    const std::span<const float> targets = material.targets_of(pattern);
    scored += std::any_of(targets.begin(), targets.end(), [](float t) { return !std::isnan(t); });
  }
  double squares = 0;
  for (const std::vector<size_t>& group : groups) {
    std::vector<Moments> outputs(group.size() > 1 ? material.targets_of(0).size() : 0);
    for (const size_t pattern : group)
      for (size_t column = 0; column < outputs.size(); ++column)
        outputs[column].add(material.targets_of(pattern)[column]);
    for (const Moments& output : outputs) squares += output.squared_deviations;
  }
  return std::sqrt(squares / scored);
}

Demands demands_of(const Material& material) {
  constexpr size_t kMostLevels = 3;  // as in -1, 0 and 1
  std::set<float> levels;
  for (const float target : material.patterns.targets)
    if (!std::isnan(target) && levels.size() <= kMostLevels) levels.insert(target);
  return {error_of_means(material, std::vector<uint32_t>(material.patterns.count)),
          error_of_means(material, distinct_inputs(material, {}).of_pattern),
          levels.size() > kMostLevels};
}

std::vector<int32_t> symbols_of_targets(const TestSet& test, const std::string& file,
                                        Inputs& inputs) {
  std::vector<int32_t> symbols;
  Incidents strangers;
  for (size_t pattern = 0; pattern < test.size(); ++pattern) {
    const std::span<const float> targets = test.as_read->targets_of(pattern);
    bool is_strange = false;
    for (const Slot& slot : test.code.slots) {
      symbols.push_back(slot.exact(targets.data()));
      is_strange =
          is_strange || (symbols.back() == kNoSymbol && !std::isnan(targets[slot.units[0]]));
    }
    if (is_strange) strangers.add(fmt::format("pattern {}", test.as_read->origin(pattern) + 1));
  }
  strangers.note(inputs, file, "in", "pattern",
                 "a target is no symbol, so it is shown as * and judged by test.tolerance");
  return symbols;
}

Column kind_column(const TestSet& test, const Material& training, const std::string& name,
                   const SourcePosition& where) {
  std::vector<std::string> others{"item", "trained"};
  if (!test.code.empty()) others.emplace_back("target");
  if (test.as_read->labels.find(name) != nullptr || !is_among(others, name))
    return label_column(*test.as_read, name, where, others);
  std::set<std::vector<float>> trained;
  const auto inputs_of = [](const Material& material, size_t pattern) {
    return std::vector(material.inputs_of(pattern).begin(), material.inputs_of(pattern).end());
  };
  for (size_t pattern = 0; pattern < training.patterns.count && name == "trained"; ++pattern)
    trained.insert(inputs_of(training, pattern));
  Column column{name, ColumnType::kText};
  for (size_t pattern = 0; pattern < test.size(); ++pattern) {
    if (name == "trained")
      column.add_text(trained.contains(inputs_of(*test.as_read, pattern)) ? "trained"
                                                                          : "untrained");
    else
      column.add_text(name == "item" ? test.items.label(pattern) : test.target(pattern));
  }
  return column;
}

Items read_kinds(const TestSet& test, const Material& training, const Parameters& parameters) {
  const Settings& by = parameters["test.by"];
  std::vector<std::string> names = mapped(as_list(by), &Settings::text);
  if (!by.given()) {
    names.clear();
    if (test.as_read->labels.find("kind") != nullptr)
      names = {"kind"};
    else if (parameters.has("training.only") && !parameters.has("test.only"))
      names = {"trained"};
  }
  if (names.empty()) return {};
  const std::vector<Column> columns = mapped(
      names, [&](const std::string& name) { return kind_column(test, training, name, by.where); });
  Items kinds = grouped(test.size(), [&](size_t pattern) {
    std::string label;
    for (const Column& column : columns) {
      const std::string cell = column.missing(pattern) ? "(none)" : column.text(pattern);
      label += (label.empty() ? "" : ", ") +
               (columns.size() > 1 && parse_number(cell) ? column.name + " " + cell : cell);
    }
    return label;
  });
  if (kinds.labels.size() > kMostKinds)
    reject(by.where, "by {}, there are {} of pattern, and there may be {}; set test.by to less",
           listed(names), counted(kinds.labels.size(), "kind"), kMostKinds);
  return kinds;
}

// A .reset file marks sequences too, unless the network has no memory for it to reset.
std::vector<uint32_t> read_positions(const Material& material, const backprop::Graph& graph) {
  std::vector<uint32_t> positions;
  const bool by_resets = material.sequences.empty();
  if (by_resets && !(graph.has_memory() && is_among(material.resets, 1))) return positions;
  for (size_t pattern = 0; pattern < material.patterns.count; ++pattern) {
    const bool begins =
        by_resets ? material.resets[pattern] != 0 : material.begins_sequence(pattern);
    positions.push_back(begins || pattern == 0 ? 1 : positions.back() + 1);
  }
  return positions;
}

Items read_items(const Material& whole, const Material& chosen, const Parameters& parameters,
                 const Notation& notation, Inputs& inputs) {
  const Settings& labels = parameters["test.labels"];
  const ItemNames given{labels.given() ? read_names(labels, notation.options, inputs) : Settings(),
                        parameters["test.label_order"].text, "test.labels",
                        !labels.is(Settings::Kind::kList)};
  Items all = name_items(whole, notation.symbols.inputs, given, inputs);
  if (chosen.origins.empty()) return all;
  return grouped(chosen.patterns.count,
                 [&](size_t pattern) { return all.label(chosen.origin(pattern)); });
}

}  // namespace

std::vector<Parameter> test_parameters() {
  return {
      {.key = "test.data",
       .accepts = kFile,
       .help = "The patterns to test on, as a .data file or a spreadsheet; use new ones to test "
               "generalisation. Each is shown once, without learning. If left out, the test uses "
               "all the patterns in the training file."},
      {.key = "test.teach",
       .accepts = kFile,
       .choices = target_rules(),
       .help = "The targets for the test patterns: a .teach file, \"next\" or \"same\", as in "
               "training.teach. If left out, they come from the spreadsheet of test patterns or "
               "the .teach file of the same name, or else follow training's \"next\" or \"same\"."},
      {.key = "test.reset",
       .accepts = kFile | kBoolean,
       .help = "Whether to clear a recurrent network's memory between test sequences, as "
               "training.reset does in training. If left out, it is cleared in the test if "
               "training.reset is on."},
      {.key = "test.only",
       .accepts = kSection,
       .help = "Tests only some of the patterns, chosen as in training.only, such as kind = "
               "\"irregular\". If left out, all are tested."},
      {.key = "test.by",
       .accepts = kText | kTextList,
       .help = "How to divide the test patterns into kinds that are scored separately, such as "
               "regular and irregular verbs. Name columns of your spreadsheet, or use \"item\", "
               "\"target\", \"sequence\", \"position\", \"length\" or \"trained\" (seen in "
               "training or not). If left out, a column called kind is used, or else \"trained\" "
               "if you set training.only without test.only."},
      {.key = "test.labels",
       .accepts = kTextList | kFile,
       .help =
           "Names to show for the test patterns in the results, as a list or in a file with one on "
           "each line. Give one for each pattern, or one for each different input in the order in "
           "which they first appear. Patterns with the same name are averaged as one item."},
      {.key = "test.label_order",
       .choices = {"appearance", "units"},
       .help = "What the names in test.labels belong to. With \"units\" they name the input units "
               "in order, and each pattern is called after the units that it turns on, which suits "
               "one unit for each word. If left out, it is \"appearance\": they name the patterns "
               "in the order in which those appear."},
      {.key = "test.tolerance",
       .accepts = kNumber,
       .range = {.least = 0, .above_least = true},
       .fallback = 0.5,
       .help = "How close every output must be to its target for a response to count as correct; "
               "lowering it makes scoring stricter. If left out, outputs that are read as a symbol "
               "need only be nearest to the right symbol."},
  };
}

TestSet read_test(const Parameters& parameters, const PatternSource& training,
                  const Simulator& simulator, const Notation& notation, Inputs& inputs) {
  const backprop::Graph& graph = simulator.graph();
  PatternSource source = test_source(parameters, training, inputs);
  const auto whole = read_material(source, graph, notation, inputs);
  source.only = parameters["test.only"];
  TestSet test{.as_read = read_material(source, graph, notation, inputs),
               .prepared = prepared_material(source, simulator, notation, inputs),
               .code = notation.symbols.outputs,
               .tolerance = parameters.number("test.tolerance"),
               .is_tolerance_given = parameters.is_explicit("test.tolerance")};
  if (test.size() > kMostTestPatterns)
    reject(parameters.where("test.data"), "the test may have at most {}; give a shorter test.data",
           counted(kMostTestPatterns, "pattern"));
  const std::vector<float>& targets = test.as_read->patterns.targets;
  test.has_targets =
      std::any_of(targets.begin(), targets.end(), [](float target) { return !std::isnan(target); });
  if (test.has_targets)
    test.demands = demands_of(*test.as_read);
  else if (parameters.has("test.data") || parameters.integer("training.sweeps") == 0)
    inputs.note({}, "{} has no targets, so error and accuracy are empty; name them with test.teach",
                source.data.label());
  test.items = read_items(*whole, *test.as_read, parameters, notation, inputs);
  test.positions = read_positions(*test.as_read, graph);
  test.target_symbols = symbols_of_targets(test, source.data.label(), inputs);
  test.kinds = read_kinds(test, *read_material(training, graph, notation, inputs), parameters);
  return test;
}

}  // namespace deltalab::tlearn
