#include "habituation/family.h"

#include <algorithm>

#include "base/text.h"
#include "habituation/measures.h"
#include "habituation/obstacles.h"
#include "tlearn/divergence.h"
#include "tlearn/obstacles.h"

namespace deltalab::habituation {
namespace {

constexpr ColumnType kWhole = ColumnType::kInteger;

std::vector<Parameter> all_parameters() {
  std::vector<Parameter> declared = common_parameters();
  declared.push_back(
      {.key = "model.kind",
       .choices = {"autoencoder", "threshold"},
       .help = "A network that looks for as long as it fails to reproduce an item, or Thomas's "
               "fixed function of an item's dissimilarity."});
  for (const auto& part : {autoencoder_parameters(), threshold_parameters(), stimulus_parameters(),
                           procedure_parameters(), comparison_parameters()})
    declare(declared, part);
  return declared;
}

class Habituation : public Simulation {
 public:
  Habituation(const Parameters& parameters, Inputs& inputs)
      : learns_(parameters.text("model.kind") == "autoencoder"),
        writes_trials_(parameters.boolean("output.trials")),
        stimuli_(read_stimuli(parameters, inputs, !learns_)),
        procedure_(read_procedure(parameters, learns_)),
        comparisons_(read_comparisons(parameters, stimuli_)) {
    if (parameters.integer("participants") < stimuli_.groups.size())
      reject(parameters.where("participants"), "participants are shared among {}, so {} is too few",
             counted(stimuli_.groups.size(), "group"), parameters.integer("participants"));
    check_size();
    for (const Group& group : stimuli_.groups) {
      models_.push_back(learns_
                            ? make_autoencoder(parameters, group, stimuli_.groups.size(), inputs)
                            : make_threshold_model(parameters, group));
      const std::string warning = tlearn::sampling_warning(
          models_.back()->generator(), procedure_.order, group.familiarisation.size());
      if (!warning.empty()) inputs.note(warning);
      first_items_.push_back(item_names_.size());
      for (const std::vector<Item>* items : {&group.test, &group.familiarisation})
        for (const Item& item : *items) item_names_.push_back(item.name);
    }
    if (learns_)
      for (const std::string& warning : tlearn::wiring_obstacles(*models_[0]->network()))
        inputs.warn(warning);
  }

  int64_t chunk_size() const override {
    const Model& model = *models_[0];
    const int64_t work =
        procedure_.presentations + procedure_.checkpoints.size() * stimuli_.groups[0].test.size();
    const int64_t cohorts = std::clamp<int64_t>(16 * model.presentations_at_once() / work, 1, 64);
    const auto groups = static_cast<int64_t>(models_.size());
    return (cohorts + groups - 1) / groups * groups * model.cohort_size();
  }

  ChunkResult simulate(ParticipantRange participants, const Monitor& monitor) const override {
    ChunkResult result;
    std::vector<Record> records(participants.count);
    for (size_t group = 0; group < models_.size(); ++group) {
      std::vector<int64_t> members;
      for (int64_t participant = participants.first; participant < participants.end();
           ++participant)
        if (group_of(participant) == group) members.push_back(participant);
      const size_t size = models_[group]->cohort_size();
      for (size_t first = 0; first < members.size(); first += size) {
        std::vector<Record> cohort = run_procedure(
            procedure_, *models_[group], stimuli_.groups[group],
            std::span(members).subspan(first, std::min(size, members.size() - first)), monitor);
        const auto diverged = std::stable_partition(
            cohort.begin(), cohort.end(), [](const Record& record) { return !record.diverged; });
        for (const Record& record : std::span(diverged, cohort.end()))
          tlearn::tally_divergence(record.presentations, result.tally);
        const std::span<Record> finished(cohort.begin(), diverged);
        for (Record& record : finished) measure_hidden_distance(arm(group), record);
        if (!finished.empty()) add_to_tally(arm(group), finished, result.tally);
        for (Record& record : cohort) {
          record.insides = {};
          records[record.participant - participants.first] = std::move(record);
        }
      }
    }
    if (writes_trials_) result.tables.push_back(trials_table(records));
    result.tables.push_back(participants_table(records));
    return result;
  }

  PointSummary summarise(const Tally& everyone) const override {
    PointSummary summary{.tables = {{"summary"}}};
    double participants = 0;
    for (size_t group = 0; group < models_.size(); ++group)
      participants += everyone.at(arm(group).series("trials")).count;
    summary.tables[0].add_row().integer("participants", participants);
    SummaryColumns columns;
    for (size_t group = 0; group < models_.size(); ++group) {
      for (std::string& warning : procedure_obstacles(arm(group)))
        if (std::count(summary.warnings.begin(), summary.warnings.end(), warning) == 0)
          summary.warnings.push_back(std::move(warning));
      summarise_group(arm(group), everyone, columns, summary);
      summarise_insides(arm(group), everyone, summary.tables);
    }
    columns.write(summary);
    summary.tables.push_back(stimuli_.coding);
    if (learns_)
      tlearn::summarise_divergence(*models_[0]->network(), everyone, participants, summary);
    return summary;
  }

  std::vector<IdleRule> idle_keys(const Parameters& parameters) const override {
    std::vector<Arm> arms;
    arms.reserve(models_.size());
    for (size_t group = 0; group < models_.size(); ++group) arms.push_back(arm(group));
    return idle_habituation_keys(parameters, arms, stimuli_.coding);
  }

 private:
  // A chunk holds a cohort of every group, and all their looking times.
  void check_size() const {
    constexpr size_t kMostLookingTimes = 500'000;
    size_t times = 0;
    for (const Group& group : stimuli_.groups)
      times += procedure_.checkpoints.size() * group.test.size() +
               std::min<size_t>(procedure_.presentations / procedure_.presentations_per_trial,
                                procedure_.trials_kept);
    if (times > kMostLookingTimes)
      reject(stimuli_.origin,
             "one infant of each group would give {}, but the most is {}; use fewer "
             "procedure.checkpoints, or set output.trials = false",
             counted(times, "looking time"), kMostLookingTimes);
  }

  // Participants join the groups in turn.
  size_t group_of(int64_t participant) const { return (participant - 1) % models_.size(); }

  Arm arm(size_t group) const {
    return {stimuli_.groups[group], comparisons_[group], procedure_, *models_[group],
            stimuli_.units};
  }

  // Puts the column "group" after "participant", if there are groups.
  void add_groups(Table& table) const {
    if (stimuli_.groups[0].name.empty()) return;
    Column column{"group", ColumnType::kText};
    for (const Group& group : stimuli_.groups) column.levels.push_back(group.name);
    for (const double participant : table.columns[0].values)
      column.values.push_back(group_of(participant));
    table.columns.insert(table.columns.begin() + 1, std::move(column));
  }

  Table trials_table(const std::vector<Record>& records) const {
    Table table{"trials",
                {{"participant", kWhole},
                 {"phase", ColumnType::kText, {}, {"familiarisation", "test"}},
                 {"trial", kWhole},
                 {"item", ColumnType::kText, {}, item_names_},
                 {.name = "looking", .decimals = 6},
                 {.name = "looking_untrained", .decimals = 6}}};
    for (const Record& record : records) {
      if (record.diverged) continue;
      const size_t group = group_of(record.participant);
      double trial = 0;
      const auto add = [&](double phase, size_t item, double looking, double untrained) {
        auto column = table.columns.begin();
        for (const double cell :
             {static_cast<double>(record.participant), phase, ++trial,
              static_cast<double>(first_items_[group] + item), looking, untrained})
          (column++)->values.push_back(cell);
      };
      const auto last = arm(group).looking(record, arm(group).last_checkpoint());
      for (const auto& [item, looking] : record.familiarisation)
        add(0, last.size() + item, looking, kMissing);
      for (size_t item = 0; item < last.size(); ++item)
        add(1, item, last[item], record.looking[item]);
    }
    add_groups(table);
    return table;
  }

  void describe(const Record& record, size_t group, RowWriter row) const {
    row.integer("participant", record.participant);
    if (learns_) row.integer("tlearn_seed", record.seed);
    row.integer("trials", record.diverged ? kMissing : record.trials)
        .integer("presentations", record.presentations);
    if (record.diverged) return;
    const auto last = arm(group).looking(record, arm(group).last_checkpoint());
    if (procedure_.criterion) row.integer("habituated", record.habituated);
    if (const auto& shift = comparisons_[group].shift) {
      row.real("shift_index", shift->index(last));
      if (learns_) row.real("hidden_distance", record.hidden_distance[kFinal]);
      if (const auto earlier = procedure_.checkpoint_of[kEarlier]) {
        row.real("shift_index_earlier", shift->index(arm(group).looking(record, *earlier)));
        if (learns_) row.real("hidden_distance_earlier", record.hidden_distance[kEarlier]);
      }
    }
    for (const Contrast& contrast : comparisons_[group].contrasts)
      row.real(contrast.name, contrast.of(last));
  }

  Table participants_table(const std::vector<Record>& records) const {
    // A blank infant of each group names the columns, so that every chunk has them all.
    Table blanks{"participants"};
    for (size_t group = 0; group < models_.size(); ++group) {
      const size_t tests = procedure_.checkpoints.size() * stimuli_.groups[group].test.size();
      describe({.looking = std::vector<float>(tests)}, group, blanks.add_row());
    }
    Table table = blanks.select_rows({});
    for (const Record& record : records)
      describe(record, group_of(record.participant), table.add_row());
    add_groups(table);
    return table;
  }

  bool learns_;
  bool writes_trials_;
  Stimuli stimuli_;
  Procedure procedure_;
  std::vector<Comparisons> comparisons_;        // of each group
  std::vector<std::unique_ptr<Model>> models_;  // of each group
  std::vector<std::string> item_names_;  // each group's test items, then its familiarisation items
  std::vector<size_t> first_items_;      // of each group, among those names
};

}  // namespace

Family family() {
  return {"habituation", all_parameters(), [](const Parameters& parameters, Inputs& inputs) {
            return std::make_unique<Habituation>(parameters, inputs);
          }};
}

}  // namespace deltalab::habituation
