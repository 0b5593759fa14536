#include "app/tlearn_job.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "base/text.h"
#include "formats/files.h"
#include "tlearn/weight_file.h"

namespace deltalab {
namespace {

using tlearn::project_file;

constexpr int64_t kMostLogLines = 10'000'000;
constexpr int64_t kMostCheckpoints = 100'000;
constexpr int64_t kNoParticipant = 0;

// Teacher forcing belongs to learning, so a forced test is training that never reaches an update.
bool is_forced_test(const TlearnJob& job) {
  return !job.learns && job.regime.learning.teacher_forcing;
}

tlearn::Simulator read_network(const TlearnJob& job, std::vector<std::string>& notes) {
  tlearn::Regime regime = job.regime;
  if (is_forced_test(job)) regime.learning.update_every = std::numeric_limits<int64_t>::max();
  const std::string path = project_file(job.root, ".cf");
  return {tlearn::parse_configuration({path, read_file(in_any_case(path))}, notes), regime};
}

tlearn::Material read_material(const TlearnJob& job, const network::Graph& graph,
                               std::vector<std::string>& notes) {
  const std::string data_path = job.data.empty() ? project_file(job.root, ".data") : job.data;
  const std::string data = read_file(in_any_case(data_path));
  tlearn::PatternFiles files{{data_path, data}};
  std::string teach;
  if (job.learns || job.log_every > 0 || is_forced_test(job)) {
    const std::string path = job.teach.empty() ? project_file(data_path, ".teach") : job.teach;
    teach = read_file(in_any_case(path));
    files.teach = {path, teach};
  }
  std::string reset;
  if (job.uses_resets) {
    const std::string path = job.reset.empty() ? project_file(data_path, ".reset") : job.reset;
    reset = read_file(in_any_case(path));
    files.reset = {path, reset};
  }
  return parse_material(files, graph, job.order == tlearn::Order::kSequential, notes);
}

uint32_t seed_of(const TlearnJob& job, const Monitor& monitor) {
  if (job.seed) return *job.seed;
  if (!job.weights.empty() && job.order == tlearn::Order::kSequential) return 0;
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
        job.weights.empty()
            ? tlearn::SavedWeights{0, simulator_.random_weights(generator_)}
            : tlearn::parse_weights({job.weights, read_file(in_any_case(job.weights))},
                                    simulator_.graph(), notes);
    simulator_.set_weights(*cohort_, 0, start.weights);
    earlier_sweeps_ = start.sweeps;
    if (!job.learns && job.weights.empty())
      notes.emplace_back(
          "this network is untrained; -l FILE loads the weights that training saved");
    notes.push_back(sampling_warning(job.regime.generator, job.order, material_.patterns.count));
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
      error_sum_ += run_.batch_error(0, kNoParticipant);
      if (job_.shown != TlearnJob::Shown::kNothing) print(activation_lines(batch));
      stopped = is_due(job_.log_every) && log_error() < job_.stop_below && job_.stop_below > 0;
      if (job_.learns && (stopped || run_.done() == sweeps_ || is_due(job_.checkpoint_every)))
        save_weights();
    }
    save_log();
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

  void save_weights() {
    const tlearn::SavedWeights saved{earlier_sweeps_ + run_.done(),
                                     simulator_.weights(*cohort_, 0, kNoParticipant, run_.done())};
    save(project_file(job_.root, fmt::format(".{}.wts", saved.sweeps)),
         format_weights(saved, simulator_.graph()));
  }

  // A test on other patterns keeps its log apart from training's.
  void save_log() {
    if (job_.log_every > 0)
      save(project_file(job_.learns || job_.data.empty() ? job_.root : job_.data, ".err"), log_);
  }

  [[noreturn]] void interrupt(const Monitor& monitor) {
    if (job_.learns && run_.done() > 0) {
      save_log();
      save_weights();
      monitor.warn(
          fmt::format("training so far is saved; go on from it with -l '{}'", written_.back()));
    }
    throw Interrupted();
  }

  void save(const std::string& path, const std::string& text) {
    write_file(path, text);
    written_.push_back(path);
  }

  const TlearnJob& job_;
  tlearn::Simulator simulator_;
  tlearn::Material material_;
  int64_t sweeps_;
  tlearn::Generator generator_;
  std::unique_ptr<network::Cohort> cohort_;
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
  return std::move(run).run(print, monitor);
}

}  // namespace deltalab
