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
       .help = "The naming paradigm. In \"blocked-cyclic\" naming, small sets of related or "
               "unrelated pictures are named over and over; in \"continuous\" naming, each picture "
               "comes once, a few trials after the last from its category. With \"list\", you "
               "supply the trials yourself.",
       .label = "Task"},
      {.key = "procedure.ageing",
       .accepts = kInteger,
       .range = {0, 1e7},
       .fallback = 0,
       .help = "Extra practice with the whole vocabulary after training, in epochs (passes over "
               "all the words), to make the speakers more like adults. Raising it gives fewer "
               "errors and smaller effects, since there is less left to learn."},
      {.key = "procedure.familiarisation",
       .accepts = kInteger,
       .range = {0, 1e4},
       .fallback = 0,
       .help = "How many times the speakers name each picture before the experiment begins. They "
               "learn from these trials, which are not recorded."},
      pause_parameter("procedure.pause",
                      "This is the pause before a phase, such as a night between two sessions. If "
                      "left out, there is none."),
      pause_parameter("procedure.block_pause",
                      "This is the pause between blocks, and after familiarisation. If left out, "
                      "there is none."),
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
