#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/byte_stream.h"

namespace deltalab {

// All that a job may ask of the machine. As it stands here it has no files and no chance, so a job
// gets by on what its request holds; a host overrides it.
class System {
 public:
  using Path = std::filesystem::path;

  virtual ~System() = default;

  // Below 2^53, so that every JSON reader keeps it exactly.
  virtual int64_t draw_seed() const { reject({}, "the experiment needs a seed; add seed = 1"); }
  // Of what a link points to.
  virtual std::filesystem::file_type type_of(const Path& /*path*/) const {
    return std::filesystem::file_type::not_found;
  }
  // A file that cannot be read is an InputError at `named_at`.
  virtual ByteStream open(const Path& file, const SourcePosition& named_at) const {
    reject(named_at, "the file '{}' was not supplied", file.string());
  }
  // Sorted names, without folders and hidden files. Failure is an InputError at `named_at`.
  virtual std::vector<std::string> files_in(const Path& /*folder*/,
                                            const SourcePosition& /*named_at*/) const {
    return {};
  }
  // `path`, or if there is no such file, the only one beside it that differs in letter case alone.
  // Windows and macOS make no difference between XOR.CF and xor.cf, so neither do their users.
  virtual Path in_any_case(const Path& path) const { return path; }
  virtual Path absolute(const Path& path) const { return path; }
  // With links followed, as far as it exists. Empty if that fails.
  virtual Path resolved(const Path& path) const { return path.lexically_normal(); }

  bool exists(const Path& path) const {
    return std::filesystem::exists(std::filesystem::file_status(type_of(path)));
  }
  bool is_folder(const Path& path) const {
    return type_of(path) == std::filesystem::file_type::directory;
  }
  // An empty name stands for the current folder.
  Path relative(const Path& path, const Path& base) const {
    return resolved(path.empty() ? "." : path)
        .lexically_relative(resolved(base.empty() ? "." : base));
  }
};

inline const System kNoSystem;

}  // namespace deltalab
