#pragma once

#include <cstdint>
#include <string>

#include "core/table.h"

namespace deltalab {

// A page that runs a design with people, in jsPsych. It holds every list, so it needs no server.
// `trials` is in the order of its column `list`, which counts from 1, and has word and picture.
// `familiarisation` has word, picture and spoken_name. All their columns go into the saved data.
std::string jspsych_page(const Table& trials, const Table& familiarisation,
                         int64_t familiarisation_passes);

}  // namespace deltalab
