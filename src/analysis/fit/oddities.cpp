#include "analysis/fit/oddities.h"

#include <algorithm>

#include "analysis/fit/trial_counts.h"

namespace deltalab::fit {
namespace {

// Fillers under a name of the lab's own make one long set. Position then rises far beyond the real
// sets', and loses to any model.
void warn_of_a_swollen_set(const Observations& observations, Inputs& inputs) {
  const TrialCounts counts(observations);
  std::vector<size_t> sizes = counts.set_sizes();
  std::sort(sizes.begin(), sizes.end());
  if (sizes.size() < 3) return;
  const size_t usual = sizes[sizes.size() / 2];
  const size_t of_usual_size = std::count(sizes.begin(), sizes.end(), usual);
  if (3 * of_usual_size < 2 * sizes.size()) return;
  for (const auto& [set, words] : counts.words_of_set)
    if (usual > 1 && 2 * words.size() >= 3 * usual)
      inputs.warn(fmt::format(
          "the set '{}' has {}, where most have {}. If they are fillers, list it in data.fillers: "
          "as a set, it makes the comparison with position unfair",
          observations.sets[set], counted(words.size(), "word"), usual));
}

// A person who is in the data twice is not held out.
void warn_of_copies(const Observations& observations, Inputs& inputs) {
  std::map<std::vector<std::pair<int32_t, double>>, int> people;
  for (const Sitting& sitting : observations.sittings) {
    std::vector<std::pair<int32_t, double>> timed;
    for (size_t index = sitting.begin; index < sitting.end; ++index)
      if (observations.trials[index].rt > 0)
        timed.emplace_back(observations.words[index], observations.trials[index].rt);
    constexpr size_t kBeyondChance = 5;
    if (timed.size() < kBeyondChance) continue;
    if (const auto [first, is_new] = people.emplace(std::move(timed), sitting.person); !is_new) {
      inputs.warn(
          fmt::format("a session of participant '{}' has the very words and times of one of '{}'; "
                      "is it a copy?",
                      observations.people[sitting.person], observations.people[first->second]));
      return;
    }
  }
}

void warn_of_short_sessions(const Observations& observations, Inputs& inputs) {
  std::vector<size_t> lengths = session_lengths(observations);
  std::sort(lengths.begin(), lengths.end());
  const size_t usual = lengths[lengths.size() / 2];
  std::vector<std::string> names;
  for (const Sitting& sitting : observations.sittings)
    if (2 * (sitting.end - sitting.begin) < usual)
      names.push_back(fmt::format("'{}' ({})", observations.people[sitting.person],
                                  counted(sitting.end - sitting.begin, "trial")));
  if (!names.empty())
    inputs.warn(fmt::format(
        "a session has about {}, but not those of {}. Were they broken off, or is an ID mistyped?",
        counted(usual, "trial"), listed(names, "and", 10)));
}

void warn_of_unscored_people(const Observations& observations, Inputs& inputs) {
  std::vector<bool> scored(observations.people.size());
  for (const Sitting& sitting : observations.sittings)
    for (size_t index = sitting.begin; index < sitting.end; ++index)
      if (observations.trials[index].is_scored()) scored[sitting.person] = true;
  std::vector<std::string> names;
  for (size_t person = 0; person < scored.size(); ++person)
    if (!scored[person]) names.push_back(fmt::format("'{}'", observations.people[person]));
  if (!names.empty())
    inputs.warn(fmt::format("no trial can be scored (correct, timed and in a set) of {}: {}",
                            counted(names.size(), "participant"), listed(names, "and", 10)));
}

}  // namespace

void warn_of_oddities(const Observations& observations, Inputs& inputs) {
  warn_of_a_swollen_set(observations, inputs);
  warn_of_copies(observations, inputs);
  warn_of_short_sessions(observations, inputs);
  warn_of_unscored_people(observations, inputs);
}

}  // namespace deltalab::fit
