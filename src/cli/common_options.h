// Options that several commands share.
#pragma once

#include "app/output_folder.h"
#include "app/source.h"
#include "cli/command.h"

namespace deltalab {

Option output_option();
Option force_option();
Destination destination_from(const Arguments& arguments);

Option threads_option();
// 0 for all that are available.
int threads_from(const Arguments& arguments);

Option set_option();
// The argument EXPERIMENT, with each --set applied.
ExperimentSource experiment_from(const Arguments& arguments);

}  // namespace deltalab
