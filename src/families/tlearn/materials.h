// Patterns, from whichever kind of file holds them. `deltalab tlearn` and experiments share this.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/inputs.h"
#include "families/tlearn/files/code.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {

// How a project's patterns are written down.
struct Notation {
  Symbols symbols;
  TableOptions options;
  std::string name;  // tells it from other notations
};

// `file` may be unset. `option` is the key or flag that gives it.
Notation read_notation(const Settings& file, std::string_view option, const TableOptions& options,
                       const backprop::Graph& graph, Inputs& inputs);

// What may stand for a .teach file: "next" makes each target the next pattern's inputs, and "same"
// its own.
std::vector<std::string> target_rules();
bool is_target_rule(const Settings& teach, Inputs& inputs);

// Where the targets come from if neither `teach` nor the table gives them.
enum class Targets {
  kRequired,  // the .teach file that is named as the .data file is
  kOptional,  // that file if it exists, else `usual_rule`, else none
  kUnread,
};

struct PatternSource {
  Settings data;
  Settings teach;  // a file or a rule, if any
  Targets targets = Targets::kRequired;
  Settings usual_rule;
  // A file; or true, for the starts of the sequences, or failing those the .reset file that is
  // named as the .data file is.
  Settings reset;
  int64_t reset_every = 0;
  Settings only;  // as matching_patterns takes it
  bool uses_repeats = false;
  bool in_sequence = true;
};

// `file` with `ending` in place of that of a tlearn file.
Settings beside(Settings file, std::string_view ending);

std::shared_ptr<const Material> read_material(const PatternSource& source,
                                              const backprop::Graph& graph,
                                              const Notation& notation, Inputs& inputs);

// The same, as the simulator must be given it.
std::shared_ptr<const Material> prepared_material(const PatternSource& source,
                                                  const Simulator& simulator,
                                                  const Notation& notation, Inputs& inputs);

// Of all that would keep the network from learning these patterns.
void warn_of_obstacles(const Simulator& simulator, const PatternSource& source,
                       const Material& as_read, Order order, Inputs& inputs);

// For each slot, its name or nothing. `given` is as read_names takes it, and may be unset. Other
// units are named by the columns of `material`, or by symbols that have a unit to themselves.
std::vector<std::string> name_units(const Settings& given, const backprop::Graph& graph,
                                    const Material& material, const Notation& notation,
                                    Inputs& inputs);

}  // namespace deltalab::tlearn
