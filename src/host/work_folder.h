// The folder in which a job's work gathers until it is whole.
#pragma once

#include <filesystem>

namespace deltalab {

// What deltalab keeps in a work folder. Anything else there is the user's.
inline constexpr const char* kCheckpoint = "checkpoint";   // lets an unfinished run go on
inline constexpr const char* kUnfinished = ".unfinished";  // ends the name of a growing table

// The work folder's name when it has to lie inside the output folder.
inline constexpr const char* kInnerWorkFolder = ".deltalab-work";

// Whether deltalab made `path` for unfinished work. A finished result called X.partial is not that.
bool is_work_folder(const std::filesystem::path& path);

// Where the work for the output folder `folder` (absolute, without links) is, or would go:
// DIR.partial, or DIR.partial2 if that name is the user's. It is inside DIR if nothing can be
// renamed into DIR from beside it, as with a mount point.
std::filesystem::path work_folder_for(const std::filesystem::path& folder);

// A work folder, made if need be, and locked against other processes.
class WorkFolder {
 public:
  // An InputError, which calls the output folder `shown`, if it cannot be made or is locked.
  WorkFolder(const std::filesystem::path& folder, const std::filesystem::path& shown);
  // Removes the folder if it is empty. If it holds only files of the user's, it becomes theirs.
  ~WorkFolder();
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // Deletes deltalab's work, and none of the user's files. Failures are ignored.
  void clear() const;

 private:
  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace deltalab
