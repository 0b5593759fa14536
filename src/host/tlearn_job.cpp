#include "host/tlearn_job.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/labelled_lines.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"
#include "formats/unicode.h"
#include "host/files.h"
#include "host/system.h"
#include "host/tlearn_log.h"
#include "host/tlearn_report.h"
#include "jobs/file_inputs.h"

namespace deltalab {
namespace {

using tlearn::project_file;

constexpr int64_t kMostLogLines = 10'000'000;
constexpr int64_t kMostCheckpoints = 100'000;

Settings given(const std::string& file) { return file.empty() ? Settings() : file; }

// Teacher forcing belongs to learning, so a forced test is training that never reaches an update.
bool is_forced_test(const TlearnJob& job) {
  return !job.learns && job.regime.learning.teacher_forcing;
}

tlearn::Simulator read_network(const TlearnJob& job, Inputs& inputs) {
  tlearn::Regime regime = job.regime;
  if (is_forced_test(job)) regime.learning.update_every = std::numeric_limits<int64_t>::max();
  const std::string path = project_file(job.root, ".cf");
  std::vector<std::string> notes;
  tlearn::Configuration configuration =
      tlearn::parse_configuration({path, *tlearn::tlearn_file(path, inputs)}, notes);
  for (const std::string& note : notes) inputs.note(note);
  for (const std::string& warning : configuration.warnings) inputs.warn(warning);
  return {std::move(configuration), regime};
}

bool needs_targets(const TlearnJob& job) {
  return job.learns || job.log_every > 0 || is_forced_test(job);
}

tlearn::PatternSource pattern_source(const TlearnJob& job) {
  using tlearn::Targets;
  const Targets in_test = job.is_labelled() ? Targets::kOptional : Targets::kUnread;
  return {.data = job.data_file(),
          .teach = given(job.teach),
          .targets = needs_targets(job) ? Targets::kRequired : in_test,
          .reset = job.reset.empty() ? Settings(job.uses_resets) : job.reset,
          .uses_repeats = job.learns,
          .in_sequence = job.order == Order::kSequential};
}

std::vector<IdleRule> idle_flags(const TlearnJob& job, const tlearn::Simulator& simulator,
                                 int64_t sweeps) {
  const bool is_loaded = !job.weights.empty();
  const bool logs_cross_entropy = job.log_every > 0 && job.regime.learning.reports_cross_entropy;
  const char* testing = "-V and -P learn nothing; -v and -p print while learning";
  std::vector<IdleRule> rules{
      {!job.learns, {"-r", "-m", "-U", "-C", "-L"}, testing},
      {!job.learns && !logs_cross_entropy, {"-H"}, testing},
      {sweeps == 0,
       {"-r", "-m", "-U", "-C", "-L", "-H", "-Z", "-E", "-M", "-R", "--without-replacement", "-t",
        "-X", "--reset", "-v", "-p"},
       "-s is 0"},
      {job.regime.learning.rate == 0,
       {"-r", "-m", "-U"},
       "a learning rate of 0 means that nothing is learnt"},
      {is_loaded, {"-O"}, "-l gives the starting weights"},
      {is_loaded && job.order == Order::kSequential,
       {"-S", "--generator"},
       "-l gives the starting weights, and no order is drawn"},
      {job.order == Order::kShuffled, {"-R"}, "--without-replacement gives the order"},
      {!needs_targets(job) && !job.is_labelled() && job.report.empty(),
       {"--teach"},
       "a test reads targets only with -E, -t or --labels"},
      {job.shown == TlearnJob::Shown::kNothing,
       {"--labels"},
       "nothing is printed without -V, -P, -v or -p"},
      {job.shown == TlearnJob::Shown::kNothing && job.report.empty(),
       {"--names", "--node-names"},
       "they label only what -V, -P, -v, -p and --report show"},
      {job.log_every > sweeps, {"-E", "-M"}, "the run ends before the first error is logged"},
      {job.checkpoint_every > sweeps, {"-C"}, "the run ends before the first checkpoint"}};
  for (IdleRule& rule : tlearn::idle_for_network(simulator, {.teacher_forcing = {"-t"},
                                                             .resets = {"-X", "--reset"},
                                                             .cross_entropy = {"-H"},
                                                             .bias_offset = {"-O"}}))
    rules.push_back(std::move(rule));
  return rules;
}

uint32_t seed_of(const TlearnJob& job, const Monitor& monitor) {
  if (job.seed) return *job.seed;
  if (!job.weights.empty() && job.order == Order::kSequential) return 0;
  const uint32_t drawn = std::random_device()();
  monitor.note(fmt::format("no seed was given; -S {} repeats this run", drawn));
  return drawn;
}

// Quoted as a spreadsheet or `deltalab cluster` would need it.
std::string delimited_cell(const std::string& text) {
  std::string cell = legible(text);
  if (cell.find('"') == std::string::npos) return cell;
  for (size_t at = cell.find('"'); at != std::string::npos; at = cell.find('"', at + 2))
    cell.insert(at, 1, '"');
  return '"' + cell + '"';
}

std::string labelled_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\n", fmt::join(mapped(cells, delimited_cell), "\t"));
}

class TlearnRun {
 public:
  // Reads and checks everything, and writes nothing.
  TlearnRun(const TlearnJob& job, Inputs& inputs, const Monitor& monitor)
      : job_(job),
        simulator_(read_network(job, inputs)),
        notation_(tlearn::read_notation(given(job.symbols), "--symbols", {.section = "training"},
                                        simulator_.graph(), inputs)),
        material_(tlearn::prepared_material(pattern_source(job), simulator_, notation_, inputs)),
        sweeps_(job.sweeps.value_or(material_->patterns.count)),
        seed_(seed_of(job, monitor)),
        generator_(job.regime.generator, seed_),
        cohort_(simulator_.engine().make_cohort()),
        run_(simulator_, *cohort_, *material_, {&generator_, 1},
             {.learn = job.learns || is_forced_test(job),
              .record = job.shown != TlearnJob::Shown::kNothing,
              .order = job.order}) {
    if (job.log_every > 0 && sweeps_ / job.log_every > kMostLogLines)
      reject({}, "the error log would have more than {}; raise -E", counted(kMostLogLines, "line"));
    if (job.checkpoint_every > 0 && sweeps_ / job.checkpoint_every > kMostCheckpoints)
      reject({}, "that would be more than {}; raise -C", counted(kMostCheckpoints, "weight file"));
    set_starting_weights(inputs);
    const auto as_read =
        tlearn::read_material(pattern_source(job), simulator_.graph(), notation_, inputs);
    if (job.learns && sweeps_ > 0)
      tlearn::warn_of_obstacles(simulator_, pattern_source(job), *as_read, job.order, inputs);
    if (const std::string warning =
            sampling_warning(job.regime.generator, job.order, as_read->patterns.count);
        !warning.empty())
      inputs.note(warning);
    if (job.is_labelled() && job.shown != TlearnJob::Shown::kNothing)
      labels_.emplace(
          tlearn::LabelRequest{pattern_source(job), given(job.names), given(job.node_names),
                               job.shown == TlearnJob::Shown::kOutputs},
          simulator_, notation_, inputs);
  }

  uint32_t seed() const { return seed_; }

  // Of flags that change nothing, or not what they may seem to.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    if (job_.learns && tlearn::ends_before_update(job_.regime, sweeps_))
      all.push_back(fmt::format("nothing is learnt: with -U {}, the {} end before the first update",
                                job_.regime.learning.update_every, counted(sweeps_, "sweep")));
    if (!job_.learns && job_.order != Order::kSequential)
      all.emplace_back(
          "-R and --without-replacement also hold for -V and -P, so the lines are not in the "
          "order of the .data file");
    for (std::string& warning :
         idle_warnings(idle_flags(job_, simulator_, sweeps_),
                       [&](const std::string& flag) { return job_.flags.contains(flag); }))
      all.push_back(std::move(warning));
    return all;
  }

  std::vector<std::string> run(const std::function<void(std::string_view)>& print,
                               const Monitor& monitor) && {
    if (job_.learns && job_.weights.empty()) save_weights();
    if (labels_) print(labelled_line(labels_->heading()));
    for (bool stopped = false; run_.done() < sweeps_ && !stopped;) {
      if (monitor.cancelled && monitor.cancelled()) interrupt(monitor);
      if (job_.shown == TlearnJob::Shown::kNothing)
        monitor.progress("Training", static_cast<double>(run_.done()) / sweeps_);
      const size_t batch = run_.advance(std::min(
          {sweeps_ - run_.done(), until_next(job_.log_every), until_next(job_.checkpoint_every)}));
      if (const auto sweep = run_.diverged_at(0)) reject_divergence(*sweep);
      error_sum_ += run_.batch_error(0);
      if (job_.shown != TlearnJob::Shown::kNothing) print(activation_lines(batch));
      stopped = is_due(job_.log_every) && log_error() < job_.stop_below && job_.stop_below > 0;
      if (job_.learns && (stopped || run_.done() == sweeps_ || is_due(job_.checkpoint_every)))
        save_weights();
    }
    save_log(monitor);
    return std::move(written_);
  }

 private:
  void set_starting_weights(Inputs& inputs) {
    if (job_.weights.empty()) {
      simulator_.set_weights(*cohort_, 0, simulator_.random_weights(generator_));
      if (!job_.learns)
        inputs.note("this network is untrained; -l FILE loads the weights that training saved");
      return;
    }
    if (tlearn::is_spreadsheet(job_.weights) && !inputs.bytes(job_.weights)->starts_with("NETWORK"))
      reject({job_.weights},
             "-l takes a .wts file; a table of weights is for an experiment's model.weights");
    std::vector<std::string> notes;
    const tlearn::SavedWeights start = tlearn::parse_weights(
        {job_.weights, *tlearn::tlearn_file(job_.weights, inputs)}, simulator_.graph(), notes);
    for (const std::string& note : notes) inputs.note(note);
    simulator_.set_weights(*cohort_, 0, start.weights);
    earlier_sweeps_ = start.sweeps;
  }

  bool is_due(int64_t every) const { return every > 0 && run_.done() % every == 0; }
  int64_t until_next(int64_t every) const {
    return every > 0 ? every - run_.done() % every : sweeps_;
  }

  double log_error() {
    const double mean = std::exchange(error_sum_, 0) / job_.log_every;
    const double value = job_.regime.learning.reports_cross_entropy ? mean : std::sqrt(mean);
    log_ += fmt::format("{:g}\n", value);
    return value;
  }

  // With BPTT, xtlearn shows the outputs of every copy, but the selected nodes of the oldest.
  std::string activation_lines(size_t batch) const {
    const bool outputs = job_.shown == TlearnJob::Shown::kOutputs;
    std::string text;
    for (size_t sweep = 0; sweep < batch; ++sweep) {
      if (labels_) {
        text += labelled_line(labels_->cells(run_, sweep));
        continue;
      }
      for (uint32_t copy = 0; copy < (outputs ? job_.regime.copies : 1); ++copy)
        for (const uint32_t node :
             outputs ? simulator_.graph().outputs : simulator_.configuration().selected)
          text += fmt::format("{:7.3f}\t", run_.activation(sweep, copy, node, 0));
      text += '\n';
    }
    return text;
  }

  [[noreturn]] void reject_divergence(int64_t sweep) const {
    reject(simulator_.configuration().origin, "{}sweep {}: {}", job_.learns ? "" : "test ", sweep,
           tlearn::divergence_message(simulator_, job_.learns && sweep > 1));
  }

  void save_weights() {
    std::optional<std::vector<float>> weights = simulator_.weights(*cohort_, 0);
    if (!weights) reject_divergence(run_.done());
    const tlearn::SavedWeights saved{earlier_sweeps_ + run_.done(), std::move(*weights)};
    const std::string path = project_file(job_.root, fmt::format(".{}.wts", saved.sweeps));
    write_file(path, format_weights(saved, simulator_.graph()));
    written_.push_back(path);
  }

  void save_log(const Monitor& monitor) {
    if (job_.log_every == 0) return;
    const ErrorLog log{log_, job_.log_every, earlier_sweeps_, earlier_sweeps_ + run_.done()};
    const SavedLog saved = job_.learns
                               ? save_training_log(job_.root, log)
                               : save_test_log(job_.data.empty() ? job_.root : job_.data, log);
    written_.insert(written_.end(), saved.files.begin(), saved.files.end());
    if (!saved.note.empty()) monitor.note(saved.note);
  }

  [[noreturn]] void interrupt(const Monitor& monitor) {
    if (job_.learns && run_.done() > 0) {
      save_log(monitor);
      save_weights();
      monitor.warn(
          fmt::format("training so far is saved; go on from it with -l '{}'", written_.back()));
    }
    throw Interrupted();
  }

  const TlearnJob& job_;
  tlearn::Simulator simulator_;
  tlearn::Notation notation_;
  std::shared_ptr<const tlearn::Material> material_;
  int64_t sweeps_;
  uint32_t seed_;
  tlearn::Generator generator_;
  std::unique_ptr<backprop::Cohort> cohort_;
  tlearn::Run run_;
  std::optional<tlearn::LabelledLines> labels_;
  int64_t earlier_sweeps_ = 0;
  double error_sum_ = 0;
  std::string log_;
  std::vector<std::string> written_;
};

}  // namespace

TlearnOutcome run_tlearn(const TlearnJob& job, const std::function<void(std::string_view)>& print,
                         const Monitor& monitor) {
  FileInputs inputs({}, this_machine());
  TlearnRun run(job, inputs, monitor);
  // Before training, which may write over the weights that it starts from.
  std::optional<TlearnReport> report;
  if (!job.report.empty()) report.emplace(job, run.seed());
  for (const auto& sentences : {inputs.notes(), inputs.warnings(), run.warnings()})
    for (const std::string& sentence : sentences) monitor.warn(sentence);
  TlearnOutcome outcome{.files = std::move(run).run(print, monitor)};
  if (report) {
    outcome.findings = report->write(monitor);
    outcome.files.push_back(job.report);
  }
  return outcome;
}

}  // namespace deltalab
