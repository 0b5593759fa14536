// The job `run`.
#pragma once

#include "core/runner.h"
#include "jobs/result.h"

namespace deltalab {

// An experiment with its inputs read and every sweep point validated. No work has started.
class PreparedRun {
 public:
  // An experiment without a seed gets `spare_seed`, else the first that it sweeps, else a new one.
  // Notes about the inputs go to `monitor`. If the source is a run.json whose inputs have changed
  // since, that is an InputError.
  PreparedRun(const ExperimentSource& source, const Monitor& monitor,
              std::optional<int64_t> spare_seed = {});

  const Plan& plan() const { return plan_; }
  // With its seed, and with relative file names.
  const ExperimentSource& experiment() const { return experiment_; }
  const FileInputs& inputs() const { return inputs_; }
  // The seed, unless the experiment gave it.
  std::optional<int64_t> spare_seed() const;
  bool verbatim() const { return plan_.outline().parameters.find("output.verbatim")->integer != 0; }

  // run.json, without the place of the inputs.
  Settings record() const;
  // Equal for two runs just if their chunks may be mixed.
  std::string fingerprint() const;
  // The summary's warnings go to `monitor`.
  Result result(RunOutput output, const Monitor& monitor) const;

 private:
  bool had_seed_;
  ExperimentSource experiment_;
  FileInputs inputs_;
  Plan plan_;
};

Job run_job(ExperimentSource source, const Monitor& monitor);
Job run_job(const PreparedRun& run, Execution execution, const Monitor& monitor);

}  // namespace deltalab
