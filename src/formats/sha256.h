#pragma once

#include <sha2.h>

#include <string>
#include <string_view>

namespace deltalab {

// Of bytes that come in blocks.
class Sha256 {
 public:
  Sha256() { SHA256Init(&state_); }
  void add(std::string_view bytes);
  // In hexadecimal. Nothing can be added afterwards.
  std::string finish();

 private:
  SHA2_CTX state_{};
};

std::string sha256(std::string_view bytes);

}  // namespace deltalab
