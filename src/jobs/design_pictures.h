// Where a design's pictures come from, and what its lists call them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "families/naming/design/materials.h"
#include "jobs/result.h"

namespace deltalab {

struct Picture {
  std::string name;  // in the lists: a path within the design's folder, or a web address
  std::filesystem::path source;  // the file to copy there; empty if none was found
};

// One for each row of the word table.  Pictures
// that are named but absent, and words that share one, are told to `inputs`.
std::vector<Picture> find_pictures(const design::Materials& materials,
                                   const ExperimentSource& request, Inputs& inputs);

void copy_pictures(std::span<const Picture> pictures, const System& system, FileSink& files,
                   const Monitor& monitor);

}  // namespace deltalab
