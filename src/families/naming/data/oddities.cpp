#include "families/naming/data/oddities.h"

#include <algorithm>
#include <cmath>

#include "core/headings.h"
#include "families/naming/data/trial_counts.h"
#include "families/naming/data/unmarked_practice.h"

namespace deltalab::naming::fit {
namespace {

// Fillers under a name of the lab's own make one long set. Position then rises far beyond the real
// sets', and loses to any model.
void warn_of_a_swollen_set(const Observations& observations, const TrialCounts& counts,
                           Inputs& inputs) {
  std::vector<size_t> sizes = counts.set_sizes();
  std::sort(sizes.begin(), sizes.end());
  if (sizes.size() < 3) return;
  const size_t usual = sizes[sizes.size() / 2];
  const size_t of_usual_size = std::count(sizes.begin(), sizes.end(), usual);
  if (3 * of_usual_size < 2 * sizes.size()) return;
  for (const auto& [set, words] : counts.words_of_set)
    if (usual > 1 && 2 * words.size() >= 3 * usual)
      inputs.warn(
          {},
          "the set '{}' has {}, where most have {}. If they are fillers, list it in data.fillers: "
          "as a set, it makes the comparison with position unfair",
          observations.sets[set], counted(words.size(), "word"), usual);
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
      inputs.warn({},
                  "a session of participant '{}' has the very words and times of one of '{}'; "
                  "is it a copy?",
                  observations.people[sitting.person], observations.people[first->second]);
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
    inputs.warn(
        {},
        "a session has about {}, but not those of {}. Were they broken off, or is an ID mistyped?",
        counted(usual, "trial"), listed(names, "and", 10));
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
    inputs.warn({}, "no trial can be scored (correct, timed and in a set) of {}: {}",
                counted(names.size(), "participant"), listed(names, "and", 10));
}

// Real times thin out towards the slowest. A heap there is a deadline, or a code for no response.
void warn_of_timeouts(const Observations& observations, Inputs& inputs) {
  std::vector<double> times;
  for (const Trial& trial : observations.trials)
    if (trial.is_scored()) times.push_back(trial.rt);
  if (times.empty()) return;
  const auto [fastest, slowest] = std::minmax_element(times.begin(), times.end());
  const auto above = [&](double least) {
    return std::count_if(times.begin(), times.end(), [&](double time) { return time > least; });
  };
  const double heap_begins = 0.995 * *slowest;
  const int64_t heap = above(heap_begins);
  constexpr int64_t kBeyondChance = 4;
  if (heap >= kBeyondChance && 2 * heap > above(0.8 * *slowest) && *fastest < heap_begins)
    inputs.warn(
        {},
        "{} took {:.0f} ms or nearly, and none took longer. If that is the deadline, or stands for "
        "no response, leave them unscored with data.max_rt = {:.0f}",
        counted(heap, "scored trial"), *slowest, std::floor(heap_begins));
}

void warn_of_odd_names(const Observations& observations, Inputs& inputs) {
  std::vector<std::string> try_outs;
  std::map<double, std::string> numbers;
  for (const std::string& name : observations.people) {
    if (begins_with_word(name, {"test", "pilot", "demo", "debug"}))
      try_outs.push_back(fmt::format("'{}'", name));
    if (name.find_first_not_of("0123456789") != std::string::npos) continue;
    if (const auto [first, is_new] = numbers.emplace(parse_number(name).value_or(0), name); !is_new)
      inputs.warn({}, "'{}' and '{}' count as two participants, since labels are text",
                  first->second, name);
  }
  if (!try_outs.empty() && 2 * try_outs.size() < observations.people.size())
    inputs.warn({}, "the participants include {}; data.drop can leave out a try-out",
                listed(try_outs, "and", 10));
}

void warn_of_a_constant_filler(const Observations& observations, const TrialCounts& counts,
                               Inputs& inputs) {
  constexpr size_t kFewestWords = 10;
  if (observations.vocabulary.words.size() < kFewestWords) return;
  std::vector<size_t> trials_of(observations.vocabulary.words.size());
  for (const int32_t word : observations.words) ++trials_of[word];
  for (const int32_t word : counts.filler_words)
    if (const size_t trials = trials_of[word]; 4 * trials > observations.words.size())
      inputs.warn({},
                  "the filler '{}' has {} of the {}. If it is no picture to name, such as a "
                  "fixation cross, choose the naming trials with data.keep",
                  observations.vocabulary.words[word].name, trials,
                  counted(observations.words.size(), "trial"));
}

}  // namespace

void warn_of_oddities(const Observations& observations, Inputs& inputs) {
  const TrialCounts counts(observations);
  warn_of_a_swollen_set(observations, counts, inputs);
  warn_of_copies(observations, inputs);
  warn_of_short_sessions(observations, inputs);
  warn_of_unscored_people(observations, inputs);
  warn_of_odd_names(observations, inputs);
  warn_of_timeouts(observations, inputs);
  warn_of_a_constant_filler(observations, counts, inputs);
  warn_of_unmarked_practice(observations, inputs);
}

}  // namespace deltalab::naming::fit
