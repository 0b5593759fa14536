#include "families/tlearn/lesion.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "families/tlearn/files/configuration.h"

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
                     const backprop::Graph& graph, std::vector<uint32_t>& connections) {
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

// Moves up to `count` of `named` into `gone`, and returns them. With the same stream, a larger
// share holds all of a smaller one.
std::vector<uint32_t> sample(std::vector<uint32_t> named, size_t count, Random& random,
                             std::vector<uint32_t>& gone) {
  std::erase_if(named,
                [&](uint32_t part) { return std::binary_search(gone.begin(), gone.end(), part); });
  random.shuffle(named);
  named.resize(std::min(count, named.size()));
  std::sort(named.begin(), named.end());
  gone.insert(gone.end(), named.begin(), named.end());
  sort_distinct(gone);
  return named;
}

}  // namespace

std::vector<Parameter> lesion_parameters() {
  return {
      {.key = "lesion.nodes",
       .accepts = kText | kInteger | kTextList,
       .help =
           "The nodes to damage after training, by their numbers, such as \"1-3,5\". A damaged "
           "node loses all its connections, in and out. If left out or empty, no node is damaged."},
      {.key = "lesion.connections",
       .accepts = kText | kTextList,
       .help = "The connections to cut after training, written as in a .cf file: \"4-7 from 1-3\" "
               "cuts those from nodes 1-3 to nodes 4-7. You may give a list of these. If left out "
               "or empty, none is cut."},
      {.key = "lesion.share",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 1.0,
       .help = "The severity of the lesion: the proportion of the listed nodes and connections "
               "that is really lost. At 0.5, each network loses its own random half of them."},
  };
}

Lesion::Lesion(const Parameters& parameters, const backprop::Graph& graph)
    : share_(parameters.number("lesion.share")) {
  for (const std::string& entry : entries_of(parameters["lesion.nodes"])) {
    Tokens tokens(entry, parameters.where("lesion.nodes"));
    for (const uint32_t node : take_nodes(tokens, graph)) nodes_.push_back(node);
    expect_end(tokens, "lesion.nodes");
    sort_distinct(nodes_);
  }
  for (const std::string& entry : entries_of(parameters["lesion.connections"])) {
    add_connections(entry, parameters.where("lesion.connections"), graph, connections_);
    sort_distinct(connections_);
  }
  if (share_ < 1 && !parameters.has("lesion.nodes") && !parameters.has("lesion.connections"))
    reject(parameters.where("lesion.share"),
           "lesion.share needs lesion.nodes or lesion.connections, to say what it is a share of");
}

size_t Lesion::lost(const std::vector<uint32_t>& named) const {
  return std::lround(share_ * named.size());
}

std::vector<uint32_t> cut_connections(const backprop::Graph& graph, const Damage& damage) {
  if (damage.nodes.empty()) return damage.connections;
  std::vector<bool> is_lost(graph.slots());
  for (const uint32_t node : damage.nodes) is_lost[graph.slot_of(node)] = true;
  std::vector<uint32_t> cut = damage.connections;
  for (uint32_t c = 0; c < graph.connections.size(); ++c)
    if (is_lost[graph.connections[c].from] || is_lost[graph.slot_of(graph.connections[c].to)])
      cut.push_back(c);
  sort_distinct(cut);
  return cut;
}

Damage Lesion::apply(const backprop::Graph& graph, Random& random, Damage& so_far,
                     std::span<float> weights) const {
  Damage damage{
      .nodes = sample(nodes_, lost(nodes_), random, so_far.nodes),
      .connections = sample(connections_, lost(connections_), random, so_far.connections)};
  for (const uint32_t c : cut_connections(graph, damage)) weights[c] = 0;
  return damage;
}

bool Lesion::is_random() const {
  return cuts_anything() && lost(nodes_) + lost(connections_) < nodes_.size() + connections_.size();
}

bool Lesion::lists_connections() const {
  constexpr size_t kMostListed = 1'000;
  return lost(connections_) <= kMostListed;
}

std::string Lesion::finding() const {
  std::vector<std::string> parts;
  for (const auto& [named, noun] : {std::pair(&nodes_, "node"), {&connections_, "connection"}})
    if (!named->empty())
      parts.push_back(fmt::format(
          "{}the {}", lost(*named) == named->size() ? "" : fmt::format("{} of ", lost(*named)),
          counted(named->size(), noun)));
  return fmt::format("The lesion took {} named from each network; {}.", listed(parts),
                     lists_connections() ? "lesions.csv says which"
                                         : "with output.weights = true, those cut have weight 0");
}

std::vector<std::string> Lesion::warnings() const {
  std::vector<std::string> sentences;
  for (const auto& [named, noun] : {std::pair(&nodes_, "node"), {&connections_, "connection"}})
    if (share_ > 0 && !named->empty() && lost(*named) == 0)
      sentences.push_back(fmt::format(
          "lesion.share = {} of {} rounds to none, so no {} is lesioned. The least share that "
          "takes one is {:.3g}",
          share_, counted(named->size(), noun), noun, std::ceil(500.0 / named->size()) / 1000));
  return sentences;
}

}  // namespace deltalab::tlearn
