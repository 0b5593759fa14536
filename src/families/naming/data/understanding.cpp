#include "families/naming/data/understanding.h"

#include <algorithm>
#include <map>

#include "families/naming/data/trial_counts.h"

namespace deltalab::naming::fit {
namespace {

// "5 words", or "3 to 5 words".
std::string range_of(const std::vector<size_t>& sizes, std::string_view noun) {
  if (sizes.empty()) return counted(0, noun);
  const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
  return (*least == *most ? "" : fmt::format("{} to ", *least)) + counted(*most, noun);
}

std::string people_sentence(const Observations& observations) {
  const std::vector<size_t> lengths = session_lengths(observations);
  const bool sat_once = observations.sittings.size() == observations.people.size();
  return fmt::format(
      "Read {} of {} from {}: {}{} each.", counted(observations.trials.size(), "trial"),
      counted(observations.people.size(), "participant"), counted(observations.files, "file"),
      sat_once ? "" : counted(lengths.size(), "session") + " of ", range_of(lengths, "trial"));
}

std::string columns_sentence(const Observations& observations) {
  std::vector<std::string> roles;
  roles.reserve(observations.columns.size());
  for (const auto& [role, name] : observations.columns)
    roles.push_back(role == name ? name : fmt::format("{} ('{}')", role, name));
  return fmt::format("The columns in use are {}.", listed(roles));
}

std::string left_out_sentence(const Observations& observations) {
  std::string kinds;
  for (const LeftOut& kind : observations.left_out)
    kinds +=
        fmt::format("{}{} {}", kinds.empty() ? "" : "; ", counted(kind.rows, "row"), kind.what);
  return kinds.empty() ? "No row was left out." : fmt::format("Left out: {}.", kinds);
}

std::string sets_sentence(const Observations& observations, const TrialCounts& counts) {
  std::vector<std::string> names;
  names.reserve(counts.words_of_set.size());
  for (const auto& [set, words] : counts.words_of_set) names.push_back(observations.sets[set]);
  return fmt::format(
      "Found {} of {}{}, and {}.", counted(names.size(), "set"),
      range_of(counts.set_sizes(), "word"),
      names.empty() ? "" : fmt::format(" ({})", listed(names, "and", 12)),
      counts.fillers == 0
          ? "no fillers"
          : fmt::format("{} in {}", counted(counts.filler_words.size(), "filler word"),
                        counted(counts.fillers, "trial")));
}

std::string repetition_sentence(const Observations& observations) {
  int most = 1;
  for (const Trial& trial : observations.trials)
    if (trial.is_target()) most = std::max(most, trial.times_named);
  const char* afresh = "among first namings, second namings and so on";
  if (observations.repetition == Repetition::kLists) afresh = "in each presentation of the list";
  if (observations.repetition == Repetition::kCycles) afresh = "in each cycle";
  return fmt::format(
      "A word is named up to {} times in a session, and positions are counted afresh {}.", most,
      afresh);
}

Table counts_table(const Observations& observations, const TrialCounts& counts) {
  Table table{.name = "counts"};
  const auto add = [&](const std::string& what, double count) {
    table.add_row().text("what", what).integer("count", count);
  };
  add("files", observations.files);
  add("participants", observations.people.size());
  add("sessions", observations.sittings.size());
  add("sets", counts.words_of_set.size());
  add("filler words", counts.filler_words.size());
  add("trials", observations.trials.size());
  add("filler trials", counts.fillers);
  add("target trials", counts.targets);
  add("target trials not marked correct", counts.wrong);
  add("correct target trials without a time", counts.untimed);
  add("scored trials", counts.scored);
  for (const LeftOut& kind : observations.left_out) add("rows left out: " + kind.what, kind.rows);
  return table;
}

// Positions that only the largest sets reach are too thin to weigh as much as the others.
std::string position_sentence(const std::map<int, Moments>& times) {
  constexpr double kThinnest = 0.1;
  double fullest = 0;
  for (const auto& [position, moments] : times) fullest = std::max(fullest, moments.count);
  LineFit line;
  std::vector<std::string> positions;
  std::vector<std::string> means;
  for (const auto& [position, moments] : times) {
    if (moments.count < kThinnest * fullest) continue;
    line.add(position, moments.mean());
    positions.push_back(fmt::format("{}", position));
    means.push_back(fmt::format("{:.0f}", moments.mean()));
  }
  if (means.size() == 1)
    return fmt::format("The mean time at position {} is {} ms.", positions[0], means[0]);
  return fmt::format(
      "The plain mean times at positions {} to {} are {} ms. A line through them has a slope of "
      "{:.1f} ms a position.",
      positions.front(), positions.back(), listed(means, "and", 15), line.slope());
}

// In cycles, blocks that the data do not label are told apart by their words.
std::string condition_of(const Observations& observations, const Trial& trial) {
  if (observations.conditions.size() > 1)
    return fmt::format("the condition '{}'", observations.conditions[trial.condition]);
  if (observations.repetition != Repetition::kCycles) return "all";
  return trial.among_its_set ? "blocks of one set" : "mixed blocks";
}

std::vector<std::string> condition_sentences(const Observations& observations) {
  struct Times {
    Moments all;
    std::map<int, Moments> by_round;
  };
  std::map<std::string, Times> conditions;
  const bool in_cycles = observations.repetition == Repetition::kCycles;
  for (const Trial& trial : observations.trials) {
    if (!trial.is_scored()) continue;
    Times& times = conditions[condition_of(observations, trial)];
    times.all.add(trial.rt);
    times.by_round[in_cycles && observations.cycles.size() > 1 ? trial.cycle : trial.round].add(
        trial.rt);
  }
  constexpr size_t kMostConditions = 12;
  if (conditions.size() > kMostConditions) return {};
  std::vector<std::string> sentences;
  for (const auto& [condition, times] : conditions) {
    std::vector<std::string> means;
    means.reserve(times.by_round.size());
    for (const auto& [round, moments] : times.by_round)
      means.push_back(fmt::format("{:.0f}", moments.mean()));
    if (conditions.size() == 1 && means.size() == 1) break;
    sentences.push_back(fmt::format(
        "In {}, the mean is {:.0f} ms{}.", condition, times.all.mean(),
        means.size() == 1 ? ""
                          : fmt::format("; by {}, {}", in_cycles ? "cycle" : "presentation",
                                        listed(means, "and", 12))));
  }
  return sentences;
}

}  // namespace

Understanding describe(const Observations& observations) {
  const TrialCounts counts(observations);
  Understanding understood{
      .sentences = {people_sentence(observations), columns_sentence(observations),
                    left_out_sentence(observations), sets_sentence(observations, counts)},
      .counts = counts_table(observations, counts),
      .means = {.name = "means"}};
  std::vector<std::string>& sentences = understood.sentences;
  if (observations.repetition != Repetition::kNone)
    sentences.push_back(repetition_sentence(observations));
  sentences.push_back(fmt::format(
      "Scored {} in sets. Not scored: {} not marked correct, and {} without a usable time.",
      counted(counts.scored, "trial"), counts.wrong, counts.untimed));
  std::map<int, Moments> by_position;
  for (const Trial& trial : observations.trials)
    if (trial.is_scored()) by_position[trial.position].add(trial.rt);
  for (const auto& [position, times] : by_position)
    understood.means.add_row()
        .integer("ordinal_position", position)
        .integer("trials", times.count)
        .real("rt", times.mean());
  if (!by_position.empty()) sentences.push_back(position_sentence(by_position));
  for (const std::string& sentence : condition_sentences(observations))
    sentences.push_back(sentence);
  return understood;
}

}  // namespace deltalab::naming::fit
