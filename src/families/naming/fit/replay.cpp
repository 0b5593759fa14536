#include "families/naming/fit/replay.h"

#include "families/naming/model.h"

namespace deltalab::naming::fit {
namespace {

std::vector<int32_t> distinct(std::span<const int32_t> words) {
  return Stimuli{.others = {words.begin(), words.end()}}.distinct_words();
}

}  // namespace

Replay::Replay(const Observations& observations, const ModelKind& kind,
               const Parameters& parameters, Inputs& inputs)
    : fitting::Replay(observations.trials.size()),
      observations_(&observations),
      seed_(parameters.integer("seed")),
      independent_sessions_(parameters.text("fit.sessions") == "independent"),
      training_(read_training(kind, parameters)),
      test_{.dynamics = kind.configure({parameters, Stage::kTest}),
            .ageing = parameters.integer("procedure.ageing"),
            .familiarisation = parameters.integer("procedure.familiarisation"),
            .words = distinct(observations.words)},
      model_(kind.build(parameters, inputs, observations.vocabulary,
                        std::array{training_.dynamics, test_.dynamics})) {}

Commit Replay::simulate(int64_t number, const Monitor& monitor) {
  Participant participant(*model_, observations_->vocabulary.words.size(), seed_, number, monitor);
  const bool unconverged = !participant.train(training_).converged && training_.until_accurate;
  lead_in(test_, training_.dynamics, participant);
  Participant mirrored(participant);
  mirrored.mirror_test_noise();
  return [this, unconverged, first = replay_everyone(participant),
          second = replay_everyone(mirrored)] {
    const int64_t errors = count(first);
    errors_.add(errors + count(second));
    unconverged_ += unconverged;
  };
}

std::vector<Outcome> Replay::replay_everyone(Participant& participant) const {
  std::vector<Outcome> outcomes(observations_->trials.size());
  const std::span<const int32_t> words = observations_->words;
  const std::vector<Sitting>& sittings = observations_->sittings;

  for (size_t index = 0; index < sittings.size(); ++index) {
    const Sitting& sitting = sittings[index];
    if (index == 0 || independent_sessions_ || sitting.person != sittings[index - 1].person) {
      if (index > 0) participant.restore();
      participant.speaker().clear_residual();
      participant.save(test_.words);
    }
    for (size_t begin = sitting.begin, end = begin; begin < sitting.end; begin = end) {
      do ++end;
      while (end < sitting.end && !observations_->trials[end].starts_block);
      participant.speaker().clear_residual();
      participant.name(words.subspan(begin, end - begin), test_.dynamics,
                       std::span(outcomes).subspan(begin, end - begin));
    }
  }
  return outcomes;
}

int64_t Replay::count(std::span<const Outcome> outcomes) {
  const Relatedness related(observations_->vocabulary);
  int64_t errors = 0;
  for (size_t trial = 0; trial < outcomes.size(); ++trial) {
    const int32_t word = observations_->words[trial];
    const int32_t said = outcomes[trial].response;
    add(trial, correct_time(outcomes[trial], word));
    if (!observations_->trials[trial].is_target()) continue;
    Response response = Response::kCorrect;
    if (said == kOmission)
      response = Response::kOmission;
    else if (said != word)
      response = related.between(said, word) ? Response::kSemantic : Response::kUnrelated;
    responses_[static_cast<size_t>(response)] += 1;
    errors += said != word;
  }
  return errors;
}

}  // namespace deltalab::naming::fit
