#include "families/naming/family.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text.h"
#include "families/naming/fit/fit.h"
#include "families/naming/forgetting.h"
#include "families/naming/idle_keys.h"
#include "families/naming/learned_words.h"
#include "families/naming/methods.h"
#include "families/naming/model.h"
#include "families/naming/page.h"
#include "families/naming/phases.h"
#include "families/naming/training_summary.h"
#include "lexicon/sources.h"

namespace deltalab::naming {
namespace {

// A phase's series are kept in the common tally as "PHASE/series".
std::string series_prefix(size_t phase) { return fmt::format("{}/", phase); }

Tally phase_tally(const Tally& all, size_t phase) {
  const std::string prefix = series_prefix(phase);
  Tally own;
  for (const auto& [name, cells] : all.series)
    if (name.starts_with(prefix)) own.series[name.substr(prefix.size())] = cells;
  return own;
}

// Adds `part` to `whole`; the one-row tables "summary" are joined side by side.
void combine(PointSummary& whole, PointSummary part) {
  for (Table& table : part.tables) {
    const auto same = std::find_if(whole.tables.begin(), whole.tables.end(),
                                   [&](const Table& own) { return own.name == table.name; });
    if (same == whole.tables.end())
      whole.tables.push_back(std::move(table));
    else if (table.name == "summary")
      same->columns.insert(same->columns.end(), table.columns.begin(), table.columns.end());
    else
      same->append(table);
  }
  for (const auto lines :
       {&PointSummary::headline, &PointSummary::findings, &PointSummary::warnings})
    (whole.*lines).insert((whole.*lines).end(), (part.*lines).begin(), (part.*lines).end());
}

// Every table gets the column `phase`, and each phase's summary becomes a row of "phases". The
// point's own summary and headline are those of the last phase.
void mark_phase(PointSummary& summary, const std::string& name, bool is_last) {
  const Table unmarked = *find_table(summary.tables, "summary");
  for (Table& table : summary.tables) {
    table.columns.insert(table.columns.begin(), constant_column("phase", name, table.rows()));
    if (table.name == "summary") table.name = "phases";
  }
  for (auto* lines : {&summary.findings, &summary.warnings})
    for (std::string& line : *lines) line = fmt::format("Phase '{}': {}", name, line);
  if (is_last)
    summary.tables.push_back(unmarked);
  else
    summary.headline.clear();
}

// The words that the phases will look up, found without reading the vocabulary, which is taken to
// be a file of word vectors.
WantedWords needed_words(const Parameters& experiment, Inputs& inputs) {
  // A procedure asks the source only for its own sets, which vectors lack, and for "the rest".
  const Vocabulary unread{.source = has_meanings(experiment) ? chosen_source(experiment)
                                                             : experiment["vocabulary.norms"].text,
                          .fold = inputs.fold};
  std::vector<StimulusNames> names;
  for (const PhaseParameters& phase : read_phases(experiment)) {
    if (phase.parameters["procedure.fillers"].text == "rest") return every_word();
    names.push_back(procedure_kind(phase.parameters).read_words(phase.parameters, inputs, unread));
  }
  return wanted_words(names);
}

LearnedWords read_words(const Parameters& parameters, std::span<const PhaseParameters> phases,
                        Inputs& inputs) {
  const std::shared_ptr<const Vocabulary> source =
      load_vocabulary(parameters, inputs, [&] { return needed_words(parameters, inputs); });
  std::vector<StimulusNames> names;
  for (const PhaseParameters& phase : phases)
    names.push_back(procedure_kind(phase.parameters).read_words(phase.parameters, inputs, *source));
  const auto tables = [&](WordColumn& column) {
    for (const PhaseParameters& phase : phases)
      read_procedure_tables(phase.parameters, inputs, column);
  };
  return learn_words(parameters, *source, names, tables, inputs);
}

class NamingSimulation final : public Simulation {
 public:
  NamingSimulation(const ModelKind& kind, const Parameters& parameters,
                   std::span<const PhaseParameters> phases, Inputs& inputs)
      : kind_(kind),
        measures_{kind.about.response},
        seed_(parameters.integer("seed")),
        with_trials_(parameters.boolean("output.trials")),
        exclude_stalled_(parameters.boolean("training.exclude_non_monotonic")),
        words_(read_words(parameters, phases, inputs)),
        training_(read_training(kind, parameters, words_.vocabulary)),
        relatedness_(words_.vocabulary) {
    std::vector<Dynamics> stages{training_.dynamics};
    Dynamics fading;
    for (size_t index = 0; index < phases.size(); ++index) {
      phases_.push_back(make_phase(kind, phases[index],
                                   {phases[index].parameters, inputs, words_.vocabulary,
                                    relatedness_, measures_, words_.phases[index]}));
      for (const Dynamics& dynamics : phases_.back().dynamics.all()) stages.push_back(dynamics);
      phases_.back().fading_before = fading;
      if (std::isfinite(forgetting_constant(phases[index].parameters)))
        fading = phases_.back().dynamics.usual();
      test_trials_ += phases_.back().procedure->trial_count();
    }
    constexpr size_t kMostTestTrials = 1'000'000;
    if (test_trials_ > kMostTestTrials)
      reject(phases_.back().where, "each participant would get {}, and the limit is {}",
             counted(test_trials_, "test trial"), counted(kMostTestTrials, "trial"));
    require_continuable(phases_);
    model_ = kind.build(parameters, inputs, words_.vocabulary, stages);
  }

  int64_t chunk_size() const override {
    constexpr double kChunkCost = 1e8;
    constexpr double kTypicalEpochs = 20;
    constexpr double kMostRows = 20000;
    const double epochs = training_.until_accurate ? kTypicalEpochs : training_.epochs;
    double epoch_trials = 0;
    for (const Word& word : words_.vocabulary.words) epoch_trials += word.frequency;
    const double trials = epochs * epoch_trials + test_trials_;
    const double fitting =
        std::min(kChunkCost / (trials * model_->trial_cost()), kMostRows / test_trials_);
    return static_cast<int64_t>(std::clamp(fitting, 1.0, 25.0));
  }

  ChunkResult simulate(ParticipantRange range, const Monitor& monitor) const override {
    ChunkResult result{.tables = {participants_table()}};
    std::vector<PhaseRecord> records(phases_.size());
    std::vector<Tally> tallies(phases_.size());
    TrialColumns columns(range.count * test_trials_);
    if (with_trials_) describe(0, records, columns);
    const FlushToZero flush;  // once, since switching it for every block is slow
    std::optional<Participant> reused;
    for (int64_t number = range.first; number < range.end(); ++number) {
      if (reused)
        reused->restart(seed_, number);
      else
        reused.emplace(*model_, words_.vocabulary.words.size(), seed_, number, monitor);
      Participant& participant = *reused;
      const TrainingRecord record = participant.train(training_);
      if (training_.until_accurate && !record.converged)
        monitor.warn(early_warning(number, record, training_, words_.vocabulary));
      const std::vector<double> extras = participant.speaker().extras();
      run_phases(phases_, training_, number, participant, records);

      const bool included = record.monotonic || !exclude_stalled_;
      RowWriter row = add_participant(number, record, result.tables[0]);
      for (size_t index = 0; index < kind_.about.extras.size(); ++index) {
        row.real(kind_.about.extras[index].name, extras.at(index));
        if (included) result.tally.cells("extras", index + 1)[index].add(extras[index]);
      }
      measure_training(record, included, result.tally);
      if (included) measure(records, tallies);
      if (with_trials_) describe(number, records, columns);
    }
    if (with_trials_) result.tables.push_back(columns.take_table());
    for (size_t phase = 0; phase < phases_.size(); ++phase)
      for (auto& [name, cells] : tallies[phase].series)
        result.tally.series[series_prefix(phase) + name] = std::move(cells);
    return result;
  }

  PointSummary summarise(const Tally& everyone) const override {
    PointSummary whole = summarise_training(everyone, training_, words_.vocabulary);
    for (size_t index = 0; const Measure& extra : kind_.about.extras) {
      RowWriter(whole.tables[0], 0).estimate(extra, mean_estimate(everyone.at("extras", index++)));
      whole.headline.push_back(extra.name);
    }
    for (size_t index = 0; index < phases_.size(); ++index) {
      const Phase& phase = phases_[index];
      const Tally own = phase_tally(everyone, index);
      PointSummary part = phase.procedure->summarise(own);
      combine(part, summarise_errors(own));
      if (everyone.at("epochs").count == 0) part.findings.clear();
      if (!phase.name.empty()) mark_phase(part, phase.name, index + 1 == phases_.size());
      combine(whole, std::move(part));
    }
    return whole;
  }

  std::vector<IdleRule> idle_keys(const Parameters& parameters) const override {
    return idle_naming_keys(kind_, parameters);
  }

 private:
  Table participants_table() const {
    Table table{.name = "participants"};
    for (const char* name : {"participant", "epochs", "converged", "monotonic", "words_missed"})
      table.columns.push_back({name, ColumnType::kInteger});
    for (const Measure& extra : kind_.about.extras) table.columns.push_back({extra.name});
    return table;
  }

  static RowWriter add_participant(int64_t number, const TrainingRecord& record, Table& table) {
    return table.add_row()
        .integer("participant", number)
        .integer("epochs", record.accuracy.size())
        .integer("converged", record.converged)
        .integer("monotonic", record.monotonic)
        .integer("words_missed", record.missed.size());
  }

  void measure(std::span<const PhaseRecord> records, std::span<Tally> tallies) const {
    for (size_t phase = 0; phase < phases_.size(); ++phase) {
      const auto& [schedule, outcomes] = records[phase];
      phases_[phase].procedure->measure(schedule, outcomes, tallies[phase]);
      measure_errors({schedule, outcomes}, relatedness_, tallies[phase]);
    }
  }

  void describe(int64_t number, std::span<const PhaseRecord> records, TrialColumns& columns) const {
    int64_t trial = 0;
    for (size_t index = 0; index < phases_.size(); ++index) {
      const Phase& phase = phases_[index];
      const auto& [schedule, outcomes] = records[index];
      std::vector<double>& participant = columns.integers("participant");
      participant.insert(participant.end(), outcomes.size(), number);
      if (!phase.name.empty()) {
        Column& names = columns.text("phase");
        names.values.insert(names.values.end(), outcomes.size(), level_code(names, phase.name));
      }
      for (double& cell : add_cells(columns.integers("trial"), outcomes.size())) cell = ++trial;
      phase.procedure->describe(schedule, columns);
      describe_responses({schedule, outcomes}, words_.vocabulary, measures_.time, columns);
      columns.finish_rows(outcomes.size());
    }
  }

  const ModelKind& kind_;
  Measures measures_;
  uint64_t seed_;
  bool with_trials_;
  bool exclude_stalled_;
  LearnedWords words_;
  Training training_;
  Relatedness relatedness_;
  std::vector<Phase> phases_;
  size_t test_trials_ = 0;
  std::unique_ptr<const Model> model_;
};

}  // namespace

LearnedWords learned_words(const Parameters& parameters, Inputs& inputs) {
  return read_words(parameters, read_phases(parameters), inputs);
}

Family family(const std::vector<ModelKind>& kinds) {
  std::vector<Parameter> declared = common_parameters();
  declare(declared, vocabulary_parameters());
  declared.push_back(learned_words_parameter());
  declared.push_back(
      {.key = "model.kind",
       .fallback = kinds[0].about.name,
       .help = "The model of word production. \"oppenheim\" is that of Oppenheim, Dell and "
               "Schwartz (2010), in which a word either has a feature or does not. "
               "\"seip-extended\" lets features differ in strength, and \"seip-modified\" also "
               "lets activation spread back from words to features.",
       .label = "Model"});
  declare(declared, training_parameters());
  declare(declared, procedure_parameters());
  declared.push_back(trial_keys_parameter());
  declared.push_back(phases_parameter());
  declare(declared, fit::data_parameters());
  const auto prepare = [kinds](const Parameters& parameters, Inputs& inputs) {
    return std::make_unique<NamingSimulation>(kind_of(parameters, kinds), parameters,
                                              read_phases(parameters), inputs);
  };
  const auto foresee = [](const Parameters& parameters, Inputs& inputs) {
    WantedWords wanted = needed_words(parameters, inputs);
    wanted.add(words_in_keys(parameters, inputs));
    return wanted;
  };
  const auto fit = [kinds](const Family& family, const Parameters& parameters, Inputs& inputs,
                           const Monitor& monitor, const OnUnderstood& on_understood) {
    return fit::fit_to_people(family, kinds, parameters, inputs, monitor, on_understood);
  };
  return Family{"naming",       "Picture naming",    declared, prepare, naming_sections,
                naming_methods, refine_naming_sweep, foresee,  fit,     fit::fit_page}
      .with_models(kinds);
}

}  // namespace deltalab::naming
