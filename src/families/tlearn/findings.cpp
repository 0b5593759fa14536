#include "families/tlearn/findings.h"

#include <cmath>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/example.h"

namespace deltalab::tlearn {
namespace {

using Sentences = std::vector<std::string>;

// Never 100.0% or 0.0% for what is only near that.
std::string percent(double share) {
  const bool is_between = share > 1e-9 && share < 1 - 1e-9;
  return fmt::format("{:.1f}%", 100 * (is_between ? std::clamp(share, 0.001, 0.999) : share));
}

std::string criterion(const TestSet& test) {
  std::string within = fmt::format("with each output within {} of its target", test.tolerance);
  if (test.code.empty()) return within;
  return test.is_tolerance_given ? "read as the nearest symbols and " + within
                                 : "read as the nearest symbols";
}

std::string how_many_solved(const PhaseTally& tally) {
  const Moments solved = tally.at("solved");
  return fmt::format("{} of {} got every test pattern right", std::llround(solved.sum()),
                     counted(solved.count, "network"));
}

// Among many patterns, that one was missed is not the news.
void say_accuracy(const PhaseTally& tally, Sentences& sentences) {
  constexpr size_t kMostToSolve = 20;
  const TestSet& test = tally.phase.test;
  const std::string accuracy = percent(tally.at("accuracy").mean());
  const double error = tally.at("error").mean();
  if (test.size() <= kMostToSolve) {
    sentences.push_back(fmt::format("{}, {}.", how_many_solved(tally), criterion(test)));
    sentences.push_back(
        fmt::format("On average {} of test patterns were right, and the RMS error was {:.3f}.",
                    accuracy, error));
    return;
  }
  sentences.push_back(fmt::format("On average {} of the {} were right, {}.", accuracy,
                                  counted(test.size(), "test pattern"), criterion(test)));
  sentences.push_back(
      fmt::format("The RMS error was {:.3f}, and {}.", error, how_many_solved(tally)));
}

// The share of the squared error that they removed, of what could be removed without memory.
std::string progress_in_words(const PhaseTally& tally) {
  constexpr double kNegligible = 0.01;
  const Demands& demands = tally.phase.test.demands;
  const Estimate error = mean_estimate(tally.at("error"));
  const double blind = demands.blind_error * demands.blind_error;
  const double least = demands.memoryless_error * demands.memoryless_error;
  const double highest = std::fmax(error.value, error.upper);
  if (tally.phase.simulator.graph().has_memory() && highest * highest < least * (1 - kNegligible))
    return "The networks predict the targets better than the present input alone allows, so they "
           "use earlier inputs";
  const double gain = blind - error.value * error.value;
  if (gain <= kNegligible * blind || blind - least <= kNegligible * blind)
    return "The networks do no better than by ignoring the input";
  return fmt::format(
      "The networks have come {:.0f}% of the way from ignoring the input to the best use of the "
      "present input alone",
      100 * std::min(gain / (blind - least), 1.0));
}

void say_error(const PhaseTally& tally, Sentences& sentences) {
  const Demands& demands = tally.phase.test.demands;
  sentences.push_back(progress_in_words(tally) + ".");
  sentences.push_back(fmt::format(
      "Their RMS error was {:.3f}. The least possible is {:.3f} if the input is ignored{}.",
      tally.at("error").mean(), demands.blind_error,
      demands.is_uncertain()
          ? fmt::format(", and {:.3f} from the present input alone", demands.memoryless_error)
          : ""));
  sentences.emplace_back(
      demands.is_uncertain()
          ? "One input has several targets here, so the error says more than the share right."
          : "The targets are amounts, so the error says more than the share right; test.tolerance "
            "says how near is right.");
}

// "regular 98.0% and irregular 61.5%"; nothing if there are no kinds, or many.
std::string scores_by_kind(const PhaseTally& tally) {
  constexpr size_t kMostListed = 8;
  const std::vector<std::string>& kinds = tally.phase.test.kinds.labels;
  std::vector<std::string> parts;
  for (size_t kind = 0; kind < kinds.size() && kinds.size() <= kMostListed; ++kind) {
    const double error = tally.at("kind error", kind).mean();
    if (std::isnan(error)) continue;
    parts.push_back(fmt::format("{} for '{}'",
                                is_judged_by_accuracy(tally)
                                    ? percent(tally.at("kind accuracy", kind).mean())
                                    : fmt::format("{:.3f}", error),
                                kinds[kind]));
  }
  return listed(parts);
}

void say_mistakes(const Project& project, const PhaseTally& tally, Sentences& sentences) {
  const TestSet& test = tally.phase.test;
  std::vector<std::string> mistakes;
  for (size_t pattern = 0; pattern < tally.size("example correct"); ++pattern) {
    const std::string response = example_response(tally, pattern);
    if (tally.at("example correct", pattern).mean() == 0 && response != test.target(pattern))
      mistakes.push_back(fmt::format("'{}' for '{}'", response, test.target(pattern)));
  }
  if (!mistakes.empty())
    sentences.push_back(fmt::format("Participant {} gave {}{}.", project.example,
                                    listed(mistakes, "and", 6),
                                    test.size() > test.summarised_patterns() ? ", at least" : ""));
}

void say_result(const Project& project, const PhaseTally& tally, Sentences& sentences) {
  if (tally.at("error").count == 0) return;
  const bool by_accuracy = is_judged_by_accuracy(tally);
  if (by_accuracy)
    say_accuracy(tally, sentences);
  else
    say_error(tally, sentences);
  if (const std::string kinds = scores_by_kind(tally); !kinds.empty() && !project.has_phases())
    sentences.push_back(
        fmt::format("The {} was {}.", by_accuracy ? "share right" : "error", kinds));
  if (by_accuracy) say_mistakes(project, tally, sentences);
}

// In a short test, the few patterns that it takes to fill the context weigh heavily.
bool suffers_from_empty_context(const PhaseTally& tally) {
  constexpr size_t kShortTest = 100;
  const Phase& phase = tally.phase;
  return phase.simulator.graph().has_memory() && phase.simulator.regime().copies <= 1 &&
         phase.sweeps > 0 && !is_among(phase.training->resets, 1) &&
         phase.test.size() <= kShortTest && tally.at("error").count > 0 &&
         tally.at("solved").mean() < 1;
}

std::string training_in_words(const PhaseTally& tally) {
  if (tally.phase.stop_below == 0 || tally.networks() == 0)
    return counted(tally.phase.sweeps, "sweep");
  return fmt::format("{} on average, of at most {}",
                     counted(std::llround(tally.at("sweeps").mean()), "sweep"), tally.phase.sweeps);
}

std::string phase_in_words(const PhaseTally& tally) {
  const Phase& phase = tally.phase;
  std::vector<std::string> steps;
  if (phase.sweeps > 0) steps.push_back(training_in_words(tally));
  if (phase.lesion.cuts_anything())
    steps.emplace_back(steps.empty() ? "a lesion" : "then a lesion");
  const std::string opening =
      fmt::format("After '{}' ({})", phase.name, steps.empty() ? "no training" : listed(steps));
  if (tally.at("error").count == 0) return opening + " there was no score.";
  const std::string kinds = scores_by_kind(tally);
  return fmt::format("{}, {}{}.", opening,
                     is_judged_by_accuracy(tally)
                         ? fmt::format("{} of {} were right", percent(tally.at("accuracy").mean()),
                                       counted(phase.test.size(), "test pattern"))
                         : fmt::format("the RMS error was {:.3f}", tally.at("error").mean()),
                     kinds.empty() ? "" : ": " + kinds);
}

}  // namespace

bool is_judged_by_accuracy(const PhaseTally& tally) {
  const TestSet& test = tally.phase.test;
  if (test.demands.is_graded && test.code.empty() && !test.is_tolerance_given) return false;
  // Memory may settle what the present input leaves open, as any network that solves it shows.
  return !test.demands.is_uncertain() || tally.at("solved").sum() > 0.5;
}

std::vector<std::string> project_findings(const Project& project, const Tally& everyone) {
  Sentences sentences;
  const PhaseTally last{project.phases.back(), everyone};
  if (project.has_phases()) {
    for (const Phase& phase : project.phases)
      sentences.push_back(phase_in_words({phase, everyone}));
    sentences.push_back(
        fmt::format("The rest, and summary.csv, are of the last phase, '{}'.", last.phase.name));
  }
  say_result(project, last, sentences);
  if (suffers_from_empty_context(last))
    sentences.emplace_back(
        "The test starts with an empty context, which training met only once. That can spoil the "
        "first patterns, so compare the error curve, or train with resets.");
  if (last.phase.sweeps > 0 && !project.has_phases())
    sentences.push_back(fmt::format("Training took {}.", training_in_words(last)));
  for (const Phase& phase : project.phases)
    if (phase.lesion.cuts_anything())
      sentences.push_back((project.has_phases() ? "'" + phase.name + "': " : "") +
                          phase.lesion.finding());
  return sentences;
}

}  // namespace deltalab::tlearn
