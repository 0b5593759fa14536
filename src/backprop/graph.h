// The wiring of a network, as a tlearn .cf file describes it. There are no layers: nodes are
// computed once a sweep, in ascending order, and any node may feed any other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace deltalab::backprop {

enum class NodeType : uint8_t { kLogistic, kBipolar, kLinear, kBinary };

// Every net input but a linear node's is held within plus or minus this.
inline constexpr float kNetInputLimit = 10;

// A source is named by its slot: 0 is the bias, then come the inputs, then the nodes.
struct Connection {
  uint32_t to = 0;     // a node, counted from 0
  uint32_t from = 0;   // a slot
  uint32_t group = 0;  // members are set to their mean after each update; 0 is no group
  bool fixed = false;
  bool recurrent = false;  // carries the previous sweep's value even from a lower node
  bool limited = false;    // clipped to [least, most] after each update
  float least = 0;
  float most = 0;
};

struct Graph {
  uint32_t inputs = 0;
  std::vector<NodeType> types;    // of each node
  std::vector<uint32_t> outputs;  // nodes, ascending
  // By ascending receiver, and no pair twice. Weights are always listed in this order.
  std::vector<Connection> connections;

  uint32_t nodes() const { return types.size(); }
  uint32_t slots() const { return 1 + inputs + nodes(); }
  uint32_t slot_of(uint32_t node) const { return 1 + inputs + node; }
  bool is_node(uint32_t slot) const { return slot > inputs; }
  uint32_t node_at(uint32_t slot) const { return slot - 1 - inputs; }

  // Whether the receiver reads what the source held at the end of the previous sweep.
  bool is_lagged(const Connection& link) const {
    return link.recurrent || link.from >= slot_of(link.to);
  }
  // Whether any connection is lagged.
  bool has_memory() const;
  // Whether error flows back along it. As in tlearn, `recurrent` does not stop it.
  bool passes_error(const Connection& link) const {
    return is_node(link.from) && link.from < slot_of(link.to);
  }

  // For each node, its place in `outputs`, or kNotOutput.
  std::vector<int32_t> output_columns() const;
  // Node n receives connections starts[n] up to starts[n + 1].
  std::vector<uint32_t> connection_starts() const;
  // The members of each group that has any, as indices of connections.
  std::vector<std::vector<uint32_t>> groups() const;
};

inline constexpr int32_t kNotOutput = -1;

// Logistic layers of these sizes, the first being the inputs, each fully connected to the next,
// with biases.
Graph layered_graph(const std::vector<uint32_t>& sizes);

}  // namespace deltalab::backprop
