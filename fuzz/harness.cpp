#include "harness.h"

#include <cstdlib>
#include <stdexcept>

#include "formats/unicode.h"

namespace deltalab::fuzz {

FileInputs::Contents files_in(std::string_view input) {
  constexpr std::string_view kMark = "\n==> ";
  FileInputs::Contents files;
  std::string name;
  for (;;) {
    const size_t mark = input.find(kMark);
    files[name] = std::make_shared<const std::string>(input.substr(0, mark));
    const size_t name_end = mark == std::string::npos ? mark : input.find('\n', mark + 1);
    if (name_end == std::string::npos) return files;
    name = input.substr(0, name_end).substr(mark + kMark.size());
    input.remove_prefix(name_end + 1);
  }
}

ConfinedInputs::ConfinedInputs(std::string_view input)
    : files_(fuzz::files_in(input)), inputs_({}, files_) {
  fold = fold_unicode;
}

std::shared_ptr<const Table> ConfinedInputs::table(const Settings& file,
                                                   const TableOptions& options) {
  require_exists(file);
  static FileInputs built_in;  // reading them anew for each input would take most of the time
  return (file.text.starts_with("builtin:") ? built_in : inputs_).table(file, options);
}

std::shared_ptr<const std::string> ConfinedInputs::bytes(const Settings& file) {
  require_exists(file);
  return inputs_.bytes(file);
}

std::shared_ptr<const WordVectors> ConfinedInputs::word_vectors(const Settings& file,
                                                                const TableOptions& options,
                                                                const WordRequest& wanted) {
  require_exists(file);
  return file.text.starts_with("builtin:") ? nullptr : inputs_.word_vectors(file, options, wanted);
}

bool ConfinedInputs::exists(const Settings& file) {
  return files_.contains(file.text) || (file.text.starts_with("builtin:") && inputs_.exists(file));
}

void ConfinedInputs::require_exists(const Settings& file) {
  if (!file.table && !exists(file)) reject(file.where, "the input has no file '{}'", file.text);
}

Monitor impatient_monitor(int polls) {
  return {.cancelled = [polls]() mutable { return --polls <= 0; }};
}

const std::filesystem::path& scratch_folder() {
  static const struct Scratch {
    std::filesystem::path folder;
    Scratch() {
      std::string name = std::filesystem::temp_directory_path() / "deltalab-fuzz-XXXXXX";
      require(::mkdtemp(name.data()) != nullptr, "a temporary folder can be made");
      folder = name;
    }
    ~Scratch() { std::filesystem::remove_all(folder); }
  } scratch;
  return scratch.folder;
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(fmt::format("it is not true that {}", property));
}

}  // namespace deltalab::fuzz
