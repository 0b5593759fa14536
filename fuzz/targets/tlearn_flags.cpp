// The flags of `deltalab tlearn`, between spaces, and then the files that they name.
#include <algorithm>

#include "cli/commands.h"
#include "core/text.h"
#include "harness.h"
#include "host/files.h"

namespace deltalab::fuzz {
namespace {

namespace fs = std::filesystem;

// The command reads and writes files, so it works in an empty folder that it cannot name a way
// out of.
class InScratchFolder {
 public:
  InScratchFolder() { fs::current_path(scratch_folder()); }
  ~InScratchFolder() {
    fs::current_path(home_);
    for (const fs::path& file : fs::directory_iterator(scratch_folder())) fs::remove(file);
  }

 private:
  fs::path home_ = fs::current_path();
};

}  // namespace

void try_input(std::string_view input) {
  const FileInputs::Contents files = files_in(input);
  const std::string& flags = *files.at("");
  if (flags.find('/') != std::string::npos) reject({}, "the flags name another folder");
  const InScratchFolder inside;
  for (const char* name : {"net.cf", "net.data", "net.teach", "net.reset", "start.wts"})
    if (files.contains(name)) write_file(name, *files.at(name));
  dispatch({tlearn_command()}, split("tlearn " + flags, ' '), impatient_monitor(3));
}

}  // namespace deltalab::fuzz
