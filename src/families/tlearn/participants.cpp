#include "families/tlearn/participants.h"

#include <cmath>
#include <optional>
#include <utility>

#include "core/lists.h"

namespace deltalab::tlearn {
namespace {

struct Member {
  Learner* learner;
  Outcome* outcome;
  bool is_example = false;
};

void lose(const Member& member) {
  member.outcome->diverged = true;
  member.learner->weights.clear();
}

// One phase's training of participants that have the same connections.
class Training {
 public:
  Training(const Phase& phase, const Simulator& simulator, std::span<const Member> members,
           const Monitor& monitor)
      : phase_(phase),
        simulator_(simulator),
        members_(members),
        monitor_(monitor),
        cohort_(simulator.engine().make_cohort()),
        generators_(
            mapped(members, [](const Member& member) { return member.learner->generator; })),
        run_(simulator, *cohort_, *phase.training, generators_,
             {.learn = true, .order = phase.order}),
        sums_(members.size()),
        has_stopped_(members.size()) {
    for (size_t index = 0; index < members.size(); ++index)
      simulator.set_weights(*cohort_, index, members[index].learner->weights);
  }

  void run() {
    for (const int64_t sweep : phase_.test_sweeps) {
      train_until(sweep);
      test(sweep);
    }
    train_until(phase_.sweeps);
    for (size_t index = 0; index < members_.size(); ++index)
      if (!has_stopped_[index]) stop(index, run_.done());
  }

 private:
  // A member that has stopped goes on in its lane, unheeded, with its weights set aside.
  void stop(size_t index, int64_t sweeps) {
    const Member& member = members_[index];
    member.outcome->sweeps = sweeps;
    member.learner->generator = generators_[index];
    if (auto weights = simulator_.weights(*cohort_, index))
      member.learner->weights = std::move(*weights);
    else
      lose(member);
    std::vector<double>& curve = member.outcome->curve;
    if (!curve.empty()) curve.resize(phase_.sweeps / phase_.log_every, curve.back());
    has_stopped_[index] = true;
  }

  void train_until(int64_t end) {
    const int64_t every = phase_.log_every;
    while (run_.done() < end && is_among(has_stopped_, false)) {
      monitor_.throw_if_cancelled();
      run_.advance(std::min(end - run_.done(), every - run_.done() % every));
      for (size_t index = 0; index < members_.size(); ++index)
        if (!has_stopped_[index]) log(index);
    }
  }

  void log(size_t index) {
    sums_[index] += run_.batch_error(index);
    if (!std::isfinite(sums_[index])) {
      stop(index, run_.diverged_at(index).value_or(run_.done()));
      lose(members_[index]);
    } else if (run_.done() % phase_.log_every == 0) {
      const double error = std::sqrt(std::exchange(sums_[index], 0) / phase_.log_every);
      members_[index].outcome->curve.push_back(error);
      if (error < phase_.stop_below) stop(index, run_.done());
    }
  }

  void test(int64_t sweep) {
    std::vector<std::vector<float>> networks;
    networks.reserve(members_.size());
    for (size_t index = 0; index < members_.size(); ++index)
      networks.push_back(has_stopped_[index]
                             ? members_[index].learner->weights
                             : simulator_.weights(*cohort_, index).value_or(std::vector<float>()));
    std::vector<Responses> all =
        take_test(phase_.simulator, phase_.test, networks, Kept::kScores, monitor_);
    for (size_t index = 0; index < members_.size(); ++index) {
      Outcome& outcome = *members_[index].outcome;
      all[index].diverged = all[index].diverged || networks[index].empty();
      for (const Score& score : scores_of(all[index], phase_.test.kinds))
        outcome.tests.push_back(score);
      if (members_[index].is_example && !all[index].diverged)
        note_new_responses(sweep, std::move(all[index]), outcome);
    }
  }

  void note_new_responses(int64_t sweep, Responses now, Outcome& outcome) {
    const TestSet& test = phase_.test;
    for (size_t pattern = 0; pattern < test.summarised_patterns() && !test.code.empty();
         ++pattern) {
      const std::span<const int32_t> symbols = test.symbols_at(now.symbols, pattern);
      if (before_.symbols.empty() ||
          (now.correct[pattern] == 1) != (before_.correct[pattern] == 1) ||
          !std::equal(symbols.begin(), symbols.end(),
                      test.symbols_at(before_.symbols, pattern).begin()))
        outcome.new_responses.push_back(
            {sweep, pattern, now.correct[pattern], {symbols.begin(), symbols.end()}});
    }
    before_ = std::move(now);
  }

  const Phase& phase_;
  const Simulator& simulator_;
  std::span<const Member> members_;
  const Monitor& monitor_;
  std::unique_ptr<backprop::Cohort> cohort_;
  std::vector<Generator> generators_;
  Run run_;
  std::vector<double> sums_;  // of errors since the curve's last point
  std::vector<bool> has_stopped_;
  Responses before_;  // the example's, in the last test
};

// What a lesion cut must not grow back, so each kind of damage trains as a network of its own.
void train(const Phase& phase, std::vector<Member> members, const Monitor& monitor) {
  for (auto begin = members.begin(); begin != members.end() && phase.sweeps > 0;) {
    const Damage damage = begin->learner->damage;
    const auto end = std::stable_partition(begin, members.end(), [&](const Member& member) {
      return member.learner->damage == damage;
    });
    std::optional<Simulator> lesioned;
    if (damage != Damage())
      lesioned = phase.simulator.with_frozen(cut_connections(phase.simulator.graph(), damage));
    Training(phase, lesioned ? *lesioned : phase.simulator, {begin, end}, monitor).run();
    begin = end;
  }
}

void lesion_and_test(const Phase& phase, std::vector<Member> members, Kept kept,
                     const Monitor& monitor) {
  std::erase_if(members, [](const Member& member) { return member.outcome->diverged; });
  std::vector<std::vector<float>> networks;
  for (const auto& [learner, outcome, is_example] : members) {
    if (!phase.lesion.is_empty())
      outcome->damage = phase.lesion.apply(phase.simulator.graph(), learner->lesions,
                                           learner->damage, learner->weights);
    networks.push_back(learner->weights);
  }
  std::vector<Responses> all = take_test(phase.simulator, phase.test, networks, kept, monitor);
  for (size_t index = 0; index < members.size(); ++index) {
    if (all[index].diverged) lose(members[index]);
    members[index].outcome->weights = std::move(networks[index]);
    members[index].outcome->responses = std::move(all[index]);
  }
}

}  // namespace

Learner make_learner(const Project& project, int64_t participant) {
  const Simulator& simulator = project.phases[0].simulator;
  const uint32_t seed = participant_seed(project.seed, participant);
  Learner learner{participant, seed, Generator(simulator.regime().generator, seed),
                  Random({project.seed, static_cast<uint64_t>(participant), Purpose::kLesion})};
  if (!project.starting_weights)
    learner.weights = simulator.random_weights(learner.generator);
  else if (const std::vector<float>* weights = project.starting_weights->of(participant))
    learner.weights = *weights;
  return learner;
}

std::vector<std::vector<Outcome>> run_participants(const Project& project,
                                                   ParticipantRange participants,
                                                   const Monitor& monitor) {
  std::vector<Learner> learners;
  for (int64_t participant = participants.first; participant < participants.end(); ++participant)
    learners.push_back(make_learner(project, participant));
  std::vector<std::vector<Outcome>> outcomes(learners.size());
  for (const Phase& phase : project.phases) {
    std::vector<Member> members;
    for (size_t index = 0; index < learners.size(); ++index) {
      Learner& learner = learners[index];
      if (learner.weights.empty()) continue;
      outcomes[index].push_back({learner.participant, learner.seed});
      members.push_back(
          {&learner, &outcomes[index].back(), learner.participant == project.example});
    }
    train(phase, members, monitor);
    lesion_and_test(phase, members,
                    project.writes_activations ? Kept::kAllActivations : Kept::kItemActivations,
                    monitor);
  }
  return outcomes;
}

}  // namespace deltalab::tlearn
