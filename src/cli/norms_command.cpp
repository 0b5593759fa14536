#include "app/norms.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/terminal.h"
#include "formats/csv_writer.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

constexpr int kDecimals = 4;
constexpr int64_t kMostListed = 1'000'000;

std::shared_ptr<const Vocabulary> vocabulary_from(const Arguments& arguments,
                                                  const Monitor& monitor) {
  ExperimentSource source;
  source.settings.set("vocabulary.norms", arguments.text("FILE"));
  for (const std::string& assignment : arguments.all("--set")) apply_assignment(source, assignment);
  return open_vocabulary(source, monitor);
}

void print(const Table& table, const Arguments& arguments) {
  fmt::print("{}", arguments.has("--csv") ? csv_file(table).bytes
                                          : aligned(table, {}, kMostListed, kDecimals));
}

void info(const Arguments& arguments, const Monitor& monitor) {
  const auto vocabulary = vocabulary_from(arguments, monitor);
  const Table summary = vocabulary_summary(*vocabulary);
  if (arguments.has("--csv")) {
    print(summary, arguments);
    return;
  }
  const auto figure = [&](const char* name) { return summary.require(name).values[0]; };
  fmt::print("{}, from '{}' to '{}'\n", counted(figure("words"), "word"),
             legible(vocabulary->words.front().name), legible(vocabulary->words.back().name));
  fmt::print("{}, of which {} belong to more than one word\n",
             counted(figure("features"), "feature"), figure("shared_features"));
  if (figure("values") == 0) return;
  fmt::print("{} to {} features a word, {:.1f} on average\n", figure("fewest_features"),
             figure("most_features"), figure("mean_features"));
  fmt::print("{}, from {:.4g} to {:.4g}\n", counted(figure("values"), "value"),
             figure("lowest_value"), figure("highest_value"));
  fmt::print("\nThe commonest features:\n{}", aligned(commonest_features(*vocabulary, 10)));
}

void near(const Arguments& arguments, const Monitor& monitor) {
  const size_t count = arguments.integer("--count", 10, 1, kMostListed);
  const Table nearest =
      nearest_words(*vocabulary_from(arguments, monitor), {arguments.text("WORD")}, count);
  if (nearest.rows() == 0)
    monitor.note(fmt::format("no word resembles '{}' at all", arguments.text("WORD")));
  print(nearest, arguments);
}

// One word, even if it has a comma in it; else words between commas.
std::vector<Mention> group_of(const std::string& text, const WordIndex& index) {
  if (index.find(text)) return {{text}};
  std::vector<Mention> words;
  for (std::string& word : split(text, ',')) {
    word.erase(0, word.find_first_not_of(' '));
    word.erase(word.find_last_not_of(' ') + 1);
    if (!word.empty()) words.push_back({word});
  }
  return words;
}

void distance(const Arguments& arguments, const Monitor& monitor) {
  const auto vocabulary = vocabulary_from(arguments, monitor);
  const WordIndex index(*vocabulary);
  print(distance_between(*vocabulary, group_of(arguments.text("WORD"), index),
                         group_of(arguments.text("OTHER"), index)),
        arguments);
}

}  // namespace

Command norms_command() {
  const Option file{"FILE", "FILE", "Feature norms as CSV, TSV or xlsx, or builtin:everyday.csv.",
                    true};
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
