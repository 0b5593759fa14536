// Which files in an output folder are deltalab's, and how a new result takes their place.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/monitor.h"

namespace deltalab {

// In a result, it lists the files that deltalab wrote. In a work folder it is empty, and is locked.
inline constexpr const char* kManifest = ".deltalab";

// The folder that holds a new result: first in the work folder, and when whole, for a moment, in
// the output folder.
inline constexpr const char* kNewResult = ".deltalab-new";

// Lists every file under `result` in its manifest.
void write_manifest(const std::filesystem::path& result);

// What the manifest lists, apart from itself, and is still a plain file inside `result`. A link or
// folder that has taken a file's place is the user's, and so is whatever lies behind a link.
std::vector<std::string> files_we_wrote(const std::filesystem::path& result);

// Replaces deltalab's files in `folder` by those in its kNewResult. The folder itself, pictures and
// the user's things stay where and as they are, unless one has a name that is needed: that is
// renamed, and `monitor` is warned.
//
// If the program is killed meanwhile, the folder does not mix two results, and has no report or
// record unless it has all their tables. Another call finishes the job.
void move_in_new_result(const std::filesystem::path& folder, const Monitor& monitor);

}  // namespace deltalab
