// The data of the kernel for large networks. Consecutive nodes that can be computed at once form a
// layer, and all the weights into a layer form one block, with a row for each source and a column
// for each node. A net input is then a sum of rows, which the vector width cannot reorder.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "backprop/engine.h"
#include "core/simd.h"

namespace deltalab::backprop {

// Values are kept as the bias and the inputs, then each layer, each padded to whole groups; then
// all of that again, as the previous sweep left it.
struct BlockPlan {
  struct Row {
    uint32_t value;   // where the source's activation is kept
    uint32_t blamed;  // the place that receives the row's error, or 0 for none
    // The whole groups of columns that hold all its connections. Only these are stored.
    uint32_t begin, end;
    uint32_t weights;  // the index of the weight in column `begin`
  };

  enum class Update {
    kNever,  // every weight is fixed, or no error can reach the layer
    // Every weight is there and learns freely after every sweep. The update is put off until the
    // next forward pass, so that the block goes through the cache once a sweep.
    kFused,
    kMasked,  // gradients are summed in memory, and `learns` picks those that count
  };

  struct Layer {
    uint32_t first_node, nodes;
    uint32_t value;  // of its first node
    NodeType type;
    int32_t first_output;  // its first node's column among the targets, or kNotOutput
    bool receives_error = false;
    Update update = Update::kNever;
    std::vector<Row> rows;

    uint32_t width() const { return padded(nodes); }
    bool is_output() const { return first_output != kNotOutput; }
  };

  struct Limit {
    uint32_t weight;
    float least, most;
  };

  Learning learning;
  uint32_t inputs = 0, outputs = 0, nodes = 0;
  uint32_t values = 0;  // in one sweep; the previous sweep's follow
  uint32_t weights = 0;
  bool has_lagged_links = false;
  std::vector<Layer> layers;
  std::vector<uint32_t> weight_of;  // each connection
  AlignedFloats learns;             // 1 or 0 for each weight; empty unless a layer is kMasked
  std::vector<std::vector<uint32_t>> groups;  // of weights
  std::vector<Limit> limits;
};

struct BlockState {
  AlignedFloats weights, steps, gradients;
  std::array<AlignedFloats, 2> values;  // [whether learning]
  // These are laid out as the values are.
  AlignedFloats earlier;  // the values that the postponed update needs
  AlignedFloats forced;   // with targets in place of outputs
  AlignedFloats targets;  // kDontCare but at outputs
  AlignedFloats nets, blame;
  AlignedFloats deltas;  // times the learning rate
  int64_t sweeps_since_update = 0;
};

void run_blocks(const BlockPlan& plan, BlockState& state, const Sweeps& sweeps);

}  // namespace deltalab::backprop
