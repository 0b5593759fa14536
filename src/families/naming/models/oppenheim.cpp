// The keys of the networks in delta_rule.h, and the three models that they make.
#include "families/naming/forgetting.h"
#include "families/naming/model.h"
#include "families/naming/models/delta_rule.h"

namespace deltalab::naming {
namespace {

std::vector<Parameter> dynamics_parameters() {
  return {
      {.key = "rule",
       .choices = {"squared-error", "cross-entropy"},
       .fallback = "squared-error",
       .help = "The rule by which weights change after each picture is named. \"squared-error\" is "
               "the published delta rule, which can fail to learn some words of a large "
               "vocabulary. Choose \"cross-entropy\" if that happens."},
      {.key = "learning_rate",
       .accepts = kNumber,
       .range = {0, 1000},
       .fallback = 0.75,
       .help =
           "How much a speaker learns each time it names a picture. Learning strengthens the links "
           "from the picture's features to its name, which gives repetition priming, and weakens "
           "those to other words, which gives interference. Raising it makes both changes larger.",
       .search = SearchRange{0.1, 5},
       .label = "Learning rate"},
      {.key = "noise",
       .accepts = kNumber,
       .range = {0, 1000},
       .fallback = 0.03,
       .help = "How much random noise is added to each word's input on every trial, as a standard "
               "deviation. Raising it gives more variable naming times and more errors, and a high "
               "value after training simulates aphasia. The oppenheim model's default could not be "
               "checked against its paper.",
       .search = SearchRange{0.01, 3, true},
       .label = "Noise"},
      {.key = "threshold",
       .accepts = kNumber,
       .range = {1e-6, 1e6},
       .fallback = 1.0,
       .help = "How far a word's activation must be ahead of its competitors' for it to be spoken. "
               "Activations are boosted again and again until it is, and the number of boosts is "
               "the naming time. Raising it lengthens all naming times by the same amount.",
       .search = SearchRange{0.1, 10}},
      {.key = "boost_rate",
       .accepts = kNumber,
       .range = {1, 1000, true},
       .fallback = 1.06,
       .help = "How much each boost multiplies the activations while a word is being selected: "
               "1.06 adds 6%. Raising it means that fewer boosts are needed, so naming times and "
               "their differences all shrink in proportion.",
       .search = SearchRange{1.005, 1.5}},
      {.key = "deadline",
       .accepts = kNumber,
       .choices = {"none"},
       .range = {0, 1e9, true},
       .fallback = "none",
       .help = "The time limit for a response, in boosts (the model's unit of naming time). A "
               "slower response counts as an omission, so lowering it gives more omissions.",
       .search = SearchRange{10, 1000}},
      {.key = "rivals",
       .accepts = kInteger,
       .choices = {"mean", "strongest", "none"},
       .range = {1, 1e6},
       .fallback = "mean",
       .help = "Which competitors the most active word must get ahead of: the \"mean\" of all "
               "other words, or only the \"strongest\". A number, such as 3, takes the mean of "
               "that many strongest competitors. With \"none\", selection is not competitive, and "
               "only the word's own activation counts."},
      {.key = "residual",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 0.0,
       .help =
           "How much of each feature's activation lingers into the next trial. At 0 every picture "
           "starts afresh, and at 0.5 the last picture's features are still half active.",
       .search = SearchRange{0, 0.8}},
  };
}

int rival_count(const Settings& rivals) {
  if (rivals.is_number()) return static_cast<int>(rivals.integer);
  if (rivals.text == "mean") return kAllRivals;
  return rivals.text == "strongest" ? 1 : 0;
}

std::vector<Parameter> network_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.engine",
       .choices = {"fast", "plain"},
       .fallback = "fast",
       .help =
           "How the model is computed, which you need not normally change. \"plain\" works through "
           "the same equations slowly and with more decimal places, as a check on \"fast\"."},
      {.key = "test.learning",
       .choices = {"on", "off", "strengthen", "weaken"},
       .fallback = "on",
       .help = "Whether speakers go on learning during the experiment. To find the source of an "
               "effect, \"strengthen\" only strengthens the links to the picture's name, and "
               "\"weaken\" only weakens those to its competitors."},
      {.key = "test.forgetting",
       .accepts = kNumber,
       .choices = {"none"},
       .range = {0, 1e9, true},
       .help = "How slowly speakers forget what they learn in the experiment, as the number of "
               "trials after which 37% of it is left. Lowering it makes priming and interference "
               "fade sooner; stimulus designs use 50. If left out, nothing is forgotten, as in the "
               "published models.",
       .search = SearchRange{3, 1000}},
      {.key = "test.lasting",
       .accepts = kNumber,
       .range = {0, 1},
       .help = "The proportion of each trial's learning that is never forgotten, when "
               "test.forgetting is set. At 0.2, a fifth stays for good and the rest fades. If left "
               "out, all of it fades.",
       .search = SearchRange{0, 1}}};
  declare(declared, with_test_keys(dynamics_parameters()));
  return declared;
}

Dynamics read_dynamics(const StageKeys& keys) {
  NetworkDynamics dynamics{
      .rule = keys["rule"].text == "cross-entropy" ? Rule::kCrossEntropy : Rule::kSquaredError,
      .learning_rate = keys["learning_rate"].number,
      .noise = keys["noise"].number,
      .threshold = keys["threshold"].number,
      .boost_rate = keys["boost_rate"].number,
      .residual = keys["residual"].number,
      .rivals = rival_count(keys["rivals"])};
  if (keys["deadline"].is_number()) dynamics.deadline = keys["deadline"].number;
  if (keys.stage == Stage::kTraining) return dynamics;
  dynamics.learning = keys.parameters.choice<Learning>("test.learning");
  dynamics.forgetting = forgetting_constant(keys.parameters);
  if (std::isfinite(dynamics.forgetting)) dynamics.lasting = keys.parameters["test.lasting"].number;
  return dynamics;
}

void check_residual(const Dynamics& dynamics, const Patterns& patterns) {
  if (values_of(dynamics).residual > 0) require_no_negative_values(patterns, "residual activation");
}

std::vector<IdleRule> idle_network_keys(const Parameters& phase) {
  const bool is_off = phase.text("test.learning") == "off";
  const bool is_still = StageKeys{phase, Stage::kTest}["learning_rate"].number == 0;
  const bool is_untrainable = phase.number("model.learning_rate") == 0;
  return {{is_off, {"test.rule", "test.learning_rate"}, "test.learning is \"off\""},
          {!is_off && is_still, {"test.rule", "test.learning"}, "the learning rate at test is 0"},
          {(is_off || is_still) && phase.integer("procedure.familiarisation") > 0,
           {"procedure.familiarisation"},
           "nothing is learnt at test, of which it is a part"},
          {is_untrainable && phase.integer("procedure.ageing") > 0,
           {"procedure.ageing"},
           "model.learning_rate is 0"},
          {std::isinf(forgetting_constant(phase)), {"test.lasting"}, "there is no test.forgetting"},
          {is_untrainable, {"model.rule"}, "model.learning_rate is 0"},
          {!phase["model.deadline"].is_number(),
           {"model.threshold", "model.boost_rate", "model.rivals"},
           "the test has its own, and training takes no notice of naming times unless "
           "model.deadline is set"}};
}

template <auto kFast, auto kPlain>
std::unique_ptr<const Model> make_network(const ModelMaterials& materials) {
  ModelOptions options{.inspectable = materials.inspectable};
  for (const Dynamics& stage : materials.stages) {
    options.residual |= values_of(stage).residual > 0;
    options.forgets |= values_of(stage).lasting < 1;
  }
  return (materials.parameters.text("model.engine") == "plain" ? kPlain : kFast)(materials.patterns,
                                                                                 options);
}

ModelKind network_kind(const char* name, const char* citation) {
  return {.about = {.name = name,
                    .citation = citation,
                    .keys = network_parameters(),
                    .response = naming_time("boost")},
          .configure = read_dynamics,
          .make = make_network<feedforward_model, plain_feedforward_model>,
          .check = check_residual,
          .idle_keys = idle_network_keys};
}

}  // namespace

ModelKind seip_extended() { return network_kind("seip-extended", "Seip (2015)"); }

ModelKind seip_modified() {
  ModelKind kind = network_kind("seip-modified", "Seip (2015)");
  kind.make = make_network<spreading_model, plain_spreading_model>;
  return kind;
}

ModelKind oppenheim() {
  ModelKind kind = network_kind("oppenheim", "Oppenheim, Dell and Schwartz (2010)");
  kind.binary_inputs = true;
  kind.about.defaults = {{"model.noise", 0.5},
                         {"model.boost_rate", 1.01},
                         {"model.deadline", 100},
                         {"training.epochs", 100}};
  return kind;
}

}  // namespace deltalab::naming
