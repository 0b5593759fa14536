#include "families/tlearn/labelled_lines.h"

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/names_file.h"

namespace deltalab::tlearn {

LabelledLines::LabelledLines(const LabelRequest& request, const Simulator& simulator,
                             const Notation& notation, Inputs& inputs)
    : simulator_(simulator),
      material_(read_material(request.source, simulator.graph(), notation, inputs)),
      code_(request.shows_outputs ? notation.symbols.outputs : Code()),
      nodes_(request.shows_outputs ? simulator.graph().outputs
                                   : simulator.configuration().selected) {
  const backprop::Graph& graph = simulator.graph();
  PatternSource once = request.source;
  once.uses_repeats = false;
  const ItemNames given{.names = request.names.given()
                                     ? read_names(request.names, notation.options, inputs)
                                     : Settings(),
                        .option = "--names",
                        .is_from_file = true};
  items_ = name_items(*read_material(once, graph, notation, inputs), notation.symbols.inputs, given,
                      inputs);
  if (!code_.empty()) heading_.insert(heading_.end(), {"target", "response"});
  const std::vector<std::string> names =
      name_units(request.node_names, graph, *material_, notation, inputs);
  for (const uint32_t node : nodes_) {
    const std::string& name = names[graph.slot_of(node)];
    heading_.push_back(
        distinct_name(name.empty() ? fmt::format("node_{}", node + 1) : name,
                      [&](const std::string& taken) { return is_among(heading_, taken); }));
  }
}

std::vector<std::string> LabelledLines::cells(const Run& run, size_t sweep) const {
  const size_t pattern = run.pattern(sweep, 0);
  const std::vector<float> activations = mapped(nodes_, [&](uint32_t node) {
    return run.activation(sweep, simulator_.regime().copies - 1, node, 0);
  });
  std::vector<std::string> cells{items_.label(material_->origin(pattern))};
  if (!code_.empty()) {
    const std::vector<int32_t> target = code_.exact(material_->targets_of(pattern).data());
    cells.push_back(code_.spelt(target));
    cells.push_back(code_.spelt_beside(code_.nearest(activations.data()), target));
  }
  for (const float activation : activations) cells.push_back(fmt::format("{:.3f}", activation));
  return cells;
}

}  // namespace deltalab::tlearn
