// A file of vectors for `deltalab cluster`, and perhaps the file "names".
#include "jobs/cluster.h"

#include "harness.h"

namespace deltalab::fuzz {

void try_input(std::string_view input) {
  const FileInputs::Contents files = files_in(input);
  ExperimentSource request{.settings = Settings::section({{"vectors", "vectors"}}),
                           .supplied = {{"vectors", files.at("")}}};
  if (files.contains("names")) {
    request.settings.set("names", "names");
    request.supplied["names"] = files.at("names");
  }
  const Result result = cluster_vectors(request, impatient_monitor(30));
  require(result.tables[0].rows() == (2 * result.tables[1].rows()) - 1,
          "the tree joins every item, two at a time");
}

}  // namespace deltalab::fuzz
