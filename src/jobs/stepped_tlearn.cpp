#include "jobs/stepped_tlearn.h"

#include <cmath>
#include <utility>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/architecture.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/files/pattern_table.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/participant_rows.h"
#include "families/tlearn/phase_keys.h"
#include "jobs/record.h"
#include "jobs/stepped_keys.h"

namespace deltalab {
namespace {

bool holds_frame(const Settings& keys) {
  return keys.table || std::any_of(keys.items.begin(), keys.items.end(), holds_frame);
}

// The table `name` of one outcome, without the column "participant".
Table rows_of(const tlearn::Project& project, const tlearn::Outcome& outcome,
              const std::string& name) {
  tlearn::ParticipantRows rows(project);
  rows.add(0, outcome);
  const std::vector<Table> tables = std::move(rows).tables();
  Table table = *find_table(tables, name);
  table.columns.erase(table.columns.begin());
  return table;
}

Parameters for_participant(const ExperimentSource& source, int64_t participant) {
  const Parameters experiment = stepped_parameters(source, "tlearn", participant);
  Settings written = experiment.written();
  written.set("participants", participant);
  written.erase_entry("output");
  return experiment.rewritten(std::move(written));
}

}  // namespace

SteppedTlearn::SteppedTlearn(const ExperimentSource& source, int64_t participant,
                             const Monitor& monitor)
    : source_(source),
      parameters_(for_participant(source, participant)),
      phase_(tlearn::read_phases(parameters_)[0].name),
      trained_(stage(phase_, Settings::section(), monitor)),
      learner_(tlearn::make_learner(*trained_, participant)) {
  if (learner_.weights.empty())
    reject({}, "model.weights has no weights for participant {}", participant);
  begin_training(trained_, std::exchange(learner_.weights, {}));
}

SteppedTlearn::SteppedTlearn(const SteppedTlearn& other)
    : source_(other.source_),
      parameters_(other.parameters_),
      phase_(other.phase_),
      readings_(other.readings_),
      told_(other.told_),
      stages_(other.stages_),
      trained_(other.trained_),
      learner_(other.learner_),
      simulator_(other.simulator_),
      cohort_(other.cohort_->copy()),
      unlogged_error_(other.unlogged_error_),
      sweeps_(other.sweeps_),
      records_(other.records_),
      resets_(other.resets_) {
  if (other.run_) run_.emplace(*other.run_, *cohort_, std::span(&learner_.generator, 1));
}

std::vector<std::string> SteppedTlearn::phases() const {
  return mapped(parameters_["phases"].items, &Settings::key);
}

void SteppedTlearn::enter_phase(const std::string& name, const Monitor& monitor) {
  if (!is_among(phases(), name))
    reject({}, "there is no phase '{}'; there {}", name,
           phases().empty() ? "are none" : "are " + listed(phases()));
  if (name == phase_) return;
  begin_training(stage(name, Settings::section(), monitor), weights());
  phase_ = name;
}

SteppedTlearn::SharedProject SteppedTlearn::stage(const std::string& phase, const Settings& keys,
                                                  const Monitor& monitor) {
  constexpr size_t kMostStages = 16;
  const std::string name = phase + keys.to_toml();
  if (stages_.contains(name)) return stages_.at(name);
  Settings written = parameters_.written();
  for (const tlearn::PhaseParameters& each : tlearn::read_phases(parameters_))
    if (each.name == phase)
      written = tlearn::phase_parameters(each.parameters, keys, keys.entry("lesion") == nullptr)
                    .written();
  written.erase_entry("phases");

  FileInputs inputs = checked_inputs(source_, monitor);
  inputs.start_from(readings_);
  tlearn::Project project = tlearn::read_project(parameters_.rewritten(std::move(written)), inputs);
  project.writes_activations = true;
  readings_ = inputs.readings();
  for (const std::string& note : inputs.notes())
    if (!is_among(told_, note)) monitor.note(told_.emplace_back(note));
  for (const std::string& warning : inputs.warnings())
    if (!is_among(told_, warning)) monitor.warn(told_.emplace_back(warning));
  auto shared = std::make_shared<const tlearn::Project>(std::move(project));
  if (stages_.size() == kMostStages)
    std::erase_if(stages_, [&](const auto& entry) { return entry.second != trained_; });
  if (!holds_frame(keys)) stages_[name] = shared;
  return shared;
}

void SteppedTlearn::begin_training(SharedProject project, const std::vector<float>& weights) {
  const tlearn::Simulator& whole = project->phases[0].simulator;
  auto simulator = std::make_shared<const tlearn::Simulator>(
      whole.with_frozen(tlearn::cut_connections(whole.graph(), learner_.damage)));
  run_.reset();
  cohort_ = simulator->engine().make_cohort();
  simulator_ = std::move(simulator);
  trained_ = std::move(project);
  simulator_->set_weights(*cohort_, 0, weights);
  unlogged_error_ = 0;
}

void SteppedTlearn::reject_divergence() const {
  reject({}, "{}", tlearn::divergence_message(trained_->phases[0].simulator, sweeps_ > 0));
}

std::vector<float> SteppedTlearn::weights() const {
  std::optional<std::vector<float>> weights = simulator_->weights(*cohort_, 0);
  if (!weights) reject_divergence();
  return std::move(*weights);
}

Table SteppedTlearn::units() const {
  const std::vector<std::string> roles = tlearn::slot_roles(graph());
  Table table;
  for (uint32_t slot = 1; slot < graph().slots(); ++slot)
    table.add_row()
        .text("node", tlearn::slot_name(graph(), slot))
        .text("name", trained_->unit_names[slot])
        .text("role", roles[slot]);
  return table;
}

Table SteppedTlearn::connections() const { return tlearn::weight_table(graph(), weights()); }

Table SteppedTlearn::wiring() const {
  return tlearn::weight_table(graph(), std::vector<float>(graph().connections.size()));
}

void SteppedTlearn::set_weights(std::span<const double> weights) {
  std::vector<float> own(weights.begin(), weights.end());
  if (own.size() != graph().connections.size())
    reject({}, "the network has {}, not {}", counted(graph().connections.size(), "weight"),
           own.size());
  if (!std::all_of(own.begin(), own.end(), [](float weight) { return std::isfinite(weight); }))
    reject({}, "the weights must have no missing or infinite values");
  for (const uint32_t c : tlearn::cut_connections(graph(), learner_.damage)) own[c] = 0;
  begin_training(trained_, own);
}

std::string SteppedTlearn::weight_file() const {
  return tlearn::format_weights({sweeps_, weights()}, graph());
}

void SteppedTlearn::load_weight_file(const tlearn::SourceText& file, const Monitor& monitor) {
  std::vector<std::string> notes;
  const tlearn::SavedWeights saved = tlearn::parse_weights(file, graph(), notes);
  for (const std::string& note : notes) monitor.note(note);
  set_weights(std::vector<double>(saved.weights.begin(), saved.weights.end()));
  sweeps_ = saved.sweeps;
}

Table SteppedTlearn::train(std::optional<int64_t> sweeps, const Settings& keys,
                           const Monitor& monitor) {
  if (sweeps && (*sweeps < 0 || *sweeps > tlearn::kMostSweeps))
    reject({}, "sweeps must be from 0 to {}, not {}", tlearn::kMostSweeps, *sweeps);
  if (SharedProject project = stage(phase_, keys, monitor); project != trained_)
    begin_training(std::move(project), weights());
  const tlearn::Phase& phase = trained_->phases[0];
  tlearn::Run& run =
      run_ ? *run_
           : run_.emplace(
                 *simulator_, *cohort_, *phase.training, std::span(&learner_.generator, 1),
                 tlearn::RunOptions{.learn = true, .record = records_, .order = phase.order});
  const std::vector<float>& targets = phase.training->patterns.targets;
  if (phase.sweeps == 0 && sweeps > 0 &&
      std::all_of(targets.begin(), targets.end(), [](float target) { return std::isnan(target); }))
    reject({}, "these patterns have no targets to learn from");
  Table curve{"error_curve", {{"sweep", ColumnType::kInteger}, {"error"}}};
  const int64_t every = phase.log_every;
  for (const int64_t end = run.done() + sweeps.value_or(phase.sweeps); run.done() < end;) {
    monitor.throw_if_cancelled();
    sweeps_ += run.advance(std::min(end - run.done(), every - run.done() % every));
    unlogged_error_ += run.batch_error(0);
    if (!std::isfinite(unlogged_error_)) reject_divergence();
    if (run.done() % every != 0) continue;
    const double error = std::sqrt(std::exchange(unlogged_error_, 0) / every);
    curve.add_row().integer("sweep", sweeps_).real("error", error);
    if (error < phase.stop_below) break;
  }
  return curve;
}

Table SteppedTlearn::lesion(const Settings& keys, const Monitor& monitor) {
  const SharedProject project = stage(phase_, keys, monitor);
  const tlearn::Lesion& lesion = project->phases[0].lesion;
  if (lesion.is_empty()) reject({}, "there is nothing to lesion; name nodes or connections");
  for (const std::string& warning : lesion.warnings()) monitor.warn(warning);
  std::vector<float> own = weights();
  // It is marked as diverged so that it has no other rows.
  const tlearn::Outcome outcome{
      .diverged = true, .damage = lesion.apply(graph(), learner_.lesions, learner_.damage, own)};
  begin_training(trained_, own);
  return rows_of(*project, outcome, "lesions");
}

tlearn::Responses SteppedTlearn::responses(const tlearn::Phase& phase, tlearn::Kept kept,
                                           const Monitor& monitor) const {
  const std::vector<float> own = weights();
  tlearn::Responses taken =
      std::move(tlearn::take_test(phase.simulator, phase.test, {&own, 1}, kept, monitor)[0]);
  if (taken.diverged) reject_divergence();
  return taken;
}

Table SteppedTlearn::test(const std::string& table, const Settings& keys, const Monitor& monitor) {
  const SharedProject project = stage(phase_, keys, monitor);
  const tlearn::Kept kept =
      table == "activations" ? tlearn::Kept::kAllActivations : tlearn::Kept::kScores;
  const tlearn::Outcome outcome{.responses = responses(project->phases[0], kept, monitor)};
  return rows_of(*project, outcome, table);
}

SteppedTlearn::Presentation SteppedTlearn::present(const std::string& input,
                                                   const std::optional<std::string>& target) {
  if (simulator_->regime().copies > 1)
    reject({}, "backpropagation through time takes several patterns at once; use train and test");
  const tlearn::Symbols& symbols = trained_->notation.symbols;
  backprop::Patterns patterns;
  patterns.count = tlearn::add_cells({input}, symbols.inputs, {"the input"}, patterns.inputs);
  if (!target)
    patterns.targets.resize(patterns.count * graph().outputs.size(), backprop::kDontCare);
  else if (const size_t taught =
               tlearn::add_cells({*target}, symbols.outputs, {"the target"}, patterns.targets);
           taught != patterns.count)
    reject({}, "there {} {} but {}", patterns.count == 1 ? "is" : "are",
           counted(patterns.count, "input"), counted(taught, "target"));

  const bool learns = target.has_value();
  const size_t lanes = simulator_->engine().cohort_size();
  std::vector<float> errors(lanes);
  std::vector<float> nodes(lanes * graph().nodes());
  for (uint32_t pattern = 0; pattern < patterns.count; ++pattern) {
    const std::vector<uint32_t> order(lanes, pattern);
    const uint8_t resets = std::exchange(resets_[learns], false);
    cohort_->run({&patterns, 1, learns, order.data(), &resets, errors.data(), nodes.data()});
    sweeps_ += learns ? 1 : 0;
    if (!std::isfinite(errors[0])) reject_divergence();
  }
  Presentation last{.activations = {patterns.inputs.end() - graph().inputs, patterns.inputs.end()},
                    .error = learns ? std::sqrt(errors[0]) : kMissing};
  for (uint32_t node = 0; node < graph().nodes(); ++node)
    last.activations.push_back(nodes[node * lanes]);
  const std::vector<float> outputs =
      mapped(graph().outputs, [&](uint32_t node) { return nodes[node * lanes]; });
  if (!symbols.outputs.empty())
    last.response = symbols.outputs.spelt(symbols.outputs.nearest(outputs.data()));
  return last;
}

}  // namespace deltalab
