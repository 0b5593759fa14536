// Damage done to a trained network.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backprop/graph.h"
#include "core/parameters.h"
#include "core/random.h"

namespace deltalab::tlearn {

std::vector<Parameter> lesion_parameters();

// What one participant lost, in ascending order.
struct Damage {
  std::vector<uint32_t> nodes;
  std::vector<uint32_t> connections;  // those of lesion.connections

  bool operator==(const Damage&) const = default;
};

// The connections that are gone: those named, and all in and out of the nodes. They ascend.
std::vector<uint32_t> cut_connections(const backprop::Graph& graph, const Damage& damage);

class Lesion {
 public:
  Lesion(const Parameters& parameters, const backprop::Graph& graph);

  // Chooses among what `so_far` has spared, adds that to it, and zeroes the weights that are cut.
  // Returns what is new.
  Damage apply(const backprop::Graph& graph, Random& random, Damage& so_far,
               std::span<float> weights) const;
  bool is_empty() const { return nodes_.empty() && connections_.empty(); }
  // Whether it names something, and a share of that comes to at least one node or connection.
  bool cuts_anything() const { return lost(nodes_) + lost(connections_) > 0; }
  // Whether participants lose different parts.
  bool is_random() const;
  // Whether few enough connections are cut to list them for every participant.
  bool lists_connections() const;

  // What each network loses, as a sentence.
  std::string finding() const;
  // Of a share that rounds to nothing.
  std::vector<std::string> warnings() const;

 private:
  size_t lost(const std::vector<uint32_t>& named) const;

  std::vector<uint32_t> nodes_;
  std::vector<uint32_t> connections_;
  double share_ = 1;
};

}  // namespace deltalab::tlearn
