#include "app/output_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <vector>

#include "base/text.h"
#include "formats/csv_writer.h"
#include "formats/files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

// In a result, it lists the files that deltalab wrote. In DIR.partial it is empty, and is locked.
constexpr const char* kManifest = ".deltalab";

fs::path resolved(const fs::path& folder) {
  std::error_code failure;
  fs::path path = fs::weakly_canonical(fs::absolute(folder, failure), failure);
  if (failure || folder.empty())
    reject({}, "cannot use '{}' as the output folder: {}", folder.string(), failure.message());
  return path.has_filename() ? path : path.parent_path();
}

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    if (entry.is_symlink() || !entry.is_directory())
      names.insert(entry.path().lexically_relative(folder).string());
  return names;
}

fs::path unused_name(const fs::path& wanted) {
  fs::path name = wanted;
  for (int attempt = 2; fs::exists(fs::symlink_status(name)); ++attempt)
    name = fmt::format("{}{}", wanted.string(), attempt);
  return name;
}

std::vector<std::string> files_we_wrote(const fs::path& result) {
  return split(read_file(result / kManifest), '\n');
}

void rescue_users_files(const fs::path& old_result, const fs::path& new_result) {
  std::set<std::string> theirs = files_in(old_result);
  for (const std::string& ours : files_we_wrote(old_result)) theirs.erase(ours);
  for (const std::string& name : theirs) {
    fs::create_directories((new_result / name).parent_path());
    fs::rename(old_result / name, unused_name(new_result / name));
  }
}

}  // namespace

fs::path work_folder_of(const fs::path& folder) { return resolved(folder).string() + ".partial"; }

void require_spared(const fs::path& input, const fs::path& folder) {
  std::error_code absent;
  const fs::path name = fs::canonical(input, absent).lexically_relative(resolved(folder));
  if (absent || name == "run.json" || !fs::exists(folder / kManifest, absent)) return;
  const std::vector<std::string> ours = files_we_wrote(folder);
  if (!name.empty() && std::find(ours.begin(), ours.end(), name.string()) != ours.end())
    reject({}, "'{}' is an input, and a new result in '{}' would delete it; choose another folder",
           input.lexically_normal().string(), folder.string());
}

OutputFolder::OutputFolder(const Destination& destination, Leftovers leftovers)
    : shown_(destination.folder),
      folder_(resolved(shown_)),
      work_(work_folder_of(shown_)),
      replace_(destination.replace),
      keep_(leftovers == Leftovers::kKeep) {
  require_room();
  std::error_code failure;
  fs::create_directories(work_, failure);
  if (!failure && !fs::is_empty(work_) && !fs::exists(work_ / kManifest))
    reject({}, "'{}' is needed for unfinished work, but holds files that deltalab did not write",
           work_.string());
  if (!failure) lock_ = ::open((work_ / kManifest).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0)
    reject({}, "cannot write the results beside '{}': {}", shown_.string(),
           failure ? failure.message() : std::generic_category().message(errno));
  // Some cluster file systems have no locks at all, which is no reason to refuse.
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(lock_);
    reject({}, "another deltalab is writing to '{}' at this moment", shown_.string());
  }
  if (keep_) return;
  if (!replace_ && fs::exists(work_ / kCheckpoint)) {
    ::close(lock_);
    reject({},
           "'{}' holds an unfinished run. Run that again to finish it, choose another folder, or "
           "discard it with --force",
           work_.filename().string());
  }
  clear();
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  if (!keep_) fs::remove_all(work_, ignored);
  ::close(lock_);
}

void OutputFolder::require_room() const {
  const fs::path here = fs::current_path();
  if (std::mismatch(folder_.begin(), folder_.end(), here.begin(), here.end()).first ==
      folder_.end())
    reject({},
           "'{}' is, or holds, the current folder; results need one of their own, such as "
           "-o results",
           shown_.string());
  if (!fs::exists(folder_)) return;
  if (!fs::is_directory(folder_)) reject({}, "'{}' is a file, not a folder", shown_.string());
  if (fs::is_empty(folder_)) return;
  if (!fs::exists(folder_ / kManifest))
    reject({},
           "'{}' already holds files, and they are not a deltalab result; choose another folder",
           shown_.string());
  if (!replace_)
    reject({}, "'{}' already holds a result; choose another folder, or replace it with --force",
           shown_.string());
}

void OutputFolder::clear() {
  const std::vector<fs::path> entries(fs::directory_iterator(work_), fs::directory_iterator{});
  for (const fs::path& entry : entries)
    if (entry.filename() != kManifest) fs::remove_all(entry);
}

void OutputFolder::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((work_ / name).parent_path());
  write_file(work_ / name, bytes);
}

void OutputFolder::write_table(const Table& table, const Monitor& monitor, bool verbatim) {
  const CsvText csv = csv_file(table, verbatim);
  write(table.name + ".csv", csv.bytes);
  if (csv.guarded_example.empty() || told_of_guards_) return;
  monitor.note(guarded_note(csv.guarded_example));
  told_of_guards_ = true;
}

void OutputFolder::publish() {
  GrowingFile manifest(work_ / kManifest);
  for (const std::string& name : files_in(work_)) manifest.append(name + "\n");
  manifest.close();

  // From here the work is whole, and must outlive any failure.
  keep_ = true;
  require_room();
  const bool replacing = fs::exists(folder_) && !fs::is_empty(folder_);
  const fs::path old_result = unused_name(folder_.string() + ".replaced");
  if (replacing) fs::rename(folder_, old_result);
  fs::rename(work_, folder_);
  if (!replacing) return;
  rescue_users_files(old_result, folder_);
  fs::remove_all(old_result);
}

}  // namespace deltalab
