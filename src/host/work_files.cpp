#include "host/work_files.h"

#include <fstream>
#include <optional>

#include "core/version.h"
#include "jobs/record.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

// Says which run a checkpoint is of and, after a space, which version made it. Version 1.0.0 wrote
// only the former.
std::string stamp_of(const PreparedRun& run, const std::string& part) {
  return fmt::format("{}{} {}", run.fingerprint(), part, program_version());
}

Destination sparing_inputs(const Destination& destination, const PreparedRun& run) {
  for (const fs::path& input : files_read(run.experiment(), run.inputs()))
    require_spared(input, destination.folder);
  return destination;
}

// A damaged checkpoint only means starting again.
std::optional<Checkpoint> read_checkpoint(const fs::path& work) {
  try {
    return decode_checkpoint(read_file(work / kCheckpoint), kCheckpoint);
  } catch (const InputError&) {
    return {};
  }
}

bool files_are_whole(const Checkpoint& checkpoint, const fs::path& work) {
  std::error_code missing;
  for (const auto& [name, size] : checkpoint.file_sizes)
    if (fs::file_size(work / (name + kUnfinished), missing) < size || missing) return false;
  return true;
}

// A table that the work lacks, and that has only its header so far, is one that its version did not
// write.
bool is_newer_table(const std::string& name, const std::string& opening, const Checkpoint& found) {
  return !found.file_sizes.contains(name) && opening.find('\n') + 1 == opening.size();
}

bool files_begin_with(const WorkFiles::Openings& openings, const Checkpoint& checkpoint,
                      const fs::path& work) {
  for (const auto& [name, expected] : openings) {
    if (is_newer_table(name, expected, checkpoint)) continue;
    std::string found(expected.size(), '\0');
    std::ifstream(work / (name + kUnfinished), std::ios::binary).read(found.data(), found.size());
    if (found != expected) return false;
  }
  return true;
}

}  // namespace

std::optional<int64_t> spare_seed_for(const Destination& destination) {
  const std::optional<Checkpoint> found = read_checkpoint(work_folder_of(destination.folder));
  return found && found->drawn_seed >= 0 ? std::optional(found->drawn_seed) : std::nullopt;
}

WorkFiles::WorkFiles(const Destination& destination, const PreparedRun& run,
                     const std::string& part, const std::function<Openings()>& openings,
                     const Monitor& monitor)
    : folder_(sparing_inputs(destination, run), OutputFolder::Leftovers::kKeep),
      checkpoint_{.fingerprint = stamp_of(run, part),
                  .drawn_seed = run.spare_seed().value_or(-1),
                  .state = {.summary = run.plan().outline()}} {
  if (resume(run.plan(), destination.replace, openings, monitor)) return;
  folder_.clear();
  folder_.keep_unpublished(false);
}

bool WorkFiles::resume(const Plan& plan, bool may_replace,
                       const std::function<Openings()>& openings, const Monitor& monitor) {
  constexpr double kSlightSeconds = 60;
  std::optional<Checkpoint> found = read_checkpoint(folder_.work());
  if (!found || !files_are_whole(*found, folder_.work())) return false;
  const std::string shown = folder_.work().filename().string();
  const auto run_of = [](const Checkpoint& checkpoint) {
    return checkpoint.fingerprint.substr(0, checkpoint.fingerprint.find(' '));
  };
  if (run_of(*found) != run_of(checkpoint_)) {
    if (found->seconds > kSlightSeconds && !may_replace)
      reject({},
             "'{}' holds {:.0f} minutes of a different, unfinished run. Run that again to "
             "finish it, choose another folder, or discard it with --force",
             shown, found->seconds / 60);
    monitor.warn(fmt::format("discarding a different, unfinished run in '{}'", shown));
    return false;
  }
  const bool is_older = found->fingerprint != checkpoint_.fingerprint;
  if (is_older && !files_begin_with(openings(), *found, folder_.work())) {
    monitor.warn(fmt::format(
        "the unfinished run in '{}' is from a deltalab that gave other tables, so it starts again",
        shown));
    return false;
  }
  if (is_older && found->state.summary.detailed_points > 0)
    monitor.warn(
        "the sweep points that an earlier deltalab finished keep its summaries, without any "
        "correction or table since; to have them all anew, run the result's run.json");
  found->fingerprint = checkpoint_.fingerprint;
  monitor.note(fmt::format("resuming the unfinished run in '{}'", shown));
  found->state.summary = plan.resumed(std::move(found->state.summary));
  checkpoint_ = std::move(*found);
  for (const auto& [name, size] : checkpoint_.file_sizes)
    files_[name] = std::make_unique<GrowingFile>(folder_.work() / (name + kUnfinished), size);
  return true;
}

void WorkFiles::append(const std::string& name, std::string_view bytes) {
  std::unique_ptr<GrowingFile>& file = files_[name];
  if (!file) file = std::make_unique<GrowingFile>(folder_.work() / (name + kUnfinished));
  file->append(bytes);
}

void WorkFiles::reached(const RunState& state) {
  constexpr double kSecondsBetweenCheckpoints = 0.5;
  const double seconds = std::chrono::duration<double>(Clock::now() - saved_at_).count();
  if (seconds < kSecondsBetweenCheckpoints) return;
  checkpoint_.seconds += seconds;
  checkpoint_.state = state;
  for (const auto& [name, file] : files_) checkpoint_.file_sizes[name] = file->size();
  write_file(folder_.work() / kCheckpoint, encode_checkpoint(checkpoint_));
  folder_.keep_unpublished(true);
  saved_at_ = Clock::now();
}

void WorkFiles::publish(const Monitor& monitor) {
  for (const auto& [name, file] : files_) file->close();
  for (const auto& [name, file] : files_)
    folder_.adopt(folder_.work() / (name + kUnfinished), name);
  folder_.publish(monitor);
}

}  // namespace deltalab
