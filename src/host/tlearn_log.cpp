#include "host/tlearn_log.h"

#include <algorithm>
#include <filesystem>

#include "core/text.h"
#include "families/tlearn/files/pattern_files.h"
#include "host/files.h"
#include "host/system.h"

namespace deltalab {
namespace {

// Empty if there is no such file.
std::string project_text(const std::string& root, std::string_view ending) {
  const std::string path = tlearn::project_file(root, ending);
  std::error_code unknown;
  return std::filesystem::is_regular_file(path, unknown) ? read_file(path) : "";
}

// What ROOT.err holds, unless a test wrote it.
std::string training_log(const std::string& root) {
  const std::string text = project_text(root, ".err");
  return text == project_text(root, ".test.err") ? "" : text;
}

std::string save_log_as(const std::string& root, std::string_view ending, const std::string& text) {
  std::string path = tlearn::project_file(root, ending);
  write_file(path, text);
  return path;
}

}  // namespace

SavedLog save_training_log(const std::string& root, const ErrorLog& log) {
  if (log.lines.empty() && !training_log(root).empty()) return {};
  const std::string earlier = log.first > 0 ? training_log(root) : "";
  const int64_t lines = std::count(earlier.begin(), earlier.end(), '\n');
  if (earlier.empty() || (lines == log.first / log.every && earlier.ends_with('\n')))
    return {{save_log_as(root, ".err", earlier + log.lines)}};
  const std::string path =
      save_log_as(root, fmt::format(".{}-{}.err", log.first, log.last), log.lines);
  return {{path},
          fmt::format("{} is kept as it is, since its {} would not end at sweep {} with -E {}; "
                      "this run's log is {}",
                      tlearn::project_file(root, ".err"), counted(lines, "line"), log.first,
                      log.every, path)};
}

SavedLog save_test_log(const std::string& name, const ErrorLog& log) {
  if (!this_machine().exists(this_machine().in_any_case(tlearn::project_file(name, ".cf"))))
    return {{save_log_as(name, ".err", log.lines)}};
  const bool has_training_log = !training_log(name).empty();
  const std::string path = save_log_as(name, ".test.err", log.lines);
  if (!has_training_log) return {{path, save_log_as(name, ".err", log.lines)}};
  return {{path},
          fmt::format("{} is training's log, and is kept; this test's log is {}",
                      tlearn::project_file(name, ".err"), path)};
}

}  // namespace deltalab
