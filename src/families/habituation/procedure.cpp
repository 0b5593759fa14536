#include "families/habituation/procedure.h"

#include <algorithm>

#include "core/simulation.h"
#include "core/text.h"

namespace deltalab::habituation {
namespace {

constexpr int64_t kMostPresentations = 1'000'000'000;
constexpr int64_t kMostCheckpoints = 1'000;
// A cohort's trials are all in memory at once.
constexpr int64_t kMostTrialsWritten = 200'000;

// Evenly spaced at the ends of trials, or as listed. Those beyond the end are left out, so that one
// list can serve a sweep over presentations.
std::vector<int64_t> read_checkpoints(const Settings& value, const Procedure& procedure) {
  if (value.items.size() > kMostCheckpoints || value.integer > kMostCheckpoints)
    reject(value.where, "there may be at most {}", counted(kMostCheckpoints, "checkpoint"));
  std::vector<int64_t> checkpoints{0, procedure.presentations};
  for (const Settings& listed : value.items)
    if (listed.integer < procedure.presentations) checkpoints.push_back(listed.integer);
  const int64_t trials = procedure.presentations / procedure.trial_length();
  for (int64_t step = 1; step < value.integer; ++step)
    checkpoints.push_back(step * trials / value.integer * procedure.trial_length());
  return checkpoints;
}

void place_tests(const Parameters& parameters, Procedure& procedure) {
  std::vector<int64_t>& checkpoints = procedure.checkpoints;
  checkpoints = read_checkpoints(parameters["procedure.checkpoints"], procedure);
  const Settings& earlier = parameters["procedure.earlier"];
  if (earlier.given() && earlier.integer >= procedure.presentations)
    reject<ImpossibleDesign>(earlier.where,
                             "procedure.earlier is {}, which is not before the end of "
                             "familiarisation at {}",
                             earlier.integer, counted(procedure.presentations, "presentation"));
  if (earlier.given()) checkpoints.push_back(earlier.integer);
  sort_distinct(checkpoints);

  procedure.checkpoint_of[kUntrained] = 0;
  procedure.checkpoint_of[kFinal] = checkpoints.size() - 1;
  if (earlier.given())
    procedure.checkpoint_of[kEarlier] =
        std::find(checkpoints.begin(), checkpoints.end(), earlier.integer) - checkpoints.begin();
}

}  // namespace

std::vector<Parameter> procedure_parameters() {
  std::vector<Parameter> declared{
      {.key = "procedure.kind",
       .choices = {"habituation"},
       .fallback = "habituation",
       .help = "Familiarisation with learning, and then a test of each test item without."},
      {.key = "procedure.presentations",
       .accepts = kInteger,
       .range = {0, kMostPresentations},
       .help =
           "The length of familiarisation, in what tlearn calls sweeps: one item, learnt from "
           "once. Unset: each infant goes on until its looking falls, as procedure.criterion says.",
       .label = "Length of familiarisation"},
      {.key = "procedure.presentations_per_trial",
       .accepts = kInteger,
       .range = {1, 1e6},
       .fallback = 1,
       .exceptions = {{{"procedure.presentations", {""}}, 5}},
       .help =
           "A trial is this many presentations of one item. Its looking is measured before them."},
      {.key = "procedure.pairs",
       .accepts = kBoolean,
       .help = "Whether a familiarisation trial shows two items side by side. Both are looked at, "
               "and then presented in turn, each presentations_per_trial times. Unset: false."},
      {.key = "procedure.sample",
       .accepts = kInteger,
       .choices = {"all"},
       .range = {1, 1e6},
       .help = "Each infant is familiarised with so many of the items, drawn at random, and is not "
               "tested on those rows. Unset: all the items."},
      {.key = "procedure.order",
       .choices = order_names(),
       .fallback = "random",
       .exceptions = {{{"procedure.pairs", {"true"}}, "shuffled"}},
       .help = "Of familiarisation trials. \"random\" draws with replacement; \"shuffled\" shows "
               "each item once a pass."},
      {.key = "procedure.same_order",
       .accepts = kBoolean,
       .help = "Whether the autoencoder gets the order that the other models get, in place of "
               "drawing its own as tlearn does. Unset: true in a fit, or in a sweep over several "
               "models that learn."},
      {.key = "procedure.earlier",
       .accepts = kInteger,
       .range = {1, kMostPresentations},
       .help = "Presentations that stand for a younger age. Each network is also tested then, and "
               "compared with itself at the end."},
      {.key = "procedure.checkpoints",
       .accepts = kInteger | kIntegerList,
       .range = {1, kMostPresentations},
       .fallback = 10,
       .help = "Tests that trace the course of familiarisation, and do not disturb it: how many, "
               "or a list of the presentations that they follow."},
  };
  declare(declared, criterion_parameters());
  return declared;
}

Procedure read_procedure(const Parameters& parameters, bool model_learns) {
  Procedure procedure{
      .presentations = parameters["procedure.presentations"].integer,
      .presentations_per_trial = parameters.integer("procedure.presentations_per_trial"),
      .items_per_trial = parameters["procedure.pairs"].integer != 0 ? 2 : 1,
      .order = parameters.choice<Order>("procedure.order"),
      .same_order = parameters["procedure.same_order"].integer != 0,
      .sample = static_cast<size_t>(parameters["procedure.sample"].integer),
      .seed = static_cast<uint64_t>(parameters.integer("seed")),
      .example = parameters.find("output.example") != nullptr ? read_example(parameters) : 0};
  if (!parameters.has("procedure.presentations") && model_learns) {
    if (!parameters.is_explicit("procedure.criterion"))
      reject(parameters.where("procedure.presentations"),
             "say when familiarisation ends: give procedure.presentations, or a "
             "[procedure.criterion] table");
    procedure.criterion = read_criterion(parameters);
    procedure.presentations = procedure.criterion->max_trials * procedure.trial_length();
  }
  place_tests(parameters, procedure);
  const bool writes_trials = parameters.boolean("output.trials");
  procedure.trials_kept = writes_trials ? kMostTrialsWritten : kMostTrialsSummarised;
  if (writes_trials && procedure.presentations > kMostTrialsWritten * procedure.trial_length())
    reject(parameters.where("procedure.presentations"),
           "trials.csv takes at most {} an infant; set output.trials = false",
           counted(kMostTrialsWritten, "trial"));
  return procedure;
}

}  // namespace deltalab::habituation
