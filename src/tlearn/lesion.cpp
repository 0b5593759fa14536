#include "tlearn/lesion.h"

#include <algorithm>
#include <cmath>

#include "tlearn/configuration.h"

namespace deltalab::tlearn {
namespace {

// The texts of a value that may be a list of them. An empty text names nothing.
std::vector<std::string> entries_of(const Settings& value) {
  std::vector<std::string> entries{value.text};
  for (const Settings& item : value.items) entries.push_back(item.text);
  std::erase(entries, "");
  return entries;
}

void expect_end(const Tokens& tokens, std::string_view key) {
  if (!tokens.at_end())
    reject(tokens.position(), "unexpected {} in {}", tokens.peek().shown(), key);
}

void add_connections(const std::string& entry, const SourcePosition& where,
                     const network::Graph& graph, std::vector<uint32_t>& connections) {
  Tokens tokens(entry, where);
  const LinkEnds ends = take_link_ends(tokens, graph);
  expect_end(tokens, "lesion.connections");
  const size_t before = connections.size();
  for (uint32_t c = 0; c < graph.connections.size(); ++c)
    if (std::binary_search(ends.nodes.begin(), ends.nodes.end(), graph.connections[c].to) &&
        std::binary_search(ends.slots.begin(), ends.slots.end(), graph.connections[c].from))
      connections.push_back(c);
  if (connections.size() == before)
    reject(where, "the network has no connection \"{}\" to lesion", entry);
}

void remove_repeats(std::vector<uint32_t>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

// With the same stream, a larger share holds all of a smaller one.
std::vector<uint32_t> sample(std::vector<uint32_t> all, double share, Random& random) {
  random.shuffle(all);
  all.resize(std::lround(share * all.size()));
  return all;
}

}  // namespace

std::vector<Parameter> lesion_parameters() {
  return {
      {.key = "lesion.nodes",
       .accepts = kText | kInteger | kTextList,
       .help = "Nodes that lose all their connections after training, listed as in a .cf file: "
               "\"1-3,5\". \"\" is none."},
      {.key = "lesion.connections",
       .accepts = kText | kTextList,
       .help = "Connections that are cut after training, as in a .cf file: \"4-7 from 1-3\", or a "
               "list of such. \"\" is none."},
      {.key = "lesion.share",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 1.0,
       .help = "The share of those nodes, and of those connections, that is lesioned. Each "
               "participant loses its own random choice."},
  };
}

Lesion::Lesion(const Parameters& parameters, const network::Graph& graph)
    : share_(parameters.number("lesion.share")) {
  for (const std::string& entry : entries_of(parameters["lesion.nodes"])) {
    Tokens tokens(entry, parameters.where("lesion.nodes"));
    for (const uint32_t node : take_nodes(tokens, graph)) nodes_.push_back(node);
    expect_end(tokens, "lesion.nodes");
    remove_repeats(nodes_);
  }
  for (const std::string& entry : entries_of(parameters["lesion.connections"])) {
    add_connections(entry, parameters.where("lesion.connections"), graph, connections_);
    remove_repeats(connections_);
  }
  if (share_ < 1 && !parameters.has("lesion.nodes") && !parameters.has("lesion.connections"))
    reject(parameters.where("lesion.share"),
           "lesion.share needs lesion.nodes or lesion.connections, to say what it is a share of");
}

void Lesion::apply(const network::Graph& graph, const StreamAddress& address,
                   std::span<float> weights) const {
  Random random(address);
  std::vector<bool> lost(graph.slots());
  for (const uint32_t node : sample(nodes_, share_, random)) lost[graph.slot_of(node)] = true;
  for (size_t c = 0; c < weights.size(); ++c)
    if (lost[graph.connections[c].from] || lost[graph.slot_of(graph.connections[c].to)])
      weights[c] = 0;
  for (const uint32_t c : sample(connections_, share_, random)) weights[c] = 0;
}

}  // namespace deltalab::tlearn
