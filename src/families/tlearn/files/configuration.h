// The .cf file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backprop/graph.h"
#include "families/tlearn/files/tokens.h"

namespace deltalab::tlearn {

inline constexpr size_t kMostNodes = 5'000;
inline constexpr size_t kMostInputs = 100'000;
inline constexpr size_t kMostConnections = 5'000'000;
// Nodes times slots, which is the number of lines in a .wts file.
inline constexpr size_t kMostSlots = 30'000'000;

struct Configuration {
  backprop::Graph graph;
  std::vector<uint32_t> selected;     // the nodes that a probe shows; all, if the file names none
  float weight_limit = 1;             // starting weights are drawn from within plus or minus this
  SourcePosition origin;              // for messages about the network as a whole
  std::vector<std::string> warnings;  // of likely mistakes that tlearn lets pass
};

// What tlearn would read in a surprising way is added to `notes`.
Configuration parse_configuration(const SourceText& source, std::vector<std::string>& notes);

// The two sides of `4-7 from 0,1-3`.
struct LinkEnds {
  std::vector<uint32_t> nodes;  // counted from 0
  std::vector<uint32_t> slots;
};
LinkEnds take_link_ends(Tokens& tokens, const backprop::Graph& graph);

// A list of nodes, counted from 0.
std::vector<uint32_t> take_nodes(Tokens& tokens, const backprop::Graph& graph);

// Ascending numbers as a .cf file lists them, each after `prefix`: "1-3,7". A long list is cut
// short.
std::string number_list(std::span<const uint32_t> numbers, std::string_view prefix = "");

// "bias", "i1", ... or the node's number.
std::string slot_name(const backprop::Graph& graph, uint32_t slot);

}  // namespace deltalab::tlearn
