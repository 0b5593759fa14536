// The job `fit`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/output_folder.h"
#include "app/source.h"
#include "experiment/digest.h"

namespace deltalab {

struct FitRequest {
  // People's trials: a table, or the name of a file or folder, or a list of names. It replaces the
  // key data.file, if given.
  Settings data;
  // Each is "KEY" or "KEY=LOW:HIGH". They replace the key fit.free, unless there are none.
  std::vector<std::string> free;
  int threads = 0;  // 0: all available
  // Gets FitResult::understood before any network runs. It may be empty.
  std::function<void(const std::vector<std::string>&)> on_understood;
};

struct FitResult {
  // Its tables are whole: "fit", "comparison", "summary", "participants", "positions",
  // "trials", "counts" and "means", and as they apply "conditions", "profile" and "errors".
  Digest digest;
  Settings record;                      // run.json, without the place of the inputs
  std::vector<std::string> understood;  // what the data were taken to be, in sentences
};

// Writes nothing. Notes about the inputs go to `monitor`, and are in the digest too.
FitResult fit_in_memory(const ExperimentSource& source, const FitRequest& request,
                        const Monitor& monitor);

// Writes the tables, report.html and run.json, from which the fit can be repeated, and publishes.
void write_fit(const FitResult& result, const std::filesystem::path& input_folder,
               OutputFolder& folder, const Monitor& monitor);

// Both.
FitResult fit_to_folder(const ExperimentSource& source, const FitRequest& request,
                        const Destination& destination, const Monitor& monitor);

}  // namespace deltalab
