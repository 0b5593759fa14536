// The jobs of the app layer, with their results in one shape. Nothing here touches Python.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/fit.h"
#include "app/replicate.h"
#include "app/run.h"
#include "report/page.h"

namespace deltalab::python {

struct Product {
  std::vector<std::shared_ptr<const Table>> tables;
  bool rows_are_on_disk = false;  // and `tables` has only their headers
  Page page;
  std::vector<std::string> findings;
  std::vector<std::string> headline;  // the columns of "summary" that a sweep prints
  Settings record;
  std::optional<ExperimentSource> experiment;  // that can be run from here
  // Writes the files that the command would have. Empty if the job must do that itself.
  std::function<void(const Destination&, const Monitor&)> save;
};

// An experiment that is ready to run.
struct Run {
  // With a destination, the rows go there as they come, and an unfinished run there is resumed.
  Run(ExperimentSource given, std::optional<Destination> where, const Monitor& monitor);

  ExperimentSource source;
  std::optional<Destination> destination;
  std::shared_ptr<const PreparedRun> prepared;
};

Product run_product(const Run& run, const Execution& execution, const Monitor& monitor);
Product design_product(const ExperimentSource& request, int threads, const Monitor& monitor);
Product fit_product(const ExperimentSource& source, const FitRequest& request,
                    const Monitor& monitor);
Product replication_product(const ReplicationRequest& request,
                            const std::optional<Destination>& destination, const Monitor& monitor);

}  // namespace deltalab::python
