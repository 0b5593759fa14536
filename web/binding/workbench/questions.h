// What the workbench asks of the engine beside running jobs. The other side, with the shape of each
// question and answer, is web/workbench/src/engine/questions.ts. These are not a public interface.
#pragma once

#include <memory>
#include <optional>

#include "jobs/result.h"

namespace deltalab::web {

// A network that is kept between questions.
class LiveNetwork {
 public:
  virtual ~LiveNetwork() = default;
  virtual Settings answer(const Settings& question, FileSink& arrays) = 0;
};

struct Conversation {
  const System& system;
  const Monitor& monitor;
  FileSink& files;               // for what is too long for JSON
  std::optional<Result> result;  // of the job, once it is done
  std::unique_ptr<LiveNetwork> network;

  Settings answer(const Settings& question);
};

// `monitor` must outlive these.
std::unique_ptr<LiveNetwork> live_tlearn(const ExperimentSource& source, int64_t participant,
                                         const Monitor& monitor);
std::unique_ptr<LiveNetwork> live_speaker(const ExperimentSource& source, int64_t participant,
                                          const Monitor& monitor);

}  // namespace deltalab::web
