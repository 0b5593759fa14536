// One run as several processes: `run --shard` and `merge`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "host/output_folder.h"

namespace deltalab {

// Shard `index` of `count`, from 1, does every count-th chunk.
struct Shard {
  int64_t index = 1;
  int64_t count = 1;

  std::string label() const;
};

// From "I/N".
Shard parse_shard(const std::string& text, const SourcePosition& where);

// Writes shard.json and the shard's chunks. The experiment must have a seed, or sweep it.
void run_shard(const ExperimentSource& source, Shard shard, const Destination& destination,
               int threads, const Monitor& monitor);

// Gives the files of a single run. One InputError names every shard that is missing, repeated or
// foreign. `input_folder`, unless empty, is where the experiment's files are now.
Result merge_shards(std::span<const std::filesystem::path> folders,
                    const std::filesystem::path& input_folder, const Destination& destination,
                    const Monitor& monitor);

}  // namespace deltalab
