// Joins a target to libFuzzer.
#include <cstdint>

#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  try {
    deltalab::fuzz::try_input({reinterpret_cast<const char*>(bytes), size});
  } catch (const deltalab::InputError&) {
    return 0;
  } catch (const deltalab::Interrupted&) {
    return 0;
  }
  return 0;
}
