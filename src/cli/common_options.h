// Options and closing words that several commands share.
#pragma once

#include "app/output_folder.h"
#include "app/source.h"
#include "cli/command.h"
#include "experiment/digest.h"

namespace deltalab {

Option output_option();
Option force_option();
Destination destination_from(const Arguments& arguments);

Option threads_option();
// 0 for all that are available.
int threads_from(const Arguments& arguments);

Option set_option();
Option inputs_option();
// The argument EXPERIMENT, with each --set and --inputs applied.
ExperimentSource experiment_from(const Arguments& arguments);

// Warnings go to `monitor`, and findings to standard output.
void print_findings(const Digest& digest, const Monitor& monitor);
// Points to the report.
void print_where(const Destination& destination);

}  // namespace deltalab
