// tlearn draws a network's starting weights, and then its order of patterns, from one stream. Each
// edition had its own generator, and a published seed means something only with the right one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/pattern_order.h"
#include "core/random.h"

namespace deltalab::tlearn {

enum class GeneratorKind {
  kWindows,   // the C standard's example: 15 bits a draw
  kXtlearn,   // xtlearn on Linux
  kMacos,     // xtlearn on macOS
  kUnix,      // the command-line tlearn on Linux
  kDeltalab,  // 32 good bits a draw
};

// In the order of GeneratorKind.
std::vector<std::string> generator_names();

class Generator {
 public:
  Generator(GeneratorKind kind, uint32_t seed);

  // Uniform from -limit to limit.
  float weight(float limit);
  // One of 0 ... count - 1. How Windows tlearn did this is not known: see
  // docs/tlearn-differences.md.
  uint32_t below(uint32_t count) {
    if (kind_ == GeneratorKind::kWindows) return uint64_t{next_windows()} * count >> 15U;
    return other_pattern(count);
  }

 private:
  uint32_t next_windows() {
    state_ = state_ * 1103515245 + 12345;
    return (state_ >> 16U) % 32768;
  }
  uint32_t next();
  uint32_t other_pattern(uint32_t count);

  GeneratorKind kind_;
  uint32_t state_;                // for glibc's generator, the place in `lagged_`
  std::vector<uint32_t> lagged_;  // glibc's last 31 numbers
  std::optional<Random> own_;
};

}  // namespace deltalab::tlearn
