#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/monitor.h"
#include "base/table.h"

namespace deltalab {

// Where a job's results go.
struct Destination {
  std::filesystem::path folder;
  bool replace = false;  // an earlier result there
};

// DIR.partial, where the work for DIR gathers.
std::filesystem::path work_folder_of(const std::filesystem::path& folder);

// In DIR.partial, the file that lets an unfinished run go on.
inline constexpr const char* kCheckpoint = "checkpoint";

// An InputError if a new result in `folder` would delete `input`, a file of the result that is
// there now. Its run.json may go, since repeating a run in place is how a result is rebuilt.
void require_spared(const std::filesystem::path& input, const std::filesystem::path& folder);

// Makes a result appear whole or not at all: files are written into DIR.partial, which publish()
// renames. A replaced result loses only the files that deltalab wrote; the user's own are kept.
class OutputFolder {
 public:
  enum class Leftovers { kDiscard, kKeep };

  // Refuses, as an InputError, a folder that cannot be made, that holds anything (unless it is a
  // result and may be replaced), or that another process is writing. An unfinished run is discarded
  // only if it may be replaced.
  explicit OutputFolder(const Destination& destination, Leftovers leftovers = Leftovers::kDiscard);
  // Removes unpublished work, unless it was marked as worth keeping.
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Absolute.
  const std::filesystem::path& folder() const { return folder_; }
  const std::filesystem::path& work() const { return work_; }

  void clear();
  void keep_unpublished(bool keep) { keep_ = keep; }

  // `name` may have folders in it.
  void write(const std::string& name, std::string_view bytes) const;
  // As NAME.csv. Tells `monitor` once about cells that were guarded against spreadsheets.
  void write_table(const Table& table, const Monitor& monitor, bool verbatim = false);

  void publish();

 private:
  void require_room() const;

  std::filesystem::path shown_;  // as the user wrote it
  std::filesystem::path folder_;
  std::filesystem::path work_;
  bool replace_;
  bool keep_;
  bool told_of_guards_ = false;
  int lock_ = -1;
};

}  // namespace deltalab
