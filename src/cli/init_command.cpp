// `init` and `keys`, which help to write an experiment file.
#include "cli/commands.h"
#include "formats/unicode.h"
#include "host/init.h"
#include "jobs/families.h"
#include "jobs/reference.h"
#include "jobs/templates.h"

namespace deltalab {
namespace {

std::string template_list() {
  std::string list;
  for (const bool studies : {false, true}) {
    list += studies ? "\nStudies, to copy and change:\n" : "Templates:\n";
    for (const Template& each : templates())
      if (each.is_study == studies)
        list += fmt::format("  {:<26}{}\n", each.name, each.description);
  }
  return list;
}

// As it must be typed in a shell.
std::string shell_word(const std::string& text) {
  constexpr std::string_view kSafe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  if (text.find_first_not_of(kSafe) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

void init(const Arguments& arguments, const Monitor& /*monitor*/) {
  if (!arguments.has("TEMPLATE")) {
    fmt::print("Usage: deltalab init TEMPLATE [DIR]\n\n{}", template_list());
    return;
  }
  const std::string name = arguments.text("TEMPLATE");
  const auto written = write_template(name, arguments.has("DIR") ? arguments.text("DIR") : name);
  std::string runnable;
  for (const std::filesystem::path& file : written) {
    fmt::print("Wrote {}\n", legible(file.string()));
    if (runnable.empty() && file.extension() == ".toml" && file.filename() != "study.toml")
      runnable = file.string();
  }
  fmt::print("\nRun it as it is, or edit it first:\n  deltalab run {} -o results\n",
             legible(shell_word(runnable)));
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Write an example experiment for you to run or edit",
          .footer =
              "Writes an experiment file with explanatory comments, and any files that it\n"
              "needs, into a folder. It runs as it is, and is the easiest start for an\n"
              "experiment of your own.\n\n"
              "Example:\n"
              "  deltalab init blocked-cyclic my-study\n"
              "  deltalab run my-study/experiment.toml -o results\n\n" +
              template_list(),
          .options = {{"TEMPLATE", "NAME", "The name of a template or study from the list below."},
                      {"DIR", "DIR",
                       "The folder to write it to (default: one with the template's name)."}},
          .run = init};
}

Command keys_command() {
  return {.name = "keys",
          .summary = "Explain every setting (key) that an experiment file can have",
          .footer =
              "Prints what each key means, the values that it takes and its default. The\n"
              "text is long, so you may want to save it or search it.\n\n"
              "Examples:\n"
              "  deltalab keys > keys.md\n"
              "  deltalab keys | grep learning_rate",
          .options = {{"--json", "", "Print the keys as JSON, for other programs to read."}},
          .run = [](const Arguments& arguments, const Monitor&) {
            fmt::print("{}", arguments.has("--json") ? keys_json(built_in_families())
                                                     : key_reference(built_in_families()));
          }};
}

}  // namespace deltalab
