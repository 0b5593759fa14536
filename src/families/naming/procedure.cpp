#include "families/naming/procedure.h"
#include "families/naming/forgetting.h"

namespace deltalab::naming {
// Each is in procedures/.
ProcedureKind blocked_cyclic_kind();
ProcedureKind continuous_kind();
ProcedureKind list_kind();

namespace {

const std::vector<ProcedureKind>& procedure_kinds() {
  static const std::vector<ProcedureKind> kinds{
      blocked_cyclic_kind(),
      continuous_kind(),
      list_kind(),
  };
  return kinds;
}

}  // namespace

std::vector<Parameter> procedure_parameters() {
  std::vector<Parameter> declared{
      {.key = "procedure.kind",
       .fallback = "blocked-cyclic",
       .help = "The naming paradigm.",
       .label = "Task"},
      {.key = "procedure.ageing",
       .accepts = kInteger,
       .range = {0, 1e7},
       .fallback = 0,
       .help = "Further epochs of training, before anything else in the procedure."},
      {.key = "procedure.familiarisation",
       .accepts = kInteger,
       .range = {0, 1e4},
       .fallback = 0,
       .help = "Unrecorded passes over the procedure's words before its first trial."},
      pause_parameter("procedure.pause",
                      "before a phase, such as a night between two sessions. Unset: 0."),
      pause_parameter("procedure.block_pause",
                      "between blocks, and after familiarisation. Unset: 0."),
  };
  declare(declared, set_parameters());
  for (const ProcedureKind& kind : procedure_kinds()) {
    declared[0].choices.push_back(kind.name);
    for (Parameter parameter : kind.parameters) {
      if (parameter.only_when.key.empty()) parameter.only_when = {"procedure.kind", {kind.name}};
      declared.push_back(parameter);
    }
  }
  declare(declared, table_parameters("procedure"));
  return declared;
}

const ProcedureKind& procedure_kind(const Parameters& parameters) {
  return procedure_kinds()[parameters.choice<size_t>("procedure.kind")];
}

}  // namespace deltalab::naming
