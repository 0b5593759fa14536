#include "host/tlearn_job.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "core/text.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/obstacles.h"
#include "host/files.h"
#include "host/system.h"
#include "host/tlearn_log.h"

namespace deltalab {
namespace {

using tlearn::project_file;

constexpr int64_t kMostLogLines = 10'000'000;
constexpr int64_t kMostCheckpoints = 100'000;

std::string read_project_file(const std::string& path) {
  tlearn::refuse_misnamed(path, {}, [](const std::string& name) {
    return this_machine().exists(this_machine().in_any_case(name));
  });
  return read_file(this_machine().in_any_case(path));
}

// Teacher forcing belongs to learning, so a forced test is training that never reaches an update.
bool is_forced_test(const TlearnJob& job) {
  return !job.learns && job.regime.learning.teacher_forcing;
}

tlearn::Simulator read_network(const TlearnJob& job, std::vector<std::string>& notes) {
  tlearn::Regime regime = job.regime;
  if (is_forced_test(job)) regime.learning.update_every = std::numeric_limits<int64_t>::max();
  const std::string path = project_file(job.root, ".cf");
  return {tlearn::parse_configuration({path, read_project_file(path)}, notes), regime};
}

bool reads_targets(const TlearnJob& job) {
  return job.learns || job.log_every > 0 || is_forced_test(job);
}

tlearn::Material read_material(const TlearnJob& job, const backprop::Graph& graph,
                               std::vector<std::string>& notes) {
  const std::string data_path = job.data.empty() ? project_file(job.root, ".data") : job.data;
  const std::string data = read_project_file(data_path);
  tlearn::PatternFiles files{{data_path, data}};
  std::string teach;
  if (reads_targets(job)) {
    const std::string path = job.teach.empty() ? project_file(data_path, ".teach") : job.teach;
    teach = read_project_file(path);
    files.teach = {path, teach};
  }
  std::string reset;
  if (job.uses_resets) {
    const std::string path = job.reset.empty() ? project_file(data_path, ".reset") : job.reset;
    reset = read_project_file(path);
    files.reset = {path, reset};
  }
  tlearn::Material material = parse_material(files, graph, job.order == Order::kSequential, notes);
  if (job.learns && job.sweeps > 0)
    for (const std::string& warning : tlearn::pattern_obstacles(graph, material.patterns))
      material.warnings.push_back(located({files.teach.value_or(files.data).name}, warning));
  return material;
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
      {!reads_targets(job), {"--teach"}, "a test reads targets only with -E or -t"},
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

class TlearnRun {
 public:
  // Reads and checks everything, and writes nothing.
  TlearnRun(const TlearnJob& job, std::vector<std::string>& notes, const Monitor& monitor)
      : job_(job),
        simulator_(read_network(job, notes)),
        material_(simulator_.prepared(read_material(job, simulator_.graph(), notes))),
        sweeps_(job.sweeps.value_or(material_.patterns.count)),
        generator_(job.regime.generator, seed_of(job, monitor)),
        cohort_(simulator_.engine().make_cohort()),
        run_(simulator_, *cohort_, material_, {&generator_, 1},
             {.learn = job.learns || is_forced_test(job),
              .record = job.shown != TlearnJob::Shown::kNothing,
              .order = job.order}) {
    if (job.log_every > 0 && sweeps_ / job.log_every > kMostLogLines)
      reject({}, "the error log would have more than {}; raise -E", counted(kMostLogLines, "line"));
    if (job.checkpoint_every > 0 && sweeps_ / job.checkpoint_every > kMostCheckpoints)
      reject({}, "that would be more than {}; raise -C", counted(kMostCheckpoints, "weight file"));
    const tlearn::SavedWeights start =
        job.weights.empty() ? tlearn::SavedWeights{0, simulator_.random_weights(generator_)}
                            : tlearn::parse_weights({job.weights, read_project_file(job.weights)},
                                                    simulator_.graph(), notes);
    simulator_.set_weights(*cohort_, 0, start.weights);
    earlier_sweeps_ = start.sweeps;
    if (!job.learns && job.weights.empty())
      notes.emplace_back(
          "this network is untrained; -l FILE loads the weights that training saved");
    notes.push_back(sampling_warning(job.regime.generator, job.order, material_.patterns.count));
  }

  // Of mistakes in the files, of what cannot be learnt, and of flags that change nothing.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all = simulator_.configuration().warnings;
    const auto add = [&](const std::vector<std::string>& more) {
      all.insert(all.end(), more.begin(), more.end());
    };
    add(material_.warnings);
    if (job_.learns && sweeps_ > 0) add(tlearn::wiring_obstacles(simulator_));
    if (job_.learns && tlearn::ends_before_update(job_.regime, sweeps_))
      all.push_back(fmt::format("nothing is learnt: with -U {}, the {} end before the first update",
                                job_.regime.learning.update_every, counted(sweeps_, "sweep")));
    if (!job_.learns && job_.order != Order::kSequential)
      all.emplace_back(
          "-R and --without-replacement also hold for -V and -P, so the lines are not in the "
          "order of the .data file");
    add(idle_warnings(idle_flags(job_, simulator_, sweeps_),
                      [&](const std::string& flag) { return job_.flags.contains(flag); }));
    return all;
  }

  std::vector<std::string> run(const std::function<void(std::string_view)>& print,
                               const Monitor& monitor) && {
    if (job_.learns && job_.weights.empty()) save_weights();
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
  tlearn::Material material_;
  int64_t sweeps_;
  tlearn::Generator generator_;
  std::unique_ptr<backprop::Cohort> cohort_;
  tlearn::Run run_;
  int64_t earlier_sweeps_ = 0;
  double error_sum_ = 0;
  std::string log_;
  std::vector<std::string> written_;
};

}  // namespace

std::vector<std::string> run_tlearn(const TlearnJob& job,
                                    const std::function<void(std::string_view)>& print,
                                    const Monitor& monitor) {
  std::vector<std::string> notes;
  TlearnRun run(job, notes, monitor);
  for (const std::string& note : notes)
    if (!note.empty()) monitor.warn(note);
  for (const std::string& warning : run.warnings()) monitor.warn(warning);
  return std::move(run).run(print, monitor);
}

}  // namespace deltalab
