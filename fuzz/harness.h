// What the fuzz targets share. docs/testing.md says how to run them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/monitor.h"
#include "formats/file_inputs.h"

namespace deltalab::fuzz {

// Each target defines this. It may throw an InputError; anything else is a fault.
void try_input(std::string_view input);

// One input can hold several files: a line "==> NAME" begins each. What comes before the first
// such line has the empty name.
FileInputs::Contents files_in(std::string_view input);

// The files of an input and those that are built in, and never any on disk.
class ConfinedInputs final : public Inputs {
 public:
  explicit ConfinedInputs(std::string_view input);

  std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) override;
  std::shared_ptr<const std::string> bytes(const Settings& file) override;
  bool exists(const Settings& file) override;
  std::shared_ptr<const WordVectors> word_vectors(const Settings& file, const TableOptions& options,
                                                  const WordRequest& wanted) override;

 private:
  void require_exists(const Settings& file);

  FileInputs::Contents files_;
  FileInputs inputs_;
};

// Interrupts at its `polls`-th poll, so that valid but long work ends, and always at one place.
Monitor impatient_monitor(int polls);

// An empty folder that is removed when the program ends.
const std::filesystem::path& scratch_folder();

// Throws what no target may, unless `holds`.
void require(bool holds, const char* property);

}  // namespace deltalab::fuzz
