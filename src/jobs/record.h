// Provenance records: run.json, shard.json and design.json.
#pragma once

#include <filesystem>
#include <string>

#include "core/monitor.h"
#include "jobs/source.h"

namespace deltalab {

// The text under `key`; empty if there is none.
std::string recorded(const Settings& record, const char* key);

// The parts that every provenance record has: format, program and version; and the files read.
Settings record_heading();
Settings input_checksums(const FileInputs& inputs);
// Says in an experiment's record where its "inputs" are, seen from `result_folder`, unless all are
// built in.
void note_input_folder(Settings& record, const ExperimentSource& source,
                       const std::filesystem::path& result_folder);

// The inputs of a job. If the source is a run.json, a file that has changed since is refused when
// it is read. What `monitor` calls must last until all files have been read.
FileInputs checked_inputs(const ExperimentSource& source, const Monitor& monitor);

// The experiment's file, and all that has been read for it.
std::vector<std::filesystem::path> files_read(const ExperimentSource& source,
                                              const FileInputs& inputs);

}  // namespace deltalab
