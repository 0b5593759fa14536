// A cascade-correlation encoder, after Shultz and Cohen (2004): a network recruits hidden units
// until it reproduces every familiarisation item well enough. The learning is Fahlman and
// Lebiere's. docs/infant-models.md has the equations.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/portable_maths.h"
#include "core/text.h"
#include "families/habituation/model.h"

namespace deltalab::habituation {
namespace {

using Values = std::vector<double>;

double centred_logistic(double net) { return 1 / (1 + portable_exp(-net)) - 0.5; }

// Over as many values as there are weights.
double net_input(const Values& weights, const Values& values) {
  return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
}

// A unit's incoming weights, with what quickprop remembers of each.
struct LearningUnit {
  Values weights, slopes, last_slopes, last_steps;

  explicit LearningUnit(Values start)
      : weights(std::move(start)),
        slopes(weights.size()),
        last_slopes(slopes),
        last_steps(slopes) {}

  void add_source(double weight) {
    weights.push_back(weight);
    for (Values* memory : {&slopes, &last_slopes, &last_steps}) memory->push_back(0);
  }

  void add_slopes(double signal, const Values& values) {
    for (size_t source = 0; source < slopes.size(); ++source)
      slopes[source] += signal * values[source];
  }

  // Goes down the slopes, and clears them.
  void quickprop(double rate, double decay) {
    constexpr double kMostGrowth = 2;
    constexpr double kShrink = kMostGrowth / (1 + kMostGrowth);
    for (size_t source = 0; source < weights.size(); ++source) {
      const double slope = std::exchange(slopes[source], 0) + decay * weights[source];
      const double last_slope = std::exchange(last_slopes[source], slope);
      const double last_step = last_steps[source];
      double step = last_step * slope <= 0 ? -rate * slope : 0;
      // The jump to the parabola's lowest point, unless that is too far or the wrong way.
      if (last_step != 0)
        step += last_step * (slope - kShrink * last_slope) <= 0
                    ? kMostGrowth * last_step
                    : last_step * slope / (last_slope - slope);
      last_steps[source] = std::isfinite(step) ? step : 0;
      weights[source] += last_steps[source];
    }
  }
};

// Ends a phase of training that has stopped making progress, or has gone on too long.
class Patience {
 public:
  explicit Patience(double least_change) : least_change_(least_change) {}

  bool runs_out_at(double measure) {
    constexpr int kPatience = 8;
    constexpr int kMostEpochs = 100;
    if (epochs_++ == 0 || std::abs(measure - mark_) > least_change_ * mark_) {
      mark_ = measure;
      marked_at_ = epochs_;
    }
    return epochs_ >= marked_at_ + kPatience || epochs_ >= kMostEpochs;
  }

 private:
  double least_change_;  // as a share
  double mark_ = 0;
  int epochs_ = 0, marked_at_ = 0;
};

struct CascadeSettings {
  std::span<const Item> items;
  std::vector<bool> looking_units;
  double threshold;
  size_t max_hidden;
  int64_t epochs_per_pass;
  bool starts_at_zero;  // a new hidden unit's weights to the outputs
};

// What the outputs hear is the bias and the hidden units. What a hidden unit hears is the bias, the
// inputs and the hidden units before it.
struct Activity {
  Values for_outputs{1};
  Values for_hidden{1};

  explicit Activity(const Item& item) {
    for (const float unit : item.units) for_hidden.push_back(unit - 0.5);
  }
  double target(size_t output) const { return for_hidden[1 + output]; }
  void add_hidden(const Values& weights) {
    for_outputs.push_back(centred_logistic(net_input(weights, for_hidden)));
    for_hidden.push_back(for_outputs.back());
  }
};

class CascadeInfant final : public Infant {
 public:
  CascadeInfant(const CascadeSettings& settings, Random random)
      : settings_(settings), random_(random), known_looking_(settings.items.size(), kMissing) {
    for (size_t unit = 0; unit < settings.looking_units.size(); ++unit)
      outputs_.push_back(random_unit(1));
  }

  double look(const Item& item) const override {
    double& sum = known_looking_[&item - settings_.items.data()];
    if (!std::isnan(sum)) return sum;
    const Activity activity = activity_for(item);
    sum = 0;
    for (size_t unit = 0; unit < outputs_.size(); ++unit) {
      const double miss = output(unit, activity) - activity.target(unit);
      if (settings_.looking_units[unit]) sum += miss * miss;
    }
    return sum;
  }

  void begin_phase(const Familiarisation& coming) override {
    coming_ = coming;
    presentations_ = 0;
    batch_ =
        mapped(coming.items, [&](uint32_t item) { return activity_for(settings_.items[item]); });
    signals_.assign(batch_.size(), Values(outputs_.size()));
    for (LearningUnit& unit : outputs_) unit = LearningUnit(unit.weights);
    state_ = State::kTraining;
    begin_output_phase();
  }

  // It learns in batch, so nothing happens until a pass is complete.
  void learn(const Item& /*item*/) override {
    if (++presentations_ % coming_.pass_length != 0 || state_ != State::kTraining) return;
    std::fill(known_looking_.begin(), known_looking_.end(), kMissing);
    for (int64_t epoch = 0; epoch < settings_.epochs_per_pass && state_ == State::kTraining;
         ++epoch) {
      coming_.monitor->throw_if_cancelled();
      candidates_.empty() ? output_epoch() : candidate_epoch();
    }
  }

  std::vector<double> extras() const override {
    return {static_cast<double>(hidden_.size()), static_cast<double>(epochs_),
            state_ == State::kCapped ? 1.0 : 0.0};
  }

 private:
  enum class State { kTraining, kWithinThreshold, kCapped };

  LearningUnit random_unit(size_t sources) {
    Values weights(sources);
    for (double& weight : weights) weight = 2 * random_.uniform() - 1;
    return LearningUnit(std::move(weights));
  }

  Activity activity_for(const Item& item) const {
    Activity activity(item);
    for (const Values& weights : hidden_) activity.add_hidden(weights);
    return activity;
  }

  double output(size_t unit, const Activity& activity) const {
    return centred_logistic(net_input(outputs_[unit].weights, activity.for_outputs));
  }

  void begin_output_phase() {
    constexpr double kLeastChange = 0.01;
    patience_ = Patience(kLeastChange);
    candidates_.clear();
  }

  struct Errors {
    double squared = 0;
    double largest = 0;
  };

  // Also leaves each output's error signal in `signals_`.
  Errors measure_errors() {
    constexpr double kFlatSpot = 0.1;
    Errors errors;
    for (size_t item = 0; item < batch_.size(); ++item)
      for (size_t unit = 0; unit < outputs_.size(); ++unit) {
        const double value = output(unit, batch_[item]);
        const double miss = value - batch_[item].target(unit);
        signals_[item][unit] = miss * (0.25 - value * value + kFlatSpot);
        errors.squared += miss * miss;
        errors.largest = std::max(errors.largest, std::abs(miss));
      }
    return errors;
  }

  void output_epoch() {
    constexpr double kRate = 0.35;
    constexpr double kDecay = 0.0001;
    const Errors errors = measure_errors();
    if (errors.largest < settings_.threshold) {
      state_ = State::kWithinThreshold;
      return;
    }
    ++epochs_;
    for (size_t unit = 0; unit < outputs_.size(); ++unit) {
      for (size_t item = 0; item < batch_.size(); ++item)
        outputs_[unit].add_slopes(signals_[item][unit], batch_[item].for_outputs);
      outputs_[unit].quickprop(kRate / batch_.size(), kDecay);
    }
    if (patience_.runs_out_at(errors.squared)) begin_candidate_phase();
  }

  void begin_candidate_phase() {
    constexpr size_t kCandidates = 8;
    constexpr double kLeastChange = 0.03;
    if (measure_errors().largest < settings_.threshold)
      state_ = State::kWithinThreshold;
    else if (hidden_.size() >= settings_.max_hidden)
      state_ = State::kCapped;
    if (state_ != State::kTraining) return;
    standardise_signals();
    patience_ = Patience(kLeastChange);
    while (candidates_.size() < kCandidates)
      candidates_.push_back(random_unit(batch_[0].for_hidden.size()));
  }

  // Each less its output's mean, and over the sum of all their squares.
  void standardise_signals() {
    Values means(outputs_.size());
    double squares = 0;
    for (const Values& signals : signals_)
      for (size_t unit = 0; unit < means.size(); ++unit) {
        means[unit] += signals[unit] / signals_.size();
        squares += signals[unit] * signals[unit];
      }
    for (Values& signals : signals_)
      for (size_t unit = 0; unit < means.size(); ++unit)
        signals[unit] = (signals[unit] - means[unit]) / squares;
  }

  // Fills in `values_` and `correlations_`.
  double score(const LearningUnit& candidate) {
    values_.clear();
    for (const Activity& activity : batch_)
      values_.push_back(centred_logistic(net_input(candidate.weights, activity.for_hidden)));
    correlations_.assign(outputs_.size(), 0);
    for (size_t item = 0; item < batch_.size(); ++item)
      for (size_t unit = 0; unit < outputs_.size(); ++unit)
        correlations_[unit] += values_[item] * signals_[item][unit];
    double sum = 0;
    for (const double correlation : correlations_) sum += std::abs(correlation);
    return sum;
  }

  void candidate_epoch() {
    ++epochs_;
    double best = 0;
    for (LearningUnit& candidate : candidates_) {
      best = std::max(best, score(candidate));
      for (double& correlation : correlations_) correlation = correlation < 0 ? -1 : 1;
      for (size_t item = 0; item < batch_.size(); ++item)
        candidate.add_slopes(
            -net_input(correlations_, signals_[item]) * (0.25 - values_[item] * values_[item]),
            batch_[item].for_hidden);
      candidate.quickprop(1.0 / (batch_.size() * candidate.weights.size()), 0);
    }
    if (patience_.runs_out_at(best)) install_best_candidate();
  }

  void install_best_candidate() {
    const Values scores =
        mapped(candidates_, [&](const LearningUnit& unit) { return score(unit); });
    const LearningUnit& best =
        candidates_[std::max_element(scores.begin(), scores.end()) - scores.begin()];
    score(best);
    for (size_t unit = 0; unit < outputs_.size(); ++unit)
      outputs_[unit].add_source(settings_.starts_at_zero ? 0 : -correlations_[unit]);
    hidden_.push_back(best.weights);
    for (Activity& activity : batch_) activity.add_hidden(hidden_.back());
    begin_output_phase();
  }

  const CascadeSettings& settings_;
  Random random_;
  std::vector<Values> hidden_;  // frozen weights
  std::vector<LearningUnit> outputs_;
  std::vector<LearningUnit> candidates_;  // none in an output phase
  Familiarisation coming_;
  std::vector<Activity> batch_;
  std::vector<Values> signals_;  // [item of the batch][output]
  Values values_;                // a candidate's, for each item of the batch
  Values correlations_;          // a candidate's, with each output's signals
  Patience patience_{0};
  State state_ = State::kTraining;
  int64_t presentations_ = 0;
  int64_t epochs_ = 0;
  mutable Values known_looking_;  // at each item, since the network last changed
};

class Cascades final : public OneByOne {
 public:
  Cascades(const ModelMaterials& materials, const CascadeSettings& settings)
      : OneByOne(materials,
                 [settings](Random own) { return std::make_unique<CascadeInfant>(settings, own); }),
        max_hidden_(settings.max_hidden) {}

  std::string learning_obstacle(int64_t presentations, int64_t pass_length) const override {
    if (presentations == 0 || presentations >= pass_length) return "";
    return fmt::format(
        "Nothing was learnt: cascade-correlation learns only after a trial for each "
        "familiarisation item, which takes {}.",
        counted(pass_length, "presentation"));
  }

  std::string shortfall(std::span<const double> extras) const override {
    const double capped = extras.back();
    if (!(capped > 0)) return "";
    return fmt::format(
        "{:.3g}% of the networks never reached model.score_threshold, and stopped at the cap of "
        "{}. "
        "They are in the results, with capped = 1. Raise the threshold or model.max_hidden.",
        100 * capped, counted(max_hidden_, "hidden unit"));
  }

 private:
  size_t max_hidden_;
};

std::unique_ptr<Model> make_cascades(const ModelMaterials& materials) {
  const Parameters& parameters = materials.parameters;
  const Settings& epochs = parameters["model.epochs_per_pass"];
  return std::make_unique<Cascades>(
      materials,
      CascadeSettings{.items = materials.items,
                      .looking_units = materials.stimuli.looking_units(),
                      .threshold = parameters.number("model.score_threshold"),
                      .max_hidden = static_cast<size_t>(parameters.integer("model.max_hidden")),
                      .epochs_per_pass = epochs.is_number() ? epochs.integer : INT64_MAX,
                      .starts_at_zero = parameters.text("model.new_weights") == "zero"});
}

std::vector<Parameter> cascade_parameters() {
  return {
      {.key = "model.score_threshold",
       .accepts = kNumber,
       .range = {0, 1, true},
       .fallback = 0.25,
       .help = "How closely the network must reproduce every feature of the familiarisation items "
               "before it stops learning. Lowering it makes learning more thorough, which stands "
               "for an older infant.",
       .search = SearchRange{0.03, 0.8},
       .label = "Score threshold"},
      {.key = "model.max_hidden",
       .accepts = kInteger,
       .range = {0, 1000},
       .fallback = 30,
       .help = "The most hidden units that the network may add as it learns. A network that has "
               "this many and still misses its score threshold stops learning, with a warning."},
      {.key = "model.epochs_per_pass",
       .accepts = kInteger,
       .choices = {"all"},
       .range = {1, 1e9},
       .fallback = "all",
       .help = "How many rounds of learning (epochs) the network gets after each pass, which is as "
               "many trials as there are items. With \"all\", it learns as far as it can after the "
               "first pass, so looking drops in one step. A small number gives a gradual "
               "habituation curve."},
      {.key = "model.new_weights",
       .choices = {"correlation", "zero"},
       .fallback = "correlation",
       .help = "How a newly added hidden unit's weights to the outputs start. With \"correlation\" "
               "they are set to counteract the error that the unit correlates with, as in "
               "Fahlman's original program, and with \"zero\" they start at 0."},
  };
}

void describe_cascades(const StatedValues& stated, Methods& methods) {
  constexpr Reference kSource{"Shultz and Cohen (2004)",
                              "Shultz, T. R., & Cohen, L. B. (2004). Modeling age differences in "
                              "infant category learning. Infancy, 5(2), 153-171."};
  methods.say(
      "Infants were simulated with a reconstruction of the cascade-correlation encoder of {}, "
      "which learnt in batch{} to a score threshold of {}, with at most {}; its summed squared "
      "error in reproducing a stimulus stood for looking time.",
      methods.cite(kSource),
      stated.differs_from("model.epochs_per_pass", "all")
          ? fmt::format(", for {} a pass,", stated.count("model.epochs_per_pass", "epoch"))
          : "",
      stated["model.score_threshold"], stated.count("model.max_hidden", "hidden unit"));
  if (stated.differs_from("model.new_weights", "correlation"))
    methods.say("A new hidden unit's output weights started at {}.", stated["model.new_weights"]);
}

}  // namespace

ModelKind cascade_correlation() {
  return {
      .about = {.name = "cascade-correlation",
                .citation = "A reconstruction, after Shultz and Cohen (2004)",
                .keys = cascade_parameters(),
                .response =
                    looking_time("Looking time is the network's error in reproducing the item, so "
                                 "unfamiliar items get longer looks. Its units are arbitrary."),
                .extras = {{.name = "hidden_units",
                            .title = "Hidden units",
                            .axis = "Units",
                            .meaning = "How many hidden units a network added while it learnt the "
                                       "familiarisation items."},
                           {.name = "epochs",
                            .title = "Epochs of learning",
                            .axis = "Epochs",
                            .meaning = "How many rounds of learning (epochs) a network went "
                                       "through, each on all the familiarisation items."},
                           {.name = "capped",
                            .title = "Stopped at the cap",
                            .axis = "Share of networks",
                            .meaning =
                                "The proportion of networks that used up their hidden units "
                                "(model.max_hidden) before they reached the score threshold."}}},
      .make = make_cascades,
      .describe = describe_cascades,
      .reconstruction =
          "it follows the general algorithm, but its coding of the stimuli and "
          "its thresholds are ours"};
}

}  // namespace deltalab::habituation
