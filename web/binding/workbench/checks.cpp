#include "checks.h"

#include "../request.h"
#include "jobs/record.h"
#include "jobs/run.h"
#include "trees.h"

namespace deltalab::web {

Settings check_request(const Settings& request, const System& system, const Monitor& monitor) {
  std::vector<std::string> inputs;
  std::vector<std::string> understood;
  const std::string job = recorded(request, "job");
  try {
    if (job == "run") {
      const PreparedRun run(source_of(request, system), monitor);
      for (const std::string& warning : run.plan().outline().warnings) monitor.warn(warning);
      for (const auto& [name, contents] : run.inputs().used()) inputs.push_back(name);
    } else if (job == "fit") {
      const auto stop = [&](const std::vector<std::string>& sentences) {
        understood = sentences;
        throw Interrupted();
      };
      fit_job(source_of(request, system), {.on_understood = stop}, monitor).result();
    } else if (job == "design") {
      // Its first step chooses the words, and is also its last if that fails.
      if (Job design = job_for(request, system, monitor); !design.step()) design.result();
    } else if (job == "replicate") {
      ReplicationRequest replication = replication_request(request, system);
      replication.on_checked = [] { throw Interrupted(); };
      replicate_job(std::move(replication), monitor).result();
    }
  } catch (const Interrupted&) {
    monitor.throw_if_cancelled();
  }
  return Settings::section({{"inputs", list_of(inputs)}, {"understood", list_of(understood)}});
}

}  // namespace deltalab::web
