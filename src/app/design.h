// The job `design`.
#pragma once

#include <string>
#include <vector>

#include "analysis/design/materials.h"
#include "app/design_pictures.h"
#include "app/output_folder.h"
#include "app/source.h"
#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

struct Design {
  design::Materials materials;  // its set_table also has each related set's predicted effect
  ExperimentSource experiment;
  Table lists;  // the trials of the experiment's first participants, without responses
  Table familiarisation;
  std::vector<Picture> pictures;
  Digest prediction;
  Settings record;                       // design.json
  std::vector<std::string> input_files;  // relative to experiment.folder
  std::vector<std::string> findings;
  std::vector<std::string> notes;  // about the inputs
};

// `request` is a naming experiment without sets, and with a [design] section. It needs only
// design.sets, design.size, and vocabulary.norms or design.categories. Its other keys pass into the
// experiment.
Design make_design(ExperimentSource request, int threads, const Monitor& monitor);

std::vector<Table> design_tables(const Design& design);
Page design_report(const Design& design);

// Writes the tables, the lists, the pictures, experiment.toml, experiment.html, report.html and
// design.json, and publishes them.
void write_design(const Design& design, OutputFolder& folder, const Monitor& monitor);

}  // namespace deltalab
