#include "families/tlearn/responses.h"

#include <cmath>

namespace deltalab::tlearn {
namespace {

class Examiner {
 public:
  Examiner(const backprop::Graph& graph, const TestSet& test, Kept kept)
      : graph_(graph),
        test_(test),
        kept_(kept),
        item_counts_(kept == Kept::kScores ? 0 : test.summarised_items()),
        outputs_(graph.outputs.size()),
        is_read_as_symbol_(graph.outputs.size()) {
    for (const uint32_t item : test.items.of_pattern)
      if (item < item_counts_.size()) ++item_counts_[item];
  }

  Responses blank() const {
    return {.item_activations = std::vector<double>(item_counts_.size() * graph_.nodes())};
  }

  void add(size_t pattern, const std::vector<float>& nodes, Responses& responses) {
    for (size_t column = 0; column < outputs_.size(); ++column)
      outputs_[column] = nodes[graph_.outputs[column]];
    bool is_right = read_symbols(pattern, responses.symbols);
    const std::span<const float> targets = test_.as_read->targets_of(pattern);
    double squares = 0;
    bool has_target = false;
    for (size_t column = 0; column < outputs_.size(); ++column) {
      if (std::isnan(targets[column])) continue;
      const double miss = double{targets[column]} - outputs_[column];
      squares += miss * miss;
      has_target = true;
      is_right = is_right && (is_read_as_symbol_[column] != 0 || std::abs(miss) < test_.tolerance);
    }
    responses.errors.push_back(has_target ? std::sqrt(squares) : kMissing);
    responses.correct.push_back(has_target ? is_right : kMissing);
    if (const uint32_t item = test_.items.of_pattern[pattern]; item < item_counts_.size())
      for (size_t node = 0; node < nodes.size(); ++node)
        responses.item_activations[item * nodes.size() + node] += nodes[node] / item_counts_[item];
    if (kept_ == Kept::kAllActivations)
      responses.activations.insert(responses.activations.end(), nodes.begin(), nodes.end());
  }

 private:
  // Returns whether each is its target's, where that is a symbol.
  bool read_symbols(size_t pattern, std::vector<int32_t>& symbols) {
    const std::span<const int32_t> wanted = test_.symbols_at(test_.target_symbols, pattern);
    bool are_right = true;
    for (size_t index = 0; index < wanted.size(); ++index) {
      const Slot& slot = test_.code.slots[index];
      symbols.push_back(slot.nearest(outputs_.data()));
      const bool is_judged = wanted[index] != kNoSymbol;
      are_right = are_right && (!is_judged || symbols.back() == wanted[index]);
      for (const uint32_t column : slot.units)
        is_read_as_symbol_[column] = is_judged && !test_.is_tolerance_given;
    }
    return are_right;
  }

  const backprop::Graph& graph_;
  const TestSet& test_;
  Kept kept_;
  std::vector<double> item_counts_;  // of test patterns
  std::vector<float> outputs_;
  std::vector<uint8_t> is_read_as_symbol_;
};

}  // namespace

std::vector<Responses> take_test(const Simulator& simulator, const TestSet& test,
                                 std::span<const std::vector<float>> networks, Kept kept,
                                 const Monitor& monitor) {
  if (networks.empty()) return {};
  const auto cohort = simulator.engine().make_cohort();
  for (size_t member = 0; member < networks.size(); ++member)
    simulator.set_weights(*cohort, member, networks[member]);
  Generator unused(GeneratorKind::kWindows, 0);
  Run run(simulator, *cohort, *test.prepared, {&unused, 1}, {.record = true});
  Examiner examiner(simulator.graph(), test, kept);
  std::vector<Responses> all(networks.size(), examiner.blank());

  std::vector<float> nodes(simulator.graph().nodes());
  for (size_t first = 0; first < test.size(); first = run.done()) {
    monitor.throw_if_cancelled();
    const size_t batch = run.advance(test.size() - first);
    for (size_t member = 0; member < all.size(); ++member) {
      if (run.diverged_at(member)) all[member].diverged = true;
      for (size_t sweep = 0; sweep < batch && !all[member].diverged; ++sweep) {
        // With BPTT, the newest copy has the present pattern.
        for (uint32_t node = 0; node < nodes.size(); ++node)
          nodes[node] = run.activation(sweep, simulator.regime().copies - 1, node, member);
        examiner.add(first + sweep, nodes, all[member]);
      }
    }
  }
  return all;
}

std::vector<Score> scores_of(const Responses& responses, const Items& groups) {
  std::vector<Score> scores(std::max<size_t>(groups.labels.size(), 1));
  if (responses.diverged) return scores;
  std::vector<Moments> squares(scores.size());
  std::vector<Moments> correct(scores.size());
  for (size_t pattern = 0; pattern < responses.errors.size(); ++pattern) {
    const size_t group = groups.labels.empty() ? 0 : groups.of_pattern[pattern];
    squares[group].add(responses.errors[pattern] * responses.errors[pattern]);
    correct[group].add(responses.correct[pattern]);
  }
  for (size_t group = 0; group < scores.size(); ++group) {
    const double count = correct[group].count;
    const double right = std::round(correct[group].sum());
    if (count > 0)
      scores[group] = {std::sqrt(squares[group].mean()), right / count, right == count ? 1.0 : 0.0};
  }
  return scores;
}

}  // namespace deltalab::tlearn
