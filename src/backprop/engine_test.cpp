#include "backprop/engine.h"

#include <gmock/gmock.h>

#include <cmath>

#include "backprop/testing.h"
#include "backprop/unroll.h"
#include "core/random.h"
#include "core/simd.h"
#include "core/testing.h"

namespace deltalab::backprop {
namespace {

using testing::HasSubstr;

struct Problem {
  Graph graph;
  Learning learning;
  Patterns patterns;
  std::vector<float> weights;
  std::vector<uint32_t> order;
  std::vector<uint8_t> resets;
};

struct Outcome {
  std::vector<float> errors, activations, weights;
  bool operator==(const Outcome&) const = default;
};

// Returns the layer of each slot.
std::vector<uint32_t> add_random_layers(Graph& graph, Random& random, uint32_t most_nodes,
                                        bool logistic_outputs) {
  std::vector<uint32_t> layer_of(1 + graph.inputs);
  const uint32_t layers = 2 + random.below(3);
  for (uint32_t layer = 1; layer <= layers; ++layer) {
    const bool is_output = layer == 2 || random.below(5) == 0;
    const auto type = static_cast<NodeType>(is_output && logistic_outputs ? 0 : random.below(4));
    for (uint32_t size = 1 + random.below(most_nodes); size > 0; --size) {
      if (is_output) graph.outputs.push_back(graph.nodes());
      graph.types.push_back(type);
      layer_of.push_back(layer);
    }
  }
  return layer_of;
}

// Between two layers. Any greater number is dense.
enum Wiring { kAbsent, kRecurrent, kFixed, kIrregular };

void add_link(Graph& graph, Connection link, uint32_t wiring, Random& random, bool for_rtrl) {
  if (wiring == kAbsent || (wiring == kIrregular && random.below(2) == 0)) return;
  link.recurrent = wiring == kRecurrent && graph.is_node(link.from) && !for_rtrl;
  link.fixed = wiring == kFixed || (wiring == kIrregular && random.below(4) == 0);
  if (wiring == kIrregular) link.group = random.below(4) == 0 ? 1 + random.below(3) : 0;
  link.limited = wiring == kIrregular && random.below(4) == 0;
  graph.connections.push_back(link);
}

// Layers wired to each other at random, wholly or in part, with every kind of node and link.
Graph random_graph(Random& random, bool for_rtrl, bool logistic_outputs) {
  Graph graph{.inputs = 1 + random.below(5)};
  const auto layer_of = add_random_layers(graph, random, for_rtrl ? 3 : 22, logistic_outputs);
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> wirings;
  for (uint32_t to = 0; to < graph.nodes(); ++to) {
    for (uint32_t from = 0; from < graph.slots(); ++from) {
      const std::pair ends{layer_of[from], layer_of[graph.slot_of(to)]};
      const bool forward = ends.first < ends.second;
      const uint32_t drawn = random.below(forward ? 12 : 8);
      wirings.try_emplace(ends, forward || drawn < 5 ? drawn : 0);
      add_link(graph, {.to = to, .from = from, .least = -0.05F, .most = 0.1F}, wirings[ends],
               random, for_rtrl);
    }
  }
  return graph;
}

void add_random_work(Problem& problem, Random& random) {
  constexpr size_t kPatterns = 5;
  constexpr size_t kSweeps = 24;
  problem.patterns.count = kPatterns;
  for (size_t i = 0; i < kPatterns * problem.graph.inputs; ++i)
    problem.patterns.inputs.push_back(random.uniform());
  for (size_t i = 0; i < kPatterns * problem.graph.outputs.size(); ++i)
    problem.patterns.targets.push_back(random.below(6) == 0 ? kDontCare : random.uniform());
  for (size_t i = 0; i < problem.graph.connections.size(); ++i)
    problem.weights.push_back((random.uniform() - 0.5) * 0.3);
  for (size_t sweep = 0; sweep < kSweeps; ++sweep) {
    problem.order.push_back(random.below(kPatterns));
    problem.resets.push_back(random.below(7) == 0);
  }
}

Problem random_problem(uint64_t seed, bool rtrl) {
  Random random({.seed = seed});
  Problem problem{.learning = {.rate = 0.01F,
                               .momentum = 0.5F,
                               .update_every = random.below(3) == 0 ? 5 : 1,
                               .cross_entropy = !rtrl && random.below(3) == 0,
                               .reports_cross_entropy = random.below(4) == 0,
                               .teacher_forcing = random.below(3) == 0,
                               .rtrl = rtrl}};
  problem.graph = random_graph(random, rtrl, problem.learning.reports_cross_entropy);
  add_random_work(problem, random);
  return problem;
}

// Trains one member in runs of `run_length` sweeps, with a test between runs. The others idle.
Outcome train(const Engine& engine, const Problem& problem, size_t run_length, size_t member = 0) {
  const size_t size = engine.cohort_size();
  const size_t sweeps = problem.order.size();
  const size_t nodes = problem.graph.nodes();
  std::vector<uint32_t> order(sweeps * size);
  for (size_t sweep = 0; sweep < sweeps; ++sweep)
    order[sweep * size + member] = problem.order[sweep];
  std::vector<float> errors(order.size());
  std::vector<float> activations(order.size() * nodes);
  std::vector<float> test_errors(size);
  const auto cohort = engine.make_cohort();
  cohort->set_weights(member, problem.weights);
  for (size_t done = 0; done < sweeps; done += run_length) {
    cohort->run({&problem.patterns, std::min(run_length, sweeps - done), true, &order[done * size],
                 &problem.resets[done], &errors[done * size], &activations[done * size * nodes]});
    cohort->run({&problem.patterns, 1, false, order.data(), nullptr, test_errors.data()});
  }
  Outcome outcome{.weights = cohort->weights(member)};
  for (size_t at = member; at < errors.size(); at += size) outcome.errors.push_back(errors[at]);
  for (size_t at = member; at < activations.size(); at += size)
    outcome.activations.push_back(activations[at]);
  return outcome;
}

float largest_gap(const std::vector<float>& a, const std::vector<float>& b) {
  float gap = 0;
  for (size_t i = 0; i < a.size(); ++i)
    if (const float own = std::abs(a[i] - b.at(i)) / (1 + std::abs(b[i])); !(own <= gap))
      gap = std::isnan(own) ? INFINITY : own;
  return gap;
}

void expect_like_twin(const Engine& engine, const Problem& problem) {
  const Outcome twin = train(*compile_twin(problem.graph, problem.learning), problem, 100);
  on_every_target([&] {
    const Outcome fast = train(engine, problem, 100);
    EXPECT_LT(largest_gap(fast.errors, twin.errors), 2e-5);
    EXPECT_LT(largest_gap(fast.activations, twin.activations), 2e-5);
    EXPECT_LT(largest_gap(fast.weights, twin.weights), 2e-6);
  });
}

TEST(Engine, KernelsMatchTheTwinOnAnyWiring) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed, false);
    expect_like_twin(*compile_lanes(problem.graph, problem.learning, {}), problem);
    expect_like_twin(*compile_blocks(problem.graph, problem.learning, {}), problem);
  }
}

TEST(Engine, GivesTheSameBitsAtEveryVectorWidth) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Problem problem = random_problem(seed, false);
    for (const auto compile_kernel : {compile_lanes, compile_blocks})
      expect_one_result_for_each_class([&] {
        return train(*compile_kernel(problem.graph, problem.learning, {}), problem, 100);
      });
  }
}

TEST(Engine, RtrlMatchesTheTwin) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed, true);
    expect_like_twin(*compile(problem.graph, problem.learning, {}), problem);
  }
}

TEST(Engine, UnrolledNetworksMatchTheTwinAndKeepTheirCopiesEqual) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    const Problem folded = random_problem(seed, false);
    Problem problem = folded;
    problem.graph = unrolled(folded.graph, 2);
    problem.patterns = unrolled(folded.patterns, folded.graph, 2);
    problem.weights.insert(problem.weights.end(), folded.weights.begin(), folded.weights.end());
    const auto engine = compile_blocks(problem.graph, problem.learning, {});
    expect_like_twin(*engine, problem);
    const std::vector<float> weights = train(*engine, problem, 100).weights;
    EXPECT_TRUE(std::equal(weights.begin() + weights.size() / 2, weights.end(), weights.begin()));
  }
}

TEST(Engine, BitsDependNeitherOnTheLaneNorOnHowSweepsAreCut) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Problem problem = random_problem(seed, false);
    const auto lanes = compile_lanes(problem.graph, problem.learning, {});
    const auto blocks = compile_blocks(problem.graph, problem.learning, {});
    EXPECT_TRUE(train(*lanes, problem, 100) == train(*lanes, problem, 7, 13)) << seed;
    EXPECT_TRUE(train(*blocks, problem, 100) == train(*blocks, problem, 7)) << seed;
  }
}

TEST(Engine, TheTwinDescendsTheGradientOfTheError) {
  Random random({.seed = 1});
  Problem problem{.graph = layered_graph({3, 4, 2, 3}), .learning = {.rate = 1}};
  add_random_work(problem, random);
  problem.order.resize(1);
  const auto twin = compile_twin(problem.graph, problem.learning);
  const std::vector<float> after = train(*twin, problem, 1).weights;
  for (size_t c = 0; c < after.size(); ++c) {
    const auto error_at = [&](float shift) {
      Problem shifted = problem;
      shifted.weights[c] += shift;
      return train(*twin, shifted, 1).errors[0] / 2;
    };
    EXPECT_NEAR(after[c] - problem.weights[c], (error_at(-0.01F) - error_at(0.01F)) / 0.02, 1e-5);
  }
}

TEST(Engine, AnInfiniteWeightShowsInTheErrorDespiteTheClip) {
  Random random({.seed = 1});
  Problem problem{.graph = layered_graph({3, 4, 2})};
  add_random_work(problem, random);
  problem.weights[0] = INFINITY;
  on_every_target([&] {
    EXPECT_TRUE(std::isnan(train(*compile_lanes(problem.graph, {}, {}), problem, 9).errors[0]));
    EXPECT_TRUE(std::isnan(train(*compile_blocks(problem.graph, {}, {}), problem, 9).errors[0]));
  });
}

TEST(Engine, TheShapeAlonePicksTheKernel) {
  EXPECT_EQ(compile(layered_graph({4, 3, 4}), {}, {})->cohort_size(), kLanes);
  EXPECT_EQ(compile(layered_graph({29, 150, 29}), {}, {})->cohort_size(), 1);
  EXPECT_THAT(input_error_of([] { compile(layered_graph({200, 100}), {.rtrl = true}, {"a.cf"}); }),
              HasSubstr("a.cf: RTRL takes at most 12,000 connections"));
}

}  // namespace
}  // namespace deltalab::backprop
