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
      "Feature norms (CSV, TSV or Excel), a text file of word vectors, or builtin:everyday.csv.",
      true};
  const Option word{"WORD", "WORD", "A word that is in the file.", true};
  const Option set{"--set", "KEY=VALUE",
                   "Change how the file is read, as in vocabulary.min_value=5. May be repeated.",
                   false, true};
  const Option csv{"--csv", "", "Print the result as CSV, for a spreadsheet."};
  return {
      .name = "norms",
      .summary = "Explore which words are similar in feature norms or word vectors",
      .footer =
          "Feature norms list the semantic features of each word, such as \"barks\" and\n"
          "\"has fur\". Use these commands to check that a file is read properly, and to\n"
          "see which words are close in meaning before you choose stimuli.\n\n"
          "Examples:\n"
          "  deltalab norms info builtin:everyday.csv\n"
          "  deltalab norms near builtin:everyday.csv horse\n"
          "  deltalab norms distance builtin:everyday.csv donkey horse\n"
          "  deltalab norms distance builtin:everyday.csv donkey,horse,pig car,van,truck",
      .subcommands = {
          {.name = "info",
           .summary = "Count the words and features",
           .footer = "Use it to check that your file is read as you expect. It also lists the\n"
                     "commonest features.\n\n"
                     "Example:\n"
                     "  deltalab norms info builtin:everyday.csv",
           .options = {file, set, csv},
           .run = info},
          {.name = "near",
           .summary = "List the words that are closest in meaning to a word",
           .footer = "Use it to find related words for a set, or to see what a word will compete\n"
                     "with.\n\n"
                     "Example:\n"
                     "  deltalab norms near builtin:everyday.csv horse --count 5",
           .options =
               {file, word, {"-n,--count", "N", "How many words to list (default: 10)."}, set, csv},
           .run = near},
          {.name = "distance",
           .summary = "Measure how different two words, or two groups of words, are in meaning",
           .footer =
               "For two words, the dissimilarity d_w is 0 if they have the same features and\n"
               "1 if they share none: it is sqrt(1 - cosine). For groups, put commas between\n"
               "the words. d_g is then the mean d_w between the two groups, and d_a the same\n"
               "for a group with itself.\n\n"
               "Examples:\n"
               "  deltalab norms distance builtin:everyday.csv donkey horse\n"
               "  deltalab norms distance builtin:everyday.csv donkey,horse,pig car,van,truck",
           .options = {file,
                       word,
                       {"OTHER", "WORD", "The word, or group of words, to compare it with.", true},
                       set,
                       csv},
           .run = distance}}};
}

}  // namespace deltalab
