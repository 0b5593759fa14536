#include "families/tlearn/files/weight_file.h"

#include <algorithm>

#include "core/text.h"

namespace deltalab::tlearn {

SavedWeights parse_weights(const SourceText& source, const backprop::Graph& graph,
                           std::vector<std::string>& notes) {
  // Here `#` starts a heading whose words matter.
  std::string text(source.text);
  std::replace(text.begin(), text.end(), '#', ' ');
  Tokens tokens({source.name, text});
  for (const std::string_view word : {"NETWORK", "CONFIGURED", "BY", "TLEARN", "weights", "after"})
    tokens.expect(word, "in the heading of a .wts file");
  SavedWeights saved{tokens.take_integer("the number of sweeps", 0, kMostSweeps)};
  for (const std::string_view word : {"sweeps", "WEIGHTS"})
    tokens.expect(word, "in the heading of a .wts file");

  saved.weights.reserve(graph.connections.size());
  int64_t dropped = 0;
  SourcePosition first_dropped;
  auto link = graph.connections.begin();
  for (uint32_t node = 0; node < graph.nodes(); ++node) {
    const SourcePosition heading = tokens.position();
    for (const std::string& word :
         {std::string("TO"), std::string("NODE"), std::to_string(node + 1)})
      tokens.expect(word, fmt::format("in '# TO NODE {}'", node + 1));
    uint32_t slot = 0;
    for (; !tokens.at_end() && tokens.peek().text != "to"; ++slot) {
      const Token token = tokens.peek();
      const float weight = tokens.take_real("a weight");
      if (link != graph.connections.end() && link->to == node && link->from == slot) {
        saved.weights.push_back(weight);
        ++link;
      } else if (weight != 0 && dropped++ == 0) {
        first_dropped = tokens.position(token);
      }
    }
    if (slot != graph.slots())
      reject(heading,
             "node {} has {}, but needs {}: the bias, {} and {}. Is the file cut short, or "
             "from another network?",
             node + 1, counted(slot, "weight"), graph.slots(), counted(graph.inputs, "input"),
             counted(graph.nodes(), "node"));
  }
  if (!tokens.at_end())
    reject(tokens.position(), "the file goes on, but the network has only {}",
           counted(graph.nodes(), "node"));
  if (dropped > 0)
    notes.push_back(
        located(first_dropped, fmt::format("ignoring {} that the .cf file has no connection for",
                                           counted(dropped, "weight"))));
  return saved;
}

std::string format_weights(const SavedWeights& saved, const backprop::Graph& graph) {
  std::string text = fmt::format(
      "NETWORK CONFIGURED BY TLEARN\n# weights after {} sweeps\n# WEIGHTS\n", saved.sweeps);
  size_t next = 0;
  for (uint32_t node = 0; node < graph.nodes(); ++node) {
    text += fmt::format("# TO NODE {}\n", node + 1);
    for (uint32_t slot = 0; slot < graph.slots(); ++slot) {
      if (next < saved.weights.size() && graph.connections[next].to == node &&
          graph.connections[next].from == slot)
        text += fmt::format("{:.6f}\n", saved.weights[next++]);
      else
        text += "0.000000\n";
    }
  }
  return text;
}

}  // namespace deltalab::tlearn
