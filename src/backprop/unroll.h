// Backpropagation through time, as xtlearn does it: the network is copied once for each of the last
// few patterns, oldest first, and `recurrent` links run from one copy to the next. What results is
// an ordinary network with tied weights, so the kernels need know nothing of it.
#pragma once

#include <cstdint>

#include "backprop/engine.h"

namespace deltalab::backprop {

// Nodes, outputs and connections are those of each copy in turn, so the first copy's keep their
// indices. Inputs are too, followed by one for each node that is always 0, for the first copy's
// recurrent links.
Graph unrolled(const Graph& graph, uint32_t copies);

// Tied weights move by the mean of their steps, and the copies of a weight by the sum.
Learning unrolled(Learning learning, uint32_t copies);

// Each pattern with those before it. Before the first, inputs and targets are 0.
Patterns unrolled(const Patterns& patterns, const Graph& graph, uint32_t copies);

}  // namespace deltalab::backprop
