#include "families/naming/fit/replay.h"

#include <numeric>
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
      pauses_(parameters),
      training_(read_training(kind, parameters, observations.vocabulary)),
      test_{.dynamics = {kind, parameters, observations.trial_keys},
            .block_pause = pauses_.between_blocks,
            .ageing = parameters.integer("procedure.ageing"),
            .familiarisation = parameters.integer("procedure.familiarisation"),
            .words = distinct(observations.words)},
      trial_numbers_(observations.trials.size()) {
  std::iota(trial_numbers_.begin(), trial_numbers_.end(), 0);
  std::vector<Dynamics> stages(test_.dynamics.all().begin(), test_.dynamics.all().end());
  stages.push_back(training_.dynamics);
  model_ = kind.build(parameters, inputs, observations.vocabulary, stages);
}

Commit Replay::simulate(int64_t number, const Monitor& monitor) {
  Participant participant(*model_, observations_->vocabulary.words.size(), seed_, number, monitor);
  const bool unconverged = !participant.train(training_).converged && training_.until_accurate;
  lead_in(test_, training_, participant);
  Participant mirrored(participant);
  Twins twins{{{participant}, {mirrored}}};
  replay_everyone(twins);
  return [this, unconverged, first = std::move(twins[0].outcomes),
          second = std::move(twins[1].outcomes)] {
    const int64_t errors = count(first);
    errors_.add(errors + count(second));
    unconverged_ += unconverged;
  };
}

void Replay::replay_everyone(Twins& twins) const {
  const std::vector<Sitting>& sittings = observations_->sittings;
  for (auto& [participant, outcomes] : twins) {
    outcomes.resize(observations_->trials.size());
    participant.speaker().clear_residual();
    participant.save(test_.words);
  }
  for (size_t index = 0; index < sittings.size(); ++index) {
    if (index > 0) lead_from(sittings[index - 1], sittings[index], twins);
    replay_sitting(sittings[index], twins);
  }
}

void Replay::lead_from(const Sitting& last, const Sitting& next, Twins& twins) const {
  const bool starts_afresh = pauses_.independent_sessions || next.person != last.person;
  for (const Twin& twin : twins) {
    if (starts_afresh)
      twin.participant.restore();
    else
      twin.participant.pause(pauses_.between_sessions, test_.dynamics.usual());
  }
}

void Replay::replay_sitting(const Sitting& sitting, Twins& twins) const {
  for (size_t begin = sitting.begin, end = begin; begin < sitting.end; begin = end) {
    do ++end;
    while (end < sitting.end && !observations_->trials[end].starts_block);
    for (auto& [participant, outcomes] : twins) {
      participant.speaker().clear_residual();
      if (begin > sitting.begin) participant.pause(pauses_.between_blocks, test_.dynamics.usual());
    }
    name_in_turns(begin, end, twins);
  }
}

void Replay::name_in_turns(size_t begin, size_t end, Twins& twins) const {
  constexpr size_t kTrialsInTurn = 32;  // so few that their noise is still in the cache
  for (size_t first = begin; first < end; first += kTrialsInTurn) {
    const size_t count = std::min(kTrialsInTurn, end - first);
    const auto name = [&](Twin& twin) {
      test_.dynamics.name(twin.participant, std::span(observations_->words).subspan(first, count),
                          std::span(trial_numbers_).subspan(first),
                          std::span(twin.outcomes).subspan(first, count));
    };
    twins[0].participant.test_noise().start_recording();
    name(twins[0]);
    twins[1].participant.test_noise().mirror(twins[0].participant.test_noise());
    name(twins[1]);
  }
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
