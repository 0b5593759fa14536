#include "host/tlearn_report.h"

#include "core/text.h"
#include "families/tlearn/generator.h"
#include "host/files.h"
#include "host/system.h"
#include "host/threads.h"

namespace deltalab {
namespace {

// 0.3, not the 0.30000001 that its float comes to. Both give that float again.
double as_typed(float number) { return parse_number(fmt::format("{}", number)).value_or(number); }

void set_learning_keys(const TlearnJob& job, Settings& keys) {
  constexpr int64_t kMostCurvePoints = 100'000;
  const backprop::Learning& learning = job.regime.learning;
  keys.set("model.learning_rate", as_typed(learning.rate));
  keys.set("model.momentum", as_typed(learning.momentum));
  keys.set("model.update_every", learning.update_every);
  if (learning.cross_entropy) keys.set("model.rule", "cross-entropy");
  if (learning.teacher_forcing) keys.set("model.teacher_forcing", true);
  keys.set("training.order", order_names()[static_cast<size_t>(job.order)]);
  const int64_t sweeps = job.sweeps.value_or(0);
  if (job.log_every > 0 && (job.stop_below > 0 || sweeps / job.log_every <= kMostCurvePoints))
    keys.set("training.log_every", job.log_every);
  if (job.stop_below > 0) keys.set("training.stop_below", job.stop_below);
}

ExperimentSource same_experiment(const TlearnJob& job, uint32_t seed) {
  if (!job.learns && job.regime.learning.teacher_forcing)
    reject({}, "a report's test has no teacher forcing; leave out -t or --report");
  Settings keys = Settings::section({{"participants", 1}, {"seed", int64_t{seed}}});
  keys.set("model.kind", "tlearn");
  keys.set("model.generator", tlearn::generator_names()[static_cast<size_t>(job.regime.generator)]);
  keys.set("training.sweeps", job.learns ? job.sweeps.value_or(0) : 0);
  keys.set("training.reset", job.uses_resets);
  for (const auto& [key, file] : {std::pair("model.project", job.root),
                                  {"model.weights", job.weights},
                                  {"model.symbols", job.symbols},
                                  {"model.node_names", job.node_names},
                                  {"training.data", job.data},
                                  {"training.teach", job.teach},
                                  {"training.reset", job.reset},
                                  {"test.labels", job.names}})
    if (!file.empty()) keys.set(key, file);
  if (job.weights.empty()) keys.set("model.bias_offset", as_typed(job.regime.bias_offset));
  if (job.regime.learning.rtrl) keys.set("model.algorithm", "rtrl");
  if (job.regime.copies > 1) {
    keys.set("model.algorithm", "bptt");
    keys.set("model.copies", int64_t{job.regime.copies});
  }
  if (job.learns) set_learning_keys(job, keys);
  return {.settings = keys.placed_at({"--report"}), .system = &this_machine()};
}

}  // namespace

TlearnReport::TlearnReport(const TlearnJob& job, uint32_t seed)
    : file_(job.report), run_(same_experiment(job, seed), {}) {}

std::vector<std::string> TlearnReport::write(const Monitor& monitor) const {
  // Its warnings have been given, in terms of flags.
  const Monitor quiet{.cancelled = monitor.cancelled, .on_progress = monitor.on_progress};
  const Result result = finish(run_job(run_, {}, quiet), 1);
  write_file(file_, render_html(result.page));
  return result.findings;
}

}  // namespace deltalab
