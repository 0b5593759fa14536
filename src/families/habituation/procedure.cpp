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
       .help = "The procedure, of which there is only one for infants. They learn from the "
               "familiarisation items, and their looking at each test item is then measured "
               "without further learning."},
      {.key = "procedure.presentations",
       .accepts = kInteger,
       .range = {0, kMostPresentations},
       .help =
           "The length of familiarisation, as a total number of presentations: in each, the infant "
           "sees one item and learns from it once. Raising it gives more learning, which can stand "
           "for an older infant. If left out, set a habituation criterion instead "
           "(procedure.criterion), and each infant continues until its looking has fallen enough.",
       .label = "Length of familiarisation"},
      {.key = "procedure.presentations_per_trial",
       .accepts = kInteger,
       .range = {1, 1e6},
       .fallback = 1,
       .exceptions = {{{"procedure.presentations", {""}}, 5}},
       .help = "How many times the infant learns from an item within one trial, which stands for "
               "the trial's duration. Raising it gives more learning in each trial. A trial's "
               "looking time is measured at its start, before that learning."},
      {.key = "procedure.pairs",
       .accepts = kBoolean,
       .help = "Whether each familiarisation trial shows two items side by side. Looking is "
               "measured for both, and the infant then learns from them alternately, so a trial "
               "has twice as many presentations. If left out, each trial shows one item."},
      {.key = "procedure.sample",
       .accepts = kInteger,
       .choices = {"all"},
       .range = {1, 1e6},
       .help = "How many of the familiarisation items each infant sees, drawn at random, such as "
               "four of six cats. An infant is not tested on the items that it drew, so the others "
               "can serve as new members of the category. If left out, all the items are used."},
      {.key = "procedure.order",
       .choices = order_names(),
       .fallback = "random",
       .exceptions = {{{"procedure.pairs", {"true"}}, "shuffled"}},
       .help = "The order of the familiarisation trials. \"sequential\" follows your table, and "
               "\"shuffled\" shows every item once in a random order before any comes again. "
               "\"random\" picks any item on each trial, so some may come more often than others."},
      {.key = "procedure.same_order",
       .accepts = kBoolean,
       .help = "Whether the autoencoder's infants see the items in the same order as those of the "
               "other models, for a fair comparison. Otherwise it draws its own order, as the "
               "tlearn program does. If left out, the order is shared in a fit, and in a sweep "
               "over several models that learn."},
      {.key = "procedure.earlier",
       .accepts = kInteger,
       .range = {1, kMostPresentations},
       .help = "Adds a test after this many presentations, to stand for a younger age. For "
               "example, Thomas (2004) takes 16 presentations for 4 months and 100 for 10 months, "
               "and each network is compared with itself at those two points. If left out, no such "
               "comparison is made."},
      {.key = "procedure.checkpoints",
       .accepts = kInteger | kIntegerList,
       .range = {1, kMostPresentations},
       .fallback = 10,
       .help =
           "How often to measure looking at the test items during familiarisation, to chart how "
           "preferences develop; the infant learns nothing from these tests. Give a number of "
           "evenly spaced tests, or a list such as [10, 50] to test after those presentations."},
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
