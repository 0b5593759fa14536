#include "families/tlearn/materials.h"

#include <algorithm>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/names_file.h"
#include "families/tlearn/files/pattern_table.h"
#include "families/tlearn/files/symbolic_file.h"
#include "families/tlearn/files/translation_file.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/selection.h"

namespace deltalab::tlearn {
namespace {

class MaterialReader {
 public:
  MaterialReader(const PatternSource& source, const backprop::Graph& graph,
                 const Notation& notation, Inputs& inputs)
      : source_(source),
        graph_(graph),
        notation_(notation),
        inputs_(inputs),
        is_table_(holds_table()) {}

  Material read() {
    const Settings teach = read_data();
    const bool has_rule = is_target_rule(teach, inputs_);
    if (teach.given() && !has_rule) read_teach(teach);
    read_resets();
    if (source_.only.given()) material_ = matching_patterns(material_, source_.only);
    if (source_.uses_repeats) material_ = with_repeats(std::move(material_));
    if (has_rule) copy_inputs_to_targets(teach);
    for (size_t at = 0; source_.reset_every > 0 && at < material_.resets.size();
         at += source_.reset_every)
      material_.resets[at] = 1;
    for (const std::string& warning : material_.warnings) inputs_.warn(warning);
    return std::move(material_);
  }

 private:
  // A .data file may have any name.
  bool holds_table() const {
    const Settings& data = source_.data;
    if (data.table) return true;
    const std::string name = lower_case(data.text);
    if (!is_spreadsheet(data) && !name.ends_with(".txt")) return false;
    const std::string start = tlearn_file(data, inputs_)->substr(0, 4096);
    return start.find('\0') != std::string::npos ||
           !is_one_of(Tokens({data.text, start}).peek().text,
                      {"distributed", "localist", "symbolic"});
  }

  // Returns what is to give the targets, if anything still is.
  Settings read_data() {
    const Settings& data = source_.data;
    if (is_table_) return read_table();
    const auto bytes = tlearn_file(data, inputs_);
    material_ = is_symbolic({data.text, *bytes})
                    ? parse_symbolic_data({data.text, inputs_.text(data, notation_.options)},
                                          notation_.symbols)
                    : parse_data({data.text, *bytes}, graph_);
    if (source_.targets == Targets::kUnread) return {};
    if (source_.teach.given()) return source_.teach;
    const Settings sibling = beside(data, ".teach");
    return source_.targets == Targets::kRequired || inputs_.exists(sibling) ? sibling
                                                                            : source_.usual_rule;
  }

  Settings read_table() {
    const auto table = inputs_.table(source_.data, notation_.options);
    material_ = read_pattern_table(*table, notation_.symbols, inputs_);
    const bool has_targets = has_target_columns(*table);
    if (has_targets && source_.teach.given())
      reject(source_.teach.where, "{} has its own targets, so it cannot be taught by '{}' too",
             table->name, source_.teach.label());
    if (has_targets || source_.targets == Targets::kUnread) return {};
    if (!source_.teach.given() && source_.targets == Targets::kRequired)
      reject({table->name, table->header_line},
             "there are no targets: add a column 'target', or one for each output, such as t1 or "
             "out_flies; or teach by \"next\" or \"same\"");
    return source_.teach.given() ? source_.teach : source_.usual_rule;
  }

  void read_teach(const Settings& file) {
    const auto bytes = tlearn_file(file, inputs_);
    std::vector<std::string> notes;
    if (is_symbolic({file.text, *bytes}))
      parse_symbolic_teach({file.text, inputs_.text(file, notation_.options)}, source_.data.label(),
                           notation_.symbols.outputs, material_);
    else
      parse_teach({file.text, *bytes}, source_.data.label(), source_.in_sequence, material_, notes);
    for (const std::string& note : notes) inputs_.note(note);
  }

  void read_resets() {
    Settings file = source_.reset;
    if (file.is(Settings::Kind::kBoolean)) {
      if (file.integer == 0) return;
      for (size_t pattern = 0; pattern < material_.sequences.size(); ++pattern)
        material_.resets[pattern] = material_.begins_sequence(pattern);
      if (!material_.sequences.empty()) return;
      if (is_table_)
        reject({material_.labels.name, material_.labels.header_line},
               "to reset between sequences, the table needs a column 'sequence'");
      file = beside(source_.data, ".reset");
    }
    if (file.given()) parse_reset({file.text, *tlearn_file(file, inputs_)}, material_);
  }

  // The pattern after the last is the first, as it is in training.
  void copy_inputs_to_targets(const Settings& rule) {
    if (graph_.inputs != graph_.outputs.size())
      reject(rule.where, "'{}' makes inputs the targets, but the network has {} and {}", rule.text,
             counted(graph_.inputs, "input"), counted(graph_.outputs.size(), "output"));
    std::vector<float>& targets = material_.patterns.targets;
    targets = material_.patterns.inputs;
    if (rule.text == "next")
      std::rotate(targets.begin(), targets.begin() + graph_.inputs, targets.end());
    material_.output_names = material_.input_names;
  }

  const PatternSource& source_;
  const backprop::Graph& graph_;
  const Notation& notation_;
  Inputs& inputs_;
  bool is_table_;
  Material material_;
};

std::string memory_key(const PatternSource& source, const backprop::Graph& graph,
                       const Notation& notation) {
  return fmt::format("tlearn material {} {} {} {} {} {} {} {} {} {} {} {}", source.data.to_toml(),
                     source.teach.to_toml(), static_cast<int>(source.targets),
                     source.usual_rule.to_toml(), source.reset.to_toml(), source.reset_every,
                     source.only.to_toml(), source.uses_repeats, source.in_sequence, graph.inputs,
                     graph.outputs.size(), notation.name);
}

// For messages.
std::string targets_file(const PatternSource& source) {
  if (source.teach.given() && !is_among(target_rules(), source.teach.text))
    return source.teach.text;
  return source.teach.given() || is_spreadsheet(source.data) ? source.data.label()
                                                             : beside(source.data, ".teach").text;
}

// Where a side has several slots, the names say which: "b (2)".
std::vector<std::string> unit_symbols(const Code& code) {
  std::vector<std::string> names(code.units);
  for (size_t index = 0; index < code.slots.size(); ++index) {
    const Slot& slot = code.slots[index];
    for (size_t unit = 0; unit < slot.units.size() && slot.table->numbers.empty(); ++unit)
      names[slot.units[unit]] = slot.table->symbols[unit] +
                                (code.slots.size() > 1 ? fmt::format(" ({})", index + 1) : "");
  }
  return names;
}

}  // namespace

Notation read_notation(const Settings& file, std::string_view option, const TableOptions& options,
                       const backprop::Graph& graph, Inputs& inputs) {
  Notation notation{
      no_symbols(graph, option), options,
      fmt::format("{} {}|{}|{}|{}|{}", file.to_toml(), options.encoding, options.delimiter,
                  options.decimal, options.sheet, options.header_line)};
  if (!file.given()) return notation;
  tlearn_file(file, inputs);  // for its advice on a misnamed file
  std::vector<std::string> warnings;
  notation.symbols = parse_translation({file.text, inputs.text(file, options)}, graph, warnings);
  for (const std::string& warning : warnings) inputs.warn(warning);
  return notation;
}

std::vector<std::string> target_rules() { return {"next", "same"}; }

bool is_target_rule(const Settings& teach, Inputs& inputs) {
  return is_among(target_rules(), teach.text) && !inputs.exists(teach);
}

Settings beside(Settings file, std::string_view ending) {
  file.text = project_file(file.text, ending);
  return file;
}

std::shared_ptr<const Material> read_material(const PatternSource& source,
                                              const backprop::Graph& graph,
                                              const Notation& notation, Inputs& inputs) {
  return inputs.remember<Material>(memory_key(source, graph, notation), [&] {
    return MaterialReader(source, graph, notation, inputs).read();
  });
}

std::shared_ptr<const Material> prepared_material(const PatternSource& source,
                                                  const Simulator& simulator,
                                                  const Notation& notation, Inputs& inputs) {
  const backprop::Graph& graph = simulator.graph();
  auto plain = read_material(source, graph, notation, inputs);
  if (simulator.regime().copies == 1) return plain;
  return inputs.remember<Material>(
      fmt::format("{} in {} of {}", memory_key(source, graph, notation), simulator.regime().copies,
                  graph.nodes()),
      [&] { return simulator.prepared(*plain); });
}

void warn_of_obstacles(const Simulator& simulator, const PatternSource& source,
                       const Material& as_read, Order order, Inputs& inputs) {
  const backprop::Graph& graph = simulator.graph();
  for (const std::string& warning : wiring_obstacles(simulator)) inputs.warn(warning);
  for (const std::string& warning : pattern_obstacles(graph, as_read.patterns))
    inputs.warn(located({targets_file(source)}, warning));
  if (order != Order::kSequential && !as_read.sequences.empty() && graph.has_memory())
    inputs.warn({source.data.label()},
                "a random order draws single patterns, which breaks up the sequences; train in "
                "sequential order");
}

std::vector<std::string> name_units(const Settings& given, const backprop::Graph& graph,
                                    const Material& material, const Notation& notation,
                                    Inputs& inputs) {
  std::vector<std::string> names(graph.slots());
  const Symbols& symbols = notation.symbols;
  const auto sources =
      material.input_names.empty() ? unit_symbols(symbols.inputs) : material.input_names;
  const auto outputs =
      material.output_names.empty() ? unit_symbols(symbols.outputs) : material.output_names;
  std::copy(sources.begin(), sources.end(), names.begin() + 1);
  for (size_t column = 0; column < outputs.size(); ++column)
    names[graph.slot_of(graph.outputs[column])] = outputs[column];
  if (given.given()) apply_node_names(read_names(given, notation.options, inputs), graph, names);
  return names;
}

}  // namespace deltalab::tlearn
