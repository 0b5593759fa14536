#include "host/system.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>

#include "core/text.h"
#include "formats/unicode.h"
#include "host/os/files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

// In TOML, "data\norms.csv" has a line break in it.
std::string_view backslash_hint(const std::string& name) {
  return name.find_first_of("\b\t\n\f\r") == std::string::npos
             ? ""
             : "; in double quotes a backslash begins a special character, so write paths with /";
}

class Machine final : public System {
 public:
  int64_t draw_seed() const override {
    std::random_device entropy;
    return static_cast<int64_t>((uint64_t{entropy()} << 21U ^ entropy()) % (uint64_t{1} << 53U));
  }

  fs::file_type type_of(const Path& path) const override {
    std::error_code unknown;
    return fs::status(path, unknown).type();
  }

  ByteStream open(const Path& path, const SourcePosition& named_at) const override {
    const auto require = [path, named_at](bool readable) {
      if (readable) return;
      const std::string cause = std::generic_category().message(errno);
      reject(named_at, "cannot read '{}': {}{}", legible(path.string()), cause,
             backslash_hint(path.string()));
    };
    std::FILE* opened = os::open_to_read(path);
    require(opened != nullptr);
    const std::shared_ptr<std::FILE> file(opened, std::fclose);
    const auto read = [file, require](char* room, size_t size) {
      const size_t count = std::fread(room, 1, size, file.get());
      require(std::ferror(file.get()) == 0);
      return count;
    };
    return {read, fs::is_regular_file(path) ? fs::file_size(path) : 0, path.string(), named_at};
  }

  std::vector<std::string> files_in(const Path& folder,
                                    const SourcePosition& named_at) const override {
    std::error_code failure;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder, failure))
      if (const std::string name = entry.path().filename().string();
          name[0] != '.' && !entry.is_directory())
        names.push_back(name);
    if (failure) reject(named_at, "cannot read '{}': {}", folder.string(), failure.message());
    std::sort(names.begin(), names.end());
    return names;
  }

  Path in_any_case(const Path& path) const override {
    if (exists(path)) return path;
    const std::string wanted = lower_case(path.filename().string());
    std::vector<Path> found;
    std::error_code unknown;
    for (const auto& entry :
         fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", unknown))
      if (lower_case(entry.path().filename().string()) == wanted) found.push_back(entry.path());
    return found.size() == 1 ? found[0] : path;
  }

  Path absolute(const Path& path) const override { return fs::absolute(path); }

  Path resolved(const Path& path) const override {
    std::error_code failure;
    return os::resolved(path, failure);
  }
};

}  // namespace

const System& this_machine() {
  static const Machine kMachine;
  return kMachine;
}

}  // namespace deltalab
