// Unfinished work as bytes, without loss: chunks for shards and Dask, and checkpoints. Only the
// version of the program that wrote them reads them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/runner.h"

namespace deltalab {

struct Checkpoint {
  std::string fingerprint;  // of the experiment, its inputs and the arithmetic
  int64_t drawn_seed = -1;  // if the experiment had none
  double seconds = 0;       // of work so far
  std::map<std::string, int64_t> file_sizes;
  // Of its summary, only what a run adds to the plan's outline is kept.
  RunState state;
};

std::string encode_chunk(const ChunkResult& chunk);
std::string encode_checkpoint(const Checkpoint& checkpoint);

// Damaged bytes are an InputError that names `source`.
ChunkResult decode_chunk(std::string_view bytes, const std::string& source);
Checkpoint decode_checkpoint(std::string_view bytes, const std::string& source);

}  // namespace deltalab
