#include "families/naming/procedure.h"

#include <algorithm>

#include "families/naming/procedures/blocked_cyclic.h"
#include "families/naming/procedures/continuous.h"
#include "families/naming/procedures/list.h"

namespace deltalab::naming {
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
      {.key = "procedure.kind", .fallback = "blocked-cyclic", .help = "The naming paradigm."},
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
  return *std::find_if(
      procedure_kinds().begin(), procedure_kinds().end(),
      [&](const ProcedureKind& kind) { return kind.name == parameters.text("procedure.kind"); });
}

}  // namespace deltalab::naming
