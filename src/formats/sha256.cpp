#include "formats/sha256.h"

#include <fmt/ranges.h>

#include <array>

namespace deltalab {

void Sha256::add(std::string_view bytes) {
  SHA256Update(&state_, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

std::string Sha256::finish() {
  std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), &state_);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

}  // namespace deltalab
