#include "families/tlearn/family.h"

#include "families/tlearn/methods.h"
#include "families/tlearn/page.h"
#include "families/tlearn/participant_rows.h"
#include "families/tlearn/summary.h"

namespace deltalab::tlearn {
namespace {

class ProjectSimulation : public Simulation {
 public:
  explicit ProjectSimulation(Project project)
      : project_(std::move(project)), summariser_(project_) {}

  int64_t chunk_size() const override {
    int64_t sweeps = 0;
    for (const Phase& phase : project_.phases)
      sweeps += phase.sweeps + 10 * phase.test.size() * (1 + phase.test_sweeps.size());
    return cohort_size() *
           std::clamp<int64_t>(16 * engine().sweeps_at_once() / std::max<int64_t>(sweeps, 1), 1,
                               16);
  }

  ChunkResult simulate(ParticipantRange participants, const Monitor& monitor) const override {
    ParticipantRows rows(project_);
    Tally tally;
    for (int64_t first = participants.first; first < participants.end(); first += cohort_size()) {
      const ParticipantRange cohort{first, std::min(cohort_size(), participants.end() - first)};
      for (const std::vector<Outcome>& outcomes : run_participants(project_, cohort, monitor)) {
        summariser_.add(outcomes, tally);
        for (size_t phase = 0; phase < outcomes.size(); ++phase) rows.add(phase, outcomes[phase]);
      }
    }
    return {std::move(rows).tables(), std::move(tally)};
  }

  PointSummary summarise(const Tally& everyone) const override {
    return summariser_.summarise(everyone);
  }

  std::vector<IdleRule> idle_keys(const Parameters& parameters) const override {
    return idle_project_keys(project_, parameters);
  }

 private:
  // The phases' engines are alike in these.
  const backprop::Engine& engine() const { return project_.phases[0].simulator.engine(); }
  int64_t cohort_size() const { return static_cast<int64_t>(engine().cohort_size()); }

  Project project_;
  ProjectSummariser summariser_;
};

}  // namespace

Family family() {
  const auto prepare = [](const Parameters& parameters, Inputs& inputs) {
    return std::make_unique<ProjectSimulation>(read_project(parameters, inputs));
  };
  Family own{"tlearn", "A tlearn project", project_parameters(),
             prepare,  tlearn_sections,    tlearn_methods};
  own.refine_sweep = refine_tlearn_sweep;
  own.models = {
      {.name = "tlearn",
       .citation = "Plunkett and Elman (1997)",
       .response = {.name = "error",
                    .title = "Error",
                    .meaning =
                        "How far the network's outputs are from their targets: the square root of "
                        "the summed squared differences. At 0 they match exactly."}}};
  own.declare_keys();
  return own;
}

}  // namespace deltalab::tlearn
