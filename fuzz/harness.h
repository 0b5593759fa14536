// What the fuzz targets share. scripts/fuzz runs them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/monitor.h"
#include "jobs/file_inputs.h"

namespace deltalab::fuzz {

// Each target defines this. It may throw an InputError; anything else is a fault.
void try_input(std::string_view input);

// One input can hold several files: a line "==> NAME" begins each. What comes before the first
// such line has the empty name.
FileInputs::Contents files_in(std::string_view input);

// The files of an input and those that are built in, and never any on disk.
class ConfinedInputs final : public FileInputs {
 public:
  explicit ConfinedInputs(std::string_view input) : FileInputs(fuzz::files_in(input)) {}
  std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) override;
};

// Interrupts at its `polls`-th poll, so that valid but long work ends, and always at one place.
Monitor impatient_monitor(int polls);

// An empty folder that is removed when the program ends.
const std::filesystem::path& scratch_folder();

// Throws what no target may, unless `holds`.
void require(bool holds, const char* property);

}  // namespace deltalab::fuzz
