// One run of tlearn: a single network, read from tlearn's files and written to them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "families/tlearn/simulator.h"

namespace deltalab {

struct TlearnJob {
  enum class Shown { kNothing, kOutputs, kSelected };

  std::string root;  // "xor" for xor.cf
  // Each replaces the project's file unless it is empty. `teach` and `reset` then follow `data`.
  std::string data, teach, reset;
  std::string weights;  // a .wts file to start from; empty draws them

  tlearn::Regime regime;
  std::optional<uint32_t> seed;  // else one is drawn if need be, and told in a note
  Order order = Order::kSequential;
  bool uses_resets = false;
  bool learns = true;
  std::optional<int64_t> sweeps;  // else one pass

  Shown shown = Shown::kNothing;  // for each sweep
  int64_t log_every = 0;          // 0 writes no .err file
  double stop_below = 0;
  int64_t checkpoint_every = 0;  // 0 saves weights only at the start and the end

  // Files; each may be empty.
  std::string symbols, names, node_names;
  std::string report;

  std::set<std::string> flags;  // those that were typed, to warn of any that change nothing

  std::string data_file() const {
    return data.empty() ? tlearn::project_file(root, ".data") : data;
  }
  // Whether what is shown has a heading and names, and is not as tlearn printed it.
  bool is_labelled() const {
    return flags.contains("--labels") || !symbols.empty() || !names.empty() || !node_names.empty();
  }
};

struct TlearnOutcome {
  std::vector<std::string> files;     // that were written
  std::vector<std::string> findings;  // of the report
};

// What is shown goes to `print`, some lines at a time.
TlearnOutcome run_tlearn(const TlearnJob& job, const std::function<void(std::string_view)>& print,
                         const Monitor& monitor);

}  // namespace deltalab
