#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "host/work_folder.h"
#include "jobs/result.h"

namespace deltalab {

// Where a job's results go.
struct Destination {
  std::filesystem::path folder;
  bool replace = false;  // an earlier result there
};

// Where the work for DIR gathers, which as a rule is DIR.partial.
std::filesystem::path work_folder_of(const std::filesystem::path& folder);

// An InputError if a new result in `folder` would delete `input`, a file of the result that is
// there now. Its run.json may go, since repeating a run in place is how a result is rebuilt.
void require_spared(const std::filesystem::path& input, const std::filesystem::path& folder);

// Keeps a result out of sight until it is whole: files gather in a work folder, and publish() moves
// them. A replaced result loses only the files that deltalab wrote.
class OutputFolder final : public FileSink {
 public:
  enum class Leftovers { kDiscard, kKeep };

  // Refuses, as an InputError, a folder that cannot be made or written to, that holds anything
  // (unless it is a result and may be replaced), or that another process is writing. An unfinished
  // run is discarded only if it may be replaced.
  explicit OutputFolder(const Destination& destination, Leftovers leftovers = Leftovers::kDiscard);
  // Removes unpublished work, unless it was marked as worth keeping.
  ~OutputFolder() override;
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Absolute.
  std::filesystem::path folder() const override { return folder_; }
  const std::filesystem::path& work() const { return work_.path(); }

  void clear() const { work_.clear(); }
  void keep_unpublished(bool keep) { keep_ = keep; }

  void write(const std::string& name, std::string_view bytes) override;
  void spare(std::span<const std::filesystem::path> inputs) const override;
  // Makes `file`, which is in work(), a part of the result.
  void adopt(const std::filesystem::path& file, const std::string& name) const;

  // `monitor` is warned if a file of the user's has to be renamed.
  void publish(const Monitor& monitor);

 private:
  // Where `name` lies until it is published, with its folders made.
  std::filesystem::path draft_of(const std::string& name) const;

  std::filesystem::path shown_;  // as the user wrote it
  std::filesystem::path folder_;
  bool replace_;
  WorkFolder work_;
  bool keep_;
};

}  // namespace deltalab
