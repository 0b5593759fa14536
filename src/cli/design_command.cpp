#include "cli/commands.h"
#include "cli/common_options.h"
#include "formats/toml.h"
#include "formats/unicode.h"
#include "host/save.h"
#include "host/system.h"
#include "host/terminal.h"
#include "host/threads.h"
#include "jobs/design.h"

namespace deltalab {
namespace {

// An option that stands for a key of the request.
struct Shorthand {
  Option option;
  std::string key;
};

std::vector<Shorthand> word_shorthands() {
  return {
      {{"--norms", "FILE",
        "Take the words' meanings from feature norms: a CSV, TSV or Excel file, or "
        "builtin:everyday.csv."},
       "vocabulary.norms"},
      {{"--vectors", "FILE",
        "Take them from word vectors instead: builtin:pictures, or your own file."},
       "vocabulary.vectors"},
      {{"--similarity", "FILE",
        "Take them from a table of how similar each pair of words is, from 0 to 1."},
       "vocabulary.similarity"},
      {{"--sets", "N", "How many sets of related words to choose.", true}, "design.sets"},
      {{"--size", "N", "How many words each set has.", true}, "design.size"},
      {{"--procedure", "KIND", "The naming paradigm: blocked-cyclic (the default) or continuous."},
       "procedure.kind"},
      {{"--pool", "FILE",
        "Choose only from the words in this file. Its other columns, such as picture files, are "
        "copied into the trial lists."},
       "design.pool"},
      {{"--categories", "FILE",
        "A table of words and categories; each set comes from a different category. It needs no "
        "norms, and English translations in a column `meaning` are looked up in builtin:pictures."},
       "design.categories"},
      {{"--within", "CATEGORY",
        "A category to take sets from, such as birds. Repeat it for each one.", false, true},
       "design.within"},
      {{"--match", "COLUMN",
        "Match the sets on this column of your words, such as frequency, or on length. May be "
        "repeated.",
        false, true},
       "design.match"},
      {{"--include", "WORD", "Put this word in a set. May be repeated.", false, true},
       "design.include"},
      {{"--exclude", "WORD", "Never use this word. May be repeated.", false, true},
       "design.exclude"},
      {{"--where", "CONDITION",
        "Use only words that meet this condition, such as \"length<=7\". May be repeated.", false,
        true},
       "design.where"},
      {{"--distinct", "COLUMN",
        "Keep words that share a value in this column, or share their onset, out of the same set. "
        "May be repeated.",
        false, true},
       "design.distinct"},
      {{"--far", "N",
        "Add a distantly related condition: take N close sets from each category, and regroup "
        "their words into N far sets."},
       "design.far"},
      {{"--max-cosine", "X",
        "Avoid near-synonyms: never choose two words whose similarity is above X (default: 0.7, or "
        "higher if most words have a closer neighbour)."},
       "design.max_cosine"},
  };
}

std::vector<Shorthand> list_shorthands() {
  return {
      {{"--fillers", "N",
        "How many fillers continuous naming has (default: 3 for every 8 targets, or more if the "
        "lags need them)."},
       "design.fillers"},
      {{"--spread", "N",
        "In continuous naming, spread the words of N sets over the whole list, to test whether "
        "interference fades."},
       "procedure.spread"},
      {{"--pilot", "FOLDER",
        "The results of `deltalab fit` on a pilot study, to predict the effect in milliseconds and "
        "your study's power."},
       "design.pilot"},
      {{"--participants", "N",
        "How many people to write trial lists for (default: 24, or more to counterbalance the "
        "blocks)."},
       "design.lists"},
      {{"--seed", "N", "Another seed may give other words and trial orders (default: 1)."}, "seed"},
  };
}

std::vector<Shorthand> shorthands() {
  std::vector<Shorthand> all = word_shorthands();
  for (const Shorthand& shorthand : list_shorthands()) all.push_back(shorthand);
  return all;
}

ExperimentSource request_from(const Arguments& arguments) {
  ExperimentSource request{.system = &this_machine()};
  for (const auto& [option, key] : shorthands()) {
    if (!arguments.has(option.names)) continue;
    const std::vector<std::string> texts = arguments.all(option.names);
    Settings value = texts.back();
    if (option.repeats) value = Settings::list({texts.begin(), texts.end()});
    if (option.placeholder == "N" || option.placeholder == "X")
      value = parse_value(texts.back(), {});
    request.settings.set(key, value.placed_at({option.names}));
  }
  for (const std::string& assignment : arguments.all("--set"))
    apply_assignment(request, assignment);
  return request;
}

void run_design(const Arguments& arguments, const Monitor& monitor) {
  const Destination destination = destination_from(arguments);
  OutputFolder folder(destination);
  const Result result =
      finish(design_job(request_from(arguments), monitor), threads_from(arguments));
  save(result, folder, monitor);

  const Table& sets = *find_table(result.tables, "sets");
  const std::vector<std::string> columns = {
      "set", "d_w", sets.find("slope") != nullptr ? "slope" : "interference_alone", "words"};
  fmt::print("{}\n", aligned(sets, columns));
  print_findings(result);
  if (const Table weak = find_table(result.tables, "words")->rows_with("weak"); weak.rows() > 0)
    fmt::print("\nWeak items:\n{}", aligned(weak, std::vector<std::string>{"word", "set", "weak"}));
  fmt::print(
      "\nOpen {} for the details.\nexperiment.toml and the trial lists are beside it, and so is "
      "experiment.html, which runs them in a browser.\n",
      legible((destination.folder / "report.html").string()));
}

}  // namespace

Command design_command() {
  Command command{
      .name = "design",
      .summary = "Choose words for a picture-naming study, and write its trial lists",
      .footer =
          "Chooses sets of semantically related words, writes a trial list for each\n"
          "participant, and predicts the interference. You also get experiment.html,\n"
          "which runs the study with people in a browser. Give it words with\n"
          "--categories, --pool, --norms or --vectors.\n\n"
          "Examples:\n"
          "  deltalab design --norms builtin:everyday.csv --sets 4 --size 4 -o blocked\n"
          "  deltalab design --categories my-words.csv --sets 3 --size 3 -o own\n"
          "  deltalab design --pool my-words.csv --vectors builtin:pictures --sets 4 --size 4 -o "
          "any\n"
          "  deltalab design --norms builtin:everyday.csv --sets 24 --size 5 \\\n"
          "      --categories builtin:everyday-categories.csv --procedure continuous -o howard",
      .run = run_design};
  for (const Shorthand& shorthand : shorthands()) command.options.push_back(shorthand.option);
  command.options.insert(command.options.end(),
                         {output_option(), set_option(), threads_option(), force_option()});
  return command;
}

}  // namespace deltalab
