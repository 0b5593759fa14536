// `cluster`.
#include "cli/commands.h"
#include "cli/common_options.h"
#include "core/text.h"
#include "formats/unicode.h"
#include "host/save.h"
#include "host/system.h"
#include "jobs/cluster.h"

namespace deltalab {
namespace {

void cluster(const Arguments& arguments, const Monitor& monitor) {
  ExperimentSource request{.settings = Settings::section({{"vectors", arguments.text("VECTORS")}}),
                           .system = &this_machine()};
  if (arguments.has("--names")) request.settings.set("names", arguments.text("--names"));
  if (arguments.has("--items")) {
    Settings& items = request.settings.set("items", Settings::list());
    for (std::string name : split(arguments.text("--items"), ',')) {
      name.erase(0, name.find_first_not_of(' '));
      name.erase(name.find_last_not_of(' ') + 1);
      items.items.emplace_back(composed(name));
    }
  }
  for (const std::string& assignment : arguments.all("--set"))
    apply_assignment(request, assignment);
  const Result result = cluster_vectors(request, monitor);
  const Destination destination = destination_from(arguments);
  OutputFolder folder(destination);
  save(result, folder, monitor);
  print_findings(result);
  print_where(destination);
}

}  // namespace

Command cluster_command() {
  return {
      .name = "cluster",
      .summary = "Show which hidden activations, or other vectors, are most alike",
      .footer =
          "Draws a cluster tree, which joins the most similar vectors first, and plots\n"
          "their principal components. Use it to see which items a network represents\n"
          "alike, or which words are close in meaning.\n\n"
          "Examples:\n"
          "  deltalab tlearn -f xor -l xor.4000.wts -P --labels > hidden.txt\n"
          "  deltalab cluster hidden.txt -o clusters\n"
          "  deltalab cluster builtin:pictures --items cat,dog,bus,car -o pictures",
      .options =
          {{"VECTORS", "FILE",
            "A file with a vector on each line, a tlearn .data file, a table or word vectors.",
            true},
           output_option(),
           {"--names", "FILE",
            "A file with a name for each vector, one on each line. Vectors with the same name are "
            "averaged."},
           {"--items", "A,B,...", "Keep only the vectors with these names."},
           {"--set", "KEY=VALUE",
            "Say how to read a table, with file.sheet, file.encoding, file.delimiter, file.decimal "
            "or file.header_line.",
            false, true},
           force_option()},
      .run = cluster};
}

}  // namespace deltalab
