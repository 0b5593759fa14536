// Options and closing words that several commands share.
#pragma once

#include "cli/command.h"
#include "host/output_folder.h"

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

void print_findings(const Result& result);
// Points to the report.
void print_where(const Destination& destination);

}  // namespace deltalab
