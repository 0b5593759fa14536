#include "cli/commands.h"
#include "formats/csv_writer.h"
#include "formats/unicode.h"
#include "host/system.h"
#include "host/terminal.h"
#include "jobs/norms.h"

namespace deltalab {
namespace {

constexpr int kDecimals = 4;
constexpr int64_t kMostListed = 1'000'000;

Norms norms_from(const Arguments& arguments, std::vector<std::string> foreseen,
                 const Monitor& monitor) {
  ExperimentSource source{.system = &this_machine()};
  source.settings.set("vocabulary.norms", arguments.text("FILE"));
  for (const std::string& assignment : arguments.all("--set")) apply_assignment(source, assignment);
  return {source, std::move(foreseen), monitor};
}

void print(const Table& table, const Arguments& arguments) {
  fmt::print("{}", arguments.has("--csv") ? csv_file(table).bytes
                                          : aligned(table, {}, kMostListed, kDecimals));
}

void info(const Arguments& arguments, const Monitor& monitor) {
  const Norms norms = norms_from(arguments, {}, monitor);
  const NormsCensus census = norms.census(monitor);
  const Table& summary = census.summary;
  if (arguments.has("--csv")) {
    print(summary, arguments);
    return;
  }
  const auto figure = [&](const char* name) { return summary.require(name).values[0]; };
  std::string first;
  std::string last;
  norms.for_each_word([&](std::string_view word) {
    if (first.empty()) first = word;
    last = word;
  });
  fmt::print("{}, from '{}' to '{}'\n", counted(figure("words"), "word"), legible(first),
             legible(last));
  fmt::print("{}, of which {} belong to more than one word\n",
             counted(figure("features"), "feature"), figure("shared_features"));
  if (figure("values") == 0) return;
  fmt::print("{} to {} features a word, {:.1f} on average\n", figure("fewest_features"),
             figure("most_features"), figure("mean_features"));
  fmt::print("{}, from {:.4g} to {:.4g}\n", counted(figure("values"), "value"),
             figure("lowest_value"), figure("highest_value"));
  fmt::print("\nThe commonest features:\n{}", aligned(census.commonest_features));
}

void near(const Arguments& arguments, const Monitor& monitor) {
  const size_t count = arguments.integer("--count", 10, 1, kMostListed);
  const std::string word = arguments.text("WORD");
  const Table nearest =
      norms_from(arguments, {word}, monitor).nearest_words({word}, count, monitor);
  if (nearest.rows() == 0) monitor.note(fmt::format("no word resembles '{}' at all", word));
  print(nearest, arguments);
}

std::vector<Mention> between_commas(const std::string& text) {
  std::vector<Mention> words;
  for (std::string& word : split(text, ',')) {
    word.erase(0, word.find_first_not_of(' '));
    word.erase(word.find_last_not_of(' ') + 1);
    if (!word.empty()) words.push_back({word});
  }
  return words;
}

void distance(const Arguments& arguments, const Monitor& monitor) {
  std::vector<std::string> foreseen;
  for (const char* side : {"WORD", "OTHER"}) {
    foreseen.push_back(arguments.text(side));
    for (const Mention& word : between_commas(arguments.text(side))) foreseen.push_back(word.name);
  }
  const Norms norms = norms_from(arguments, foreseen, monitor);
  // One word, even if it has a comma in it; else words between commas.
  const auto group = [&](const char* side) {
    const std::string text = arguments.text(side);
    if (norms.has(text)) return std::vector<Mention>{{text}};
    return between_commas(text);
  };
  print(norms.distance_between(group("WORD"), group("OTHER"), monitor), arguments);
}

}  // namespace

Command norms_command() {
  const Option file{
      "FILE", "FILE",
      "Feature norms as CSV, TSV or xlsx, word vectors as text, or builtin:everyday.csv.", true};
  const Option word{"WORD", "WORD", "A word of the norms.", true};
  const Option set{"--set", "KEY=VALUE",
                   "A key of [vocabulary], as in vocabulary.min_value=5. May be repeated.", false,
                   true};
  const Option csv{"--csv", "", "Print CSV."};
  return {
      .name = "norms",
      .summary = "Look into a file of feature norms",
      .footer =
          "Examples:\n"
          "  deltalab norms info builtin:everyday.csv\n"
          "  deltalab norms near builtin:everyday.csv horse\n"
          "  deltalab norms distance builtin:everyday.csv donkey horse\n"
          "  deltalab norms distance builtin:everyday.csv donkey,horse,pig car,van,truck",
      .subcommands = {
          {.name = "info",
           .summary = "Count the words and features",
           .options = {file, set, csv},
           .run = info},
          {.name = "near",
           .summary = "List the words that are nearest to one",
           .options = {file, word, {"-n,--count", "N", "How many (default: 10)."}, set, csv},
           .run = near},
          {.name = "distance",
           .summary = "Give the dissimilarity of two words, or of two groups",
           .footer =
               "For a group, put commas between its words. d_w is sqrt(1 - cosine), d_g its mean\n"
               "between two groups, and d_a a group's d_g with itself.",
           .options = {file, word, {"OTHER", "WORD", "Another word.", true}, set, csv},
           .run = distance}}};
}

}  // namespace deltalab
