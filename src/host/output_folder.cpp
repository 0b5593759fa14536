#include "host/output_folder.h"

#include <algorithm>
#include <vector>

#include "host/files.h"
#include "host/os/files.h"
#include "host/result_files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

// Absolute, and without links.
fs::path resolved(const fs::path& folder) {
  if (folder.empty()) reject({}, "the output folder's name is empty; give one, such as -o results");
  std::error_code failure;
  fs::path path = os::resolved(fs::absolute(folder, failure), failure);
  if (failure)
    reject({}, "cannot use '{}' as the output folder: {}", folder.string(), failure.message());
  // Making what a link points to could put the results where a missing disk should be.
  for (fs::path part = path; part.has_relative_path(); part = part.parent_path())
    if (fs::is_symlink(part, failure))
      reject({},
             "'{}' is a link to '{}', which does not exist; make that, or choose another folder",
             part.string(), fs::read_symlink(part).string());
  return path.has_filename() ? path : path.parent_path();
}

bool is_as_good_as_empty(const fs::path& folder) {
  return std::all_of(fs::directory_iterator(folder), {}, [](const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    return name == "lost+found" || name.starts_with(kInnerWorkFolder);
  });
}

void require_writable(const fs::path& folder) {
  if (const std::error_code refusal = os::write_refusal(folder))
    reject({}, "cannot write the results in '{}': {}", folder.string(), refusal.message());
}

// An InputError unless a result can be published in `folder`, which messages call `shown`.
void require_room(const fs::path& folder, const std::string& shown, bool may_replace) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) reject({}, "'{}' is a file, not a folder", shown);
  require_writable(folder);
  if (is_work_folder(folder))
    reject({}, "'{}' holds deltalab's unfinished work; choose another folder", shown);
  if (!fs::exists(folder / kManifest)) return;
  if (!may_replace)
    reject({}, "'{}' already holds a result; choose another folder, or replace it with --force",
           shown);
  for (const std::string& name : files_we_wrote(folder)) {
    require_writable((folder / name).parent_path());
    if (os::is_held_open(folder / name))
      reject({}, "'{}' in '{}' is open in another program; close it, or choose another folder",
             name, shown);
  }
}

// The output folder, resolved. An InputError if it is no place to start a job.
fs::path checked_folder(const Destination& destination) {
  fs::path folder = resolved(destination.folder);
  const std::string shown = destination.folder.string();
  const fs::path here = resolved(".");
  if (std::mismatch(folder.begin(), folder.end(), here.begin(), here.end()).first == folder.end())
    reject({},
           "'{}' is, or holds, the current folder; results need one of their own, such as "
           "-o results",
           shown);
  if (std::error_code unknown; fs::exists(folder / kNewResult, unknown)) return folder;
  require_room(folder, shown, destination.replace);
  if (fs::exists(folder) && !fs::exists(folder / kManifest) && !is_as_good_as_empty(folder))
    reject({},
           "'{}' already holds files, and they are not a deltalab result; choose another folder",
           shown);
  return folder;
}

}  // namespace

fs::path work_folder_of(const fs::path& folder) { return work_folder_for(resolved(folder)); }

void require_spared(const fs::path& input, const fs::path& folder) {
  std::error_code absent;
  const fs::path name =
      os::resolved(fs::absolute(input, absent), absent).lexically_relative(resolved(folder));
  if (absent || name == "run.json" || !fs::exists(folder / kManifest, absent)) return;
  const std::vector<std::string> ours = files_we_wrote(folder);
  if (!name.empty() && std::find(ours.begin(), ours.end(), name.generic_string()) != ours.end())
    reject({}, "'{}' is an input, and a new result in '{}' would delete it; choose another folder",
           input.lexically_normal().string(), folder.string());
}

OutputFolder::OutputFolder(const Destination& destination, Leftovers leftovers)
    : shown_(destination.folder),
      folder_(checked_folder(destination)),
      replace_(destination.replace),
      work_(folder_, shown_),
      keep_(leftovers == Leftovers::kKeep) {
  if (fs::exists(folder_ / kNewResult)) {
    // An earlier job was killed as it published.
    move_in_new_result(folder_, {});
    clear();
    require_room(folder_, shown_.string(), replace_);
  }
  fs::remove_all(work() / kNewResult);
  if (keep_) return;
  if (!replace_ && fs::exists(work() / kCheckpoint))
    reject({},
           "'{}' holds an unfinished run. Run that again to finish it, choose another folder, or "
           "discard it with --force",
           work().filename().string());
  clear();
}

OutputFolder::~OutputFolder() {
  if (!keep_) clear();
}

fs::path OutputFolder::draft_of(const std::string& name) const {
  fs::path draft = work() / kNewResult / name;
  fs::create_directories(draft.parent_path());
  return draft;
}

void OutputFolder::write(const std::string& name, std::string_view bytes) {
  write_file(draft_of(name), bytes);
}

void OutputFolder::spare(std::span<const fs::path> inputs) const {
  for (const fs::path& input : inputs) require_spared(input, folder_);
}

void OutputFolder::adopt(const fs::path& file, const std::string& name) const {
  os::rename(file, draft_of(name));
}

void OutputFolder::publish(const Monitor& monitor) {
  const fs::path result = draft_of(kManifest).parent_path();
  write_manifest(result);
  keep_ = false;
  try {
    require_room(folder_, shown_.string(), replace_);
    os::rename(result, fs::exists(folder_) ? folder_ / kNewResult : folder_);
  } catch (const std::runtime_error& error) {
    // The folder has changed since the job began. The work is whole, and must outlive that.
    keep_ = true;
    const fs::path spare = unused_name(work().parent_path() / folder_.filename());
    os::rename(result, spare);
    keep_ = false;
    reject({}, "{}\nThe new result is in '{}' instead.", error.what(), spare.string());
  }
  move_in_new_result(folder_, monitor);
}

}  // namespace deltalab
