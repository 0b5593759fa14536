#include "analysis/fit/replay.h"

#include "experiment/parallel.h"
#include "naming/model.h"

namespace deltalab::fit {
namespace {

std::vector<int32_t> distinct(std::span<const int32_t> words) {
  return naming::Stimuli{.others = {words.begin(), words.end()}}.distinct_words();
}

}  // namespace

Replay::Replay(const Observations& observations, const Parameters& parameters)
    : observations_(&observations),
      seed_(parameters.integer("seed")),
      independent_sessions_(parameters.text("fit.sessions") == "independent"),
      training_(naming::read_training(parameters)),
      test_{.dynamics = naming::test_dynamics(parameters),
            .ageing = parameters.integer("procedure.ageing"),
            .familiarisation = parameters.integer("procedure.familiarisation"),
            .words = distinct(observations.words)},
      model_(naming::make_model(
          parameters, observations.vocabulary,
          {.residual = training_.dynamics.residual > 0 || test_.dynamics.residual > 0})) {
  for (auto& half : halves_) half.resize(observations.trials.size());
}

void Replay::extend_to(int64_t count, int threads, const std::string& task,
                       const Monitor& monitor) {
  const auto run_network = [&](int64_t index, const Monitor& worker) -> Commit {
    naming::Participant participant(*model_, observations_->vocabulary.words.size(), seed_,
                                    index + 1, worker);
    const bool unconverged = !participant.train(training_).converged && training_.until_accurate;
    naming::lead_in(test_, training_.dynamics, participant);
    naming::Participant mirrored(participant);
    mirrored.mirror_test_noise();
    return [this, index, unconverged, first = replay_everyone(participant),
            second = replay_everyone(mirrored)] {
      const int64_t errors = add(index, first);
      errors_.add(errors + add(index, second));
      unconverged_ += unconverged;
      ++networks_;
    };
  };
  run_in_order(networks_, count, threads, run_network, task, monitor);
}

std::vector<naming::Outcome> Replay::replay_everyone(naming::Participant& participant) const {
  std::vector<naming::Outcome> outcomes(observations_->trials.size());
  const std::span<const int32_t> words = observations_->words;
  const std::vector<Sitting>& sittings = observations_->sittings;
  naming::Network& network = participant.network();
  for (size_t index = 0; index < sittings.size(); ++index) {
    const Sitting& sitting = sittings[index];
    if (index == 0 || independent_sessions_ || sitting.person != sittings[index - 1].person) {
      if (index > 0) network.restore();
      network.clear_residual();
      network.save(test_.words);
    }
    for (size_t begin = sitting.begin, end = begin; begin < sitting.end; begin = end) {
      do ++end;
      while (end < sitting.end && !observations_->trials[end].starts_block);
      network.clear_residual();
      participant.name(words.subspan(begin, end - begin), test_.dynamics,
                       std::span(outcomes).subspan(begin, end - begin));
    }
  }
  return outcomes;
}

int64_t Replay::add(int64_t network, std::span<const naming::Outcome> outcomes) {
  const naming::Relatedness related(observations_->vocabulary);
  int64_t errors = 0;
  for (size_t trial = 0; trial < outcomes.size(); ++trial) {
    const int32_t word = observations_->words[trial];
    const int32_t said = outcomes[trial].response;
    halves_[network % 2][trial].add(naming::correct_boosts(outcomes[trial], word));
    if (!observations_->trials[trial].is_target()) continue;
    Response response = Response::kCorrect;
    if (said == naming::kOmission)
      response = Response::kOmission;
    else if (said != word)
      response = related.between(said, word) ? Response::kSemantic : Response::kUnrelated;
    responses_[static_cast<size_t>(response)] += 1;
    errors += said != word;
  }
  return errors;
}

std::vector<double> Replay::boosts(Half half) const {
  std::vector<double> means;
  for (size_t trial = 0; trial < observations_->trials.size(); ++trial) {
    naming::Average average;
    if (half != Half::kEven) average.add(halves_[0][trial]);
    if (half != Half::kOdd) average.add(halves_[1][trial]);
    means.push_back(average.mean());
  }
  return means;
}

}  // namespace deltalab::fit
