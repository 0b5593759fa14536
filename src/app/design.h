// The job `design`.
#pragma once

#include <string>
#include <vector>

#include "analysis/design/materials.h"
#include "app/output_folder.h"
#include "app/source.h"
#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

struct Design {
  design::Materials materials;  // its set_table also has each related set's predicted effect
  ExperimentSource experiment;
  Table lists;  // the trials of the experiment's first participants, without responses
  Digest prediction;
  Settings record;  // design.json
  std::vector<std::string> findings;
  std::vector<std::string> notes;  // about the inputs
};

// `request` is a naming experiment without sets, and with a [design] section. It needs only
// vocabulary.norms, design.sets and design.size. Its other keys pass into the experiment.
Design make_design(ExperimentSource request, int threads, const Monitor& monitor);

std::vector<Table> design_tables(const Design& design);
Page design_report(const Design& design);

// Writes experiment.toml, the lists, the tables, report.html and design.json, and publishes them.
void write_design(const Design& design, OutputFolder& folder, const Monitor& monitor);

}  // namespace deltalab
