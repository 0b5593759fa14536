#include "families/tlearn/participants.h"

#include <cmath>
#include <utility>

namespace deltalab::tlearn {
namespace {

// A cohort's way through the experiment.
class Session {
 public:
  Session(const Project& project, ParticipantRange participants, const Monitor& monitor)
      : project_(project),
        simulator_(project.simulator),
        graph_(simulator_.graph()),
        monitor_(monitor),
        cohort_(simulator_.engine().make_cohort()) {
    for (int64_t participant = participants.first; participant < participants.end();
         ++participant) {
      const uint32_t seed = participant_seed(project.seed, participant);
      Generator& generator = generators_.emplace_back(simulator_.regime().generator, seed);
      simulator_.set_weights(*cohort_, outcomes_.size(),
                             project.starting_weights ? *project.starting_weights
                                                      : simulator_.random_weights(generator));
      outcomes_.push_back({participant, seed});
    }
  }

  std::vector<Outcome> run() && {
    train();
    for (size_t member = 0; member < outcomes_.size(); ++member) {
      Outcome& outcome = outcomes_[member];
      if (outcome.diverged) continue;
      if (!project_.lesion.is_empty())
        outcome.damage = project_.lesion.apply(
            graph_, {project_.seed, static_cast<uint64_t>(outcome.participant), Purpose::kLesion},
            outcome.weights);
      simulator_.set_weights(*cohort_, member, outcome.weights);
    }
    test();
    return std::move(outcomes_);
  }

 private:
  // A member that has stopped goes on in its lane, unheeded, with its weights set aside.
  bool has_stopped(size_t member) const {
    return outcomes_[member].diverged || !outcomes_[member].weights.empty();
  }

  void stop(size_t member, int64_t sweeps) {
    Outcome& outcome = outcomes_[member];
    outcome.sweeps = sweeps;
    if (auto weights = simulator_.weights(*cohort_, member))
      outcome.weights = std::move(*weights);
    else
      outcome.diverged = true;
    if (!outcome.curve.empty())
      outcome.curve.resize(project_.sweeps / project_.log_every, outcome.curve.back());
    ++stopped_;
  }

  void train() {
    Run run(simulator_, *cohort_, *project_.training, generators_,
            {.learn = true, .order = project_.order});
    const int64_t every = project_.log_every;
    std::vector<double> sums(outcomes_.size());
    while (run.done() < project_.sweeps && stopped_ < outcomes_.size()) {
      monitor_.throw_if_cancelled();
      run.advance(std::min(project_.sweeps - run.done(), every - run.done() % every));
      for (size_t member = 0; member < outcomes_.size(); ++member) {
        if (has_stopped(member)) continue;
        sums[member] += run.batch_error(member);
        if (!std::isfinite(sums[member])) {
          stop(member, run.diverged_at(member).value_or(run.done()));
          outcomes_[member].diverged = true;
        }
        if (has_stopped(member) || run.done() % every != 0) continue;
        const double error = std::sqrt(std::exchange(sums[member], 0) / every);
        outcomes_[member].curve.push_back(error);
        if (error < project_.stop_below) stop(member, run.done());
      }
    }
    for (size_t member = 0; member < outcomes_.size(); ++member)
      if (!has_stopped(member)) stop(member, run.done());
  }

  void test() {
    Run run(simulator_, *cohort_, *project_.test, generators_, {.record = true});
    const auto patterns = static_cast<int64_t>(project_.test->patterns.count);
    item_counts_.resize(project_.summarised_items());
    for (const uint32_t item : project_.items.of_pattern)
      if (item < item_counts_.size()) ++item_counts_[item];
    for (Outcome& outcome : outcomes_)
      outcome.item_activations.resize(item_counts_.size() * graph_.nodes());

    std::vector<float> nodes(graph_.nodes());
    while (run.done() < patterns) {
      monitor_.throw_if_cancelled();
      const size_t first = run.done();
      const size_t batch = run.advance(patterns - first);
      for (size_t member = 0; member < outcomes_.size(); ++member) {
        if (run.diverged_at(member)) outcomes_[member].diverged = true;
        for (size_t sweep = 0; sweep < batch && !outcomes_[member].diverged; ++sweep) {
          for (uint32_t node = 0; node < nodes.size(); ++node)
            nodes[node] = run.activation(sweep, simulator_.regime().copies - 1, node, member);
          score(first + sweep, nodes, outcomes_[member]);
        }
      }
    }
  }

  void score(size_t pattern, const std::vector<float>& nodes, Outcome& outcome) const {
    const float* targets = project_.test_targets(pattern);
    double squares = 0;
    double worst = kMissing;
    for (size_t column = 0; column < graph_.outputs.size(); ++column) {
      if (std::isnan(targets[column])) continue;
      const double miss = double{targets[column]} - nodes[graph_.outputs[column]];
      squares += miss * miss;
      worst = std::fmax(worst, std::abs(miss));
    }
    outcome.errors.push_back(std::isnan(worst) ? kMissing : std::sqrt(squares));
    outcome.correct.push_back(std::isnan(worst) ? kMissing : worst < project_.tolerance);
    if (const uint32_t item = project_.items.of_pattern[pattern]; item < item_counts_.size())
      for (size_t node = 0; node < nodes.size(); ++node)
        outcome.item_activations[item * nodes.size() + node] += nodes[node] / item_counts_[item];
    if (project_.writes_activations)
      outcome.activations.insert(outcome.activations.end(), nodes.begin(), nodes.end());
  }

  const Project& project_;
  const Simulator& simulator_;
  const backprop::Graph& graph_;
  const Monitor& monitor_;
  std::unique_ptr<backprop::Cohort> cohort_;
  std::vector<Generator> generators_;
  std::vector<Outcome> outcomes_;
  size_t stopped_ = 0;
  std::vector<double> item_counts_;  // test patterns
};

}  // namespace

std::vector<Outcome> run_participants(const Project& project, ParticipantRange participants,
                                      const Monitor& monitor) {
  return Session(project, participants, monitor).run();
}

}  // namespace deltalab::tlearn
