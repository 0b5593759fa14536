#pragma once

#include "cli/command.h"

namespace deltalab {

Command init_command();
Command run_command();
Command norms_command();
Command design_command();
Command fit_command();
Command merge_command();
Command replicate_command();
Command tlearn_command();
Command cluster_command();
Command keys_command();

}  // namespace deltalab
