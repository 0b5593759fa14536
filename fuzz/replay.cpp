// Runs a target without libFuzzer on the seeds in a folder. Each must be accepted, since a seed
// that is refused leads the fuzzer nowhere.
#include "harness.h"
#include "host/files.h"

int main(int count, char** words) {
  deltalab::fuzz::require(count == 2 && !std::filesystem::is_empty(words[1]), "there are seeds");
  int refused = 0;
  for (const auto& seed : std::filesystem::directory_iterator(words[1])) {
    try {
      deltalab::fuzz::try_input(deltalab::read_file(seed));
    } catch (const deltalab::Interrupted&) {
      continue;
    } catch (const deltalab::InputError& error) {
      fmt::print(stderr, "{}: {}\n", seed.path().string(), error.what());
      ++refused;
    }
  }
  return refused == 0 ? 0 : 1;
}
