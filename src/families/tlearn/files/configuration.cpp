#include "families/tlearn/files/configuration.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/text.h"

namespace deltalab::tlearn {
namespace {

using backprop::Connection;
using backprop::NodeType;

// Over all lines, so that a file that repeats itself cannot take for ever.
constexpr size_t kMostPairsVisited = 100'000'000;

class ConfigurationParser {
 public:
  ConfigurationParser(const SourceText& source, std::vector<std::string>& notes)
      : tokens_(source), notes_(notes), result_{.origin = {source.name}}, graph_(result_.graph) {}

  Configuration parse() && {
    tokens_.expect("NODES:", "at the start of a .cf file");
    parse_sizes();
    parse_output_nodes();
    tokens_.expect("CONNECTIONS:", "after the output nodes");
    if (tokens_.accept("groups")) {
      tokens_.expect("=", "after 'groups'");
      groups_ = tokens_.take_integer("groups", 0, kMostConnections);
    }
    index_.resize(size_t{graph_.nodes()} * graph_.slots());
    while (!tokens_.at_end() && !tokens_.accept("special:") && !at_special_key()) {
      if (tokens_.accept("group"))
        parse_group_rule();
      else
        parse_link();
    }
    if (graph_.connections.empty())
      reject(tokens_.position(), "no connections are given; a line reads like '1-3 from i1-i4'");
    result_.selected.resize(graph_.nodes());
    std::iota(result_.selected.begin(), result_.selected.end(), 0);
    while (!tokens_.at_end()) parse_special();
    settle_rangeless_copies();
    std::stable_sort(graph_.connections.begin(), graph_.connections.end(),
                     [](const Connection& a, const Connection& b) {
                       return std::pair(a.to, a.from) < std::pair(b.to, b.from);
                     });
    return std::move(result_);
  }

 private:
  void parse_sizes() {
    std::optional<int64_t> nodes;
    std::optional<int64_t> inputs;
    std::optional<int64_t> outputs;
    const auto take_size = [&](std::string_view key, std::optional<int64_t>& size, int64_t least,
                               int64_t most) {
      if (size || !tokens_.accept(key)) return false;
      tokens_.expect("=", fmt::format("after '{}'", key));
      size = tokens_.take_integer(key, least, most);
      return true;
    };
    while (take_size("nodes", nodes, 1, kMostNodes) ||
           take_size("inputs", inputs, 0, kMostInputs) ||
           take_size("outputs", outputs, 1, kMostNodes)) {
    }
    for (const auto& [key, size] :
         {std::pair("nodes", nodes), {"inputs", inputs}, {"outputs", outputs}})
      if (!size)
        reject(tokens_.position(), "expected '{} = NUMBER', but found {}", key,
               tokens_.peek().shown());
    graph_.inputs = inputs.value_or(0);
    graph_.types.resize(nodes.value_or(0), NodeType::kLogistic);
    outputs_ = outputs.value_or(0);
    if (size_t{graph_.nodes()} * graph_.slots() > kMostSlots)
      reject(tokens_.position(), "nodes times (1 + inputs + nodes) may be at most {}", kMostSlots);
  }

  void parse_output_nodes() {
    const SourcePosition where = tokens_.position();
    if (!tokens_.accept("output") || !(tokens_.accept("node") || tokens_.accept("nodes")) ||
        !(tokens_.accept("is") || tokens_.accept("are")))
      reject(where, "expected a line such as 'output nodes are 4-7', but found {}",
             tokens_.peek().shown());
    graph_.outputs = take_nodes(tokens_, graph_);
    if (graph_.outputs.size() != outputs_)
      reject(where, "this names {}, but the file says outputs = {}",
             counted(graph_.outputs.size(), "output node"), outputs_);
  }

  // No link starts with a letter, but for the mistake of making an input a receiver.
  bool at_special_key() const {
    const std::string_view word = tokens_.peek().text;
    return word.size() > 2 && word != "group" && word[1] >= 'a' && word[1] <= 'z';
  }

  // Once a line, and not without end.
  void warn(const SourcePosition& where, const std::string& message) {
    constexpr size_t kMostWarnings = 10;
    if (std::exchange(warned_line_, where.line) != where.line &&
        result_.warnings.size() < kMostWarnings)
      result_.warnings.push_back(located(where, message));
  }

  void visit(size_t pairs, const SourcePosition& where) {
    pairs_visited_ += pairs;
    if (pairs_visited_ > kMostPairsVisited)
      reject(where, "the lines up to here name more than {}, counting repeats",
             counted(kMostPairsVisited, "connection"));
  }

  void parse_range(Connection& traits) {
    const SourcePosition where = tokens_.position();
    if (!parse_number(tokens_.peek().text))
      reject(where,
             "expected 'fixed', 'group N', 'recurrent' or a range such as '-1 & 1' after "
             "'=', but found {}",
             tokens_.peek().shown());
    traits.least = tokens_.take_real("the lower limit");
    tokens_.expect("&", "between the limits of a weight");
    traits.most = tokens_.take_real("the upper limit");
    if (traits.least > traits.most)
      reject(where, "the lower limit {} is above the upper limit {}", traits.least, traits.most);
    traits.limited = has_range_ = true;
  }

  // What follows a link's '='. Returns whether the link is one-to-one.
  bool parse_traits(Connection& traits) {
    const std::string_view first = tokens_.peek().text;
    if (tokens_.accept("group")) {
      const SourcePosition where = tokens_.position();
      traits.group = tokens_.take_integer("a group's number", 0, kMostConnections);
      if (traits.group > groups_)
        warn(where, fmt::format("there is no group {}: the file says groups = {}. As in tlearn, "
                                "these weights are not tied",
                                std::exchange(traits.group, 0), groups_));
    } else if (first != "fixed" && first != "recurrent") {
      parse_range(traits);
    }
    for (bool one_to_one = false;;) {
      if (tokens_.accept("fixed"))
        traits.fixed = true;
      else if (tokens_.accept("recurrent"))
        traits.recurrent = true;
      else if (tokens_.accept("one-to-one"))
        one_to_one = traits.fixed = true;
      else
        return one_to_one;
    }
  }

  void parse_link() {
    const SourcePosition where = tokens_.position();
    const LinkEnds ends = take_link_ends(tokens_, graph_);
    Connection traits;
    const bool one_to_one = tokens_.accept("=") && parse_traits(traits);
    if (const std::string_view word = tokens_.peek().text;
        word == "fixed" || word == "one-to-one" || word == "recurrent")
      reject(tokens_.position(),
             "'{}' must follow '=', as in '3 from 1-2 = fixed' or '7-9 from 1-3 = 1 & 1 fixed "
             "one-to-one'",
             word);
    if (traits.recurrent && !graph_.is_node(ends.slots.front()))
      reject(where, "a recurrent link must come from nodes, not from the bias or an input");
    if (one_to_one) {
      connect_one_to_one(ends, traits, where);
      return;
    }
    visit(ends.nodes.size() * ends.slots.size(), where);
    for (const uint32_t node : ends.nodes)
      for (const uint32_t slot : ends.slots) connect(node, slot, traits, where);
  }

  void connect_one_to_one(const LinkEnds& ends, const Connection& traits,
                          const SourcePosition& where) {
    const uint32_t first = ends.slots.front();
    const uint32_t last = first + ends.nodes.size() - 1;
    if (last >= graph_.slots())
      reject(where, "one-to-one needs a source for each of {}, but the network has too few from {}",
             counted(ends.nodes.size(), "node"), slot_name(graph_, first));
    if (ends.slots.size() != ends.nodes.size() || ends.slots.back() != last)
      notes_.push_back(
          located(where, fmt::format("one-to-one takes consecutive sources, as in tlearn: {} to {}",
                                     slot_name(graph_, first), slot_name(graph_, last))));
    visit(ends.nodes.size(), where);
    for (size_t k = 0; k < ends.nodes.size(); ++k) {
      const size_t index = connect(ends.nodes[k], first + k, traits, where);
      if (!traits.limited) rangeless_copies_.emplace_back(index, where.line);
    }
  }

  static void add_traits(Connection& link, const Connection& traits) {
    link.fixed |= traits.fixed;
    link.recurrent |= traits.recurrent;
    if (traits.group != 0) link.group = traits.group;
    if (!traits.limited) return;
    link.limited = true;
    link.least = traits.least;
    link.most = traits.most;
  }

  size_t connect(uint32_t node, uint32_t slot, const Connection& traits,
                 const SourcePosition& where) {
    uint32_t& number = index_[size_t{node} * graph_.slots() + slot];
    if (number == 0) {
      if (graph_.connections.size() == kMostConnections)
        reject(where, "a network may have at most {}", counted(kMostConnections, "connection"));
      graph_.connections.push_back({node, slot});
      number = graph_.connections.size();
    }
    Connection& link = graph_.connections[number - 1];
    if (link.group != 0 && traits.group != 0 && link.group != traits.group)
      warn(where, fmt::format("the connection to {} from {} is already in group {}. As in tlearn, "
                              "it moves to the group named last",
                              node + 1, slot_name(graph_, slot), link.group));
    add_traits(link, traits);
    return number - 1;
  }

  void parse_group_rule() {
    const SourcePosition where = tokens_.position();
    const std::vector<uint32_t> groups = take_list(tokens_, {"group", 1, groups_});
    tokens_.expect("=", "after the groups' numbers");
    Connection traits;
    if (tokens_.peek().text != "fixed") parse_range(traits);
    traits.fixed = tokens_.accept("fixed");
    visit(graph_.connections.size() + groups.size(), where);
    for (Connection& link : graph_.connections)
      if (std::binary_search(groups.begin(), groups.end(), link.group)) add_traits(link, traits);
  }

  void parse_special() {
    // The first four are in the order of NodeType.
    const std::vector<std::string> keys{"logistic", "bipolar",      "linear", "binary",
                                        "selected", "weight_limit", "layer",  "slab"};
    const SourcePosition where = tokens_.position();
    const Token key = tokens_.take();
    if (key.text == "delayed")
      reject(where, "delayed nodes are not supported; mark their links '= recurrent'");
    const size_t index = std::find(keys.begin(), keys.end(), key.text) - keys.begin();
    if (index == keys.size()) {
      const std::string hint = did_you_mean(key.text, keys, 1);
      const std::string fault =
          fmt::format("unknown key {}{}", key.shown(),
                      hint.empty() ? "; SPECIAL: takes " + listed(keys) : hint);
      if (!tokens_.accept("=") || tokens_.take().text.empty()) reject(where, "{}", fault);
      warn(where, "as in tlearn, this line is ignored: " + fault);
      return;
    }
    tokens_.expect("=", "after " + key.shown());
    if (key.text == "weight_limit") {
      result_.weight_limit = tokens_.take_real("weight_limit");
      return;
    }
    // tlearn takes a 0 here, which names no node.
    std::vector<uint32_t> nodes = take_list(tokens_, {"node", 0, graph_.nodes()});
    std::erase(nodes, 0);
    for (uint32_t& node : nodes) --node;
    visit(nodes.size(), where);
    if (key.text == "selected") result_.selected = nodes;
    if (index <= static_cast<size_t>(NodeType::kBinary))
      for (const uint32_t node : nodes) graph_.types[node] = static_cast<NodeType>(index);
  }

  // In tlearn their range is 0 to 0, which takes effect once any line gives a range.
  void settle_rangeless_copies() {
    int noted_line = 0;
    for (const auto& [index, line] : rangeless_copies_) {
      Connection& link = graph_.connections[index];
      if (link.limited) continue;
      link.limited = has_range_;
      if (std::exchange(noted_line, line) != line)
        notes_.push_back(located({result_.origin.file, line},
                                 fmt::format("these one-to-one weights have no range, so as in "
                                             "tlearn they stay {}; to copy, write "
                                             "'= 1 & 1 fixed one-to-one'",
                                             has_range_ ? "at 0" : "random")));
    }
  }

  Tokens tokens_;
  std::vector<std::string>& notes_;
  Configuration result_;
  backprop::Graph& graph_;
  size_t outputs_ = 0;
  uint32_t groups_ = kMostConnections;
  std::vector<uint32_t> index_;  // [node][slot]: 1 + the connection's index, or 0
  std::vector<std::pair<size_t, int>> rangeless_copies_;  // connection and line
  bool has_range_ = false;
  int warned_line_ = 0;
  size_t pairs_visited_ = 0;
};

}  // namespace

Configuration parse_configuration(const SourceText& source, std::vector<std::string>& notes) {
  return ConfigurationParser(source, notes).parse();
}

std::vector<uint32_t> take_nodes(Tokens& tokens, const backprop::Graph& graph) {
  std::vector<uint32_t> nodes = take_list(tokens, {"node", 1, graph.nodes()});
  for (uint32_t& node : nodes) --node;
  return nodes;
}

LinkEnds take_link_ends(Tokens& tokens, const backprop::Graph& graph) {
  LinkEnds ends{.nodes = take_nodes(tokens, graph)};
  tokens.expect("from", "after the receiving nodes");
  ends.slots = take_list(tokens, {"node", 0, graph.nodes(), graph.inputs});
  return ends;
}

std::string number_list(std::span<const uint32_t> numbers, std::string_view prefix) {
  constexpr size_t kLongest = 24;
  std::string list;
  for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    if (list.size() > kLongest) return list + ",...";
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    list += fmt::format("{}{}{}", first > 0 ? "," : "", prefix, numbers[first]);
    if (last > first) list += fmt::format("-{}{}", prefix, numbers[last]);
  }
  return list;
}

std::string slot_name(const backprop::Graph& graph, uint32_t slot) {
  if (slot == 0) return "bias";
  return graph.is_node(slot) ? std::to_string(graph.node_at(slot) + 1) : fmt::format("i{}", slot);
}

}  // namespace deltalab::tlearn
