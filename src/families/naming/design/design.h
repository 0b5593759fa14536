// From a request for stimuli to an experiment, its trial lists and the model's prediction.
#pragma once

#include "core/family.h"
#include "families/naming/design/materials.h"
#include "families/naming/fit/pilot.h"

namespace deltalab {

struct Design {
  design::Materials materials;  // its set_table also has each related set's predicted effect
  Settings experiment;
  Table lists;  // the trials of the experiment's first participants, without responses
  Table familiarisation;
  RunSummary prediction;
  std::optional<RunSummary> blocks_alone;  // the same, with a fresh network for each block
  Settings request;                        // its [design] section
  std::optional<naming::fit::Pilot> pilot;
  Table power;  // participants and power; no rows without a pilot
  std::vector<std::string> findings;
  std::vector<std::string> notes;  // about the inputs
};

struct DesignContext {
  Families families;  // the naming family is the first
  Inputs& inputs;     // of the search and the runs alike, so that the norms are read once
  const Monitor& monitor;
  // Gets the chosen words, and returns what the lists are to call the picture of each.
  std::function<std::vector<std::string>(const design::Materials&)> name_pictures;
};

// `request` is a naming experiment without sets, and with a [design] section. It needs only
// design.sets, design.size, and a source of words, a pool or categories. Its other keys pass into
// the experiment.
Task<Design> make_design(Settings request, const DesignContext& context);

// How the words were chosen, and the prediction made.
Methods design_methods(const Design& design);

// What report.html shows.
Page design_page(const Design& design);

}  // namespace deltalab
