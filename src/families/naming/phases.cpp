#include "families/naming/phases.h"

#include "families/naming/forgetting.h"
#include "families/naming/model.h"

namespace deltalab::naming {
namespace {

Parameters phase_parameters(const Parameters& experiment, const Settings& phase, bool is_first) {
  if (!phase.is(Settings::Kind::kSection))
    reject(phase.where, "the phase '{}' must be a table of keys, written [phases.{}]", phase.key,
           phase.key);
  Settings written = experiment.written();
  // Repeating these before every phase would be a surprise.
  for (const char* once : {"procedure.ageing", "procedure.familiarisation"})
    if (!is_first) written.set(once, 0);
  for (const Settings& entry : phase.items) {
    if (entry.key == "test" && entry.is(Settings::Kind::kSection)) {
      for (const Settings& value : entry.items) written.set("test." + value.key, value);
    } else {
      written.set("procedure." + canonical_spelling(entry.key), entry);
    }
  }
  // What [procedure] says for one kind need not suit a phase of another. The phase's own keys must.
  const std::vector<std::string> varying{"procedure.kind", "procedure.blocks"};
  Parameters parameters = experiment.rewritten(written, varying);
  for (const Settings& entry : phase.items)
    for (const Parameter& declared : experiment.declared())
      if (declared.key == "procedure." + entry.key && !parameters.has(declared.key))
        reject(entry.where, "{} does not apply to this phase's {}", entry.key,
               declared.only_when.key);
  return parameters;
}

void run_block(const Phase& phase, const Block& block, Participant& participant,
               PhaseRecord& record) {
  participant.speaker().clear_residual();
  const std::span<const size_t> rows = record.schedule.rows;
  phase.dynamics.name(participant,
                      std::span(record.schedule.words).subspan(block.begin, block.size()),
                      rows.empty() ? rows : rows.subspan(block.begin),
                      std::span(record.outcomes).subspan(block.begin, block.size()));
}

// Block `index` of each phase in turn, leaving the weights as they were.
void run_branch(std::span<const Phase> phases, const Training& training, size_t index,
                Participant& participant, std::span<PhaseRecord> records) {
  participant.save(participant.all_words());
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    if (phase > 0) lead_in(phases[phase], training, participant);
    run_block(phases[phase], records[phase].schedule.blocks[index], participant, records[phase]);
  }
  participant.restore();
}

}  // namespace

Parameter phases_parameter() {
  return {.key = "phases",
          .accepts = kSection,
          .help =
              "Named phases that the same speakers go through in order, such as two sessions, each "
              "with its own procedure and test settings. For example, first.cycles = 4 and "
              "second.cycles = 2 make two phases of different lengths. If left out, there is one "
              "phase.",
          .entries_like = "procedure"};
}

std::vector<PhaseParameters> read_phases(const Parameters& experiment) {
  constexpr size_t kMostPhases = 100;
  if (experiment["phases"].items.size() > kMostPhases)
    reject(experiment.where("phases"), "there may be at most {} phases", kMostPhases);
  std::vector<PhaseParameters> phases;
  for (const Settings& phase : experiment["phases"].items)
    phases.push_back({phase.key, phase_parameters(experiment, phase, phases.empty())});
  if (phases.empty()) phases.push_back({"", experiment});
  return phases;
}

Phase make_phase(const ModelKind& kind, const PhaseParameters& phase,
                 const ProcedureMaterials& materials) {
  const Parameters& parameters = phase.parameters;
  const Settings* own = parameters["phases"].entry(phase.name);
  std::unique_ptr<const Procedure> procedure = procedure_kind(parameters).make(materials);
  TrialKeys keys;
  if (const Table* table = procedure->trial_table())
    keys = read_trial_keys(parameters, *table, [&](size_t row) { return table->position(row); });
  return {.name = phase.name,
          .where = own != nullptr ? own->where : parameters.where("procedure.kind"),
          .dynamics = {kind, parameters, keys},
          .pause = read_pause(parameters, "procedure.pause"),
          .block_pause = read_pause(parameters, "procedure.block_pause"),
          .ageing = parameters.integer("procedure.ageing"),
          .familiarisation = parameters.integer("procedure.familiarisation"),
          .words = materials.stimuli.distinct_words(),
          .procedure = std::move(procedure)};
}

void require_continuable(std::span<const Phase> phases) {
  for (size_t phase = 1; phase < phases.size(); ++phase) {
    const size_t networks = phases[phase - 1].procedure->independent_blocks();
    if (networks > 0 && phases[phase].procedure->independent_blocks() != networks)
      reject(phases[phase].where,
             "the phase '{}' leaves {} separate networks, one a block, so '{}' must have {} "
             "independent blocks too; or set blocks = \"carry-over\" in the earlier phase",
             phases[phase - 1].name, networks, phases[phase].name, networks);
  }
}

void lead_in(const Phase& phase, const Training& training, Participant& participant) {
  // The trials of ageing take time too.
  if (phase.fading_before.has_value())
    participant.pause(phase.pause + phase.ageing * participant.all_words().size(),
                      phase.fading_before);
  participant.age(phase.ageing, training);
  if (phase.familiarisation == 0) return;
  participant.speaker().clear_residual();
  std::vector<int32_t> order = phase.words;
  std::vector<Outcome> unrecorded(order.size());
  for (int64_t pass = 0; pass < phase.familiarisation; ++pass) {
    participant.test_order().shuffle(order);
    participant.name(order, phase.dynamics.usual(), unrecorded);
  }
  participant.pause(phase.block_pause, phase.dynamics.usual());
}

void run_phases(std::span<const Phase> phases, const Training& training, int64_t number,
                Participant& participant, std::span<PhaseRecord> records) {
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    Schedule& schedule = records[phase].schedule;
    schedule.words.clear();
    schedule.blocks.clear();
    phases[phase].procedure->schedule(number, participant.test_order(), schedule);
    records[phase].outcomes.resize(schedule.words.size());
  }
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    lead_in(phases[phase], training, participant);
    PhaseRecord& record = records[phase];
    const size_t branches = phases[phase].procedure->independent_blocks();
    if (branches == 0) {
      for (const Block& block : record.schedule.blocks) {
        if (block.begin > 0)
          participant.pause(phases[phase].block_pause, phases[phase].dynamics.usual());
        run_block(phases[phase], block, participant, record);
      }
    } else if (phase + 1 == phases.size()) {
      participant.name_apart(record.schedule, phases[phase].dynamics.usual(), record.outcomes);
    } else {
      for (size_t index = 0; index < branches; ++index)
        run_branch(phases.subspan(phase), training, index, participant, records.subspan(phase));
      return;
    }
  }
}

}  // namespace deltalab::naming
