#include "harness.h"

#include <cstdlib>
#include <stdexcept>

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

std::shared_ptr<const Table> ConfinedInputs::table(const Settings& file,
                                                   const TableOptions& options) {
  static FileInputs built_in;  // reading them anew for each input would take most of the time
  return file.text.starts_with("builtin:") ? built_in.table(file, options)
                                           : FileInputs::table(file, options);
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
