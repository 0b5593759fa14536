// Damage done to a trained network.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/parameters.h"
#include "base/random.h"
#include "network/graph.h"

namespace deltalab::tlearn {

std::vector<Parameter> lesion_parameters();

class Lesion {
 public:
  Lesion(const Parameters& parameters, const network::Graph& graph);

  // Zeroes the weights that are cut. A lesioned node loses every connection in and out.
  void apply(const network::Graph& graph, const StreamAddress& address,
             std::span<float> weights) const;
  bool is_empty() const { return nodes_.empty() && connections_.empty(); }

 private:
  std::vector<uint32_t> nodes_;
  std::vector<uint32_t> connections_;
  double share_ = 1;
};

}  // namespace deltalab::tlearn
