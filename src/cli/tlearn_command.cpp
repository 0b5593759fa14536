// `tlearn`, with the flags of xtlearn's batch mode.
#include <algorithm>
#include <map>

#include "cli/commands.h"
#include "core/text.h"
#include "families/tlearn/files/weight_file.h"
#include "formats/unicode.h"
#include "host/terminal.h"
#include "host/tlearn_job.h"

namespace deltalab {
namespace {

constexpr const char* kSummary =
    "Train or test one network from tlearn's files, with tlearn's flags";

std::vector<Option> options() {
  return {
      {"-f", "ROOT",
       "The name that the project's files share: xor for xor.cf, xor.data and xor.teach.", true},
      {"-s", "N",
       "How many patterns to present (sweeps). With -V or -P, the default is each pattern once."},
      {"-r", "X", "The learning rate: how much the weights change after an error (default 0.1)."},
      {"-m", "X",
       "The momentum: how much of each weight change carries into the next (default 0)."},
      {"-l", "FILE", "Start from the weights in this .wts file."},
      {"-S", "N",
       "The seed: the same one gives the same network again (default: one is drawn, and shown)."},
      {"-R", "", "Pick each pattern at random, rather than in the file's order."},
      {"--without-replacement", "",
       "Shuffle the patterns, so that each comes once before any comes again."},
      {"-U", "N", "Update the weights every N sweeps (default 1)."},
      {"-E", "N", "Log the error to ROOT.err every N sweeps; with -V or -P, to ROOT.test.err."},
      {"-M", "X", "Stop training once the error that -E logs is below X."},
      {"-C", "N", "Save the weights every N sweeps."},
      {"-X", "", "Clear the network's memory at the patterns listed in ROOT.reset."},
      {"-t", "", "Teacher forcing: output nodes pass on their targets, not their own activations."},
      {"-V", "", "Verify: test the network without learning, and print its outputs."},
      {"-P", "",
       "Probe: test it without learning, and print the nodes that ROOT.cf lists as selected."},
      {"-v", "", "Print the outputs while learning."},
      {"-p", "", "Print the selected nodes while learning."},
      {"-H", "K",
       "The error to reduce: 0 is squared error (default), 1 is cross-entropy with RMS error "
       "logged, and 2 is cross-entropy, also logged."},
      {"-O", "X", "Start the output nodes' biases near X (default 0)."},
      {"-Z", "K", "Train a recurrent network by backpropagation through time, over K time steps."},
      {"-L", "", "Train a recurrent network by real-time recurrent learning."},
      {"--data", "FILE", "Use this .data file, or a table of patterns, in place of ROOT.data."},
      {"--teach", "FILE",
       "The targets: a .teach file, next to predict the next input, or same to reproduce the input "
       "(default: the .teach file with the .data file's name)."},
      {"--reset", "FILE", "The same as -X, but with this .reset file."},
      {"--symbols", "FILE",
       "A file that translates symbols, such as letters, into activations. -V then also prints the "
       "symbol nearest to the outputs."},
      {"--labels", "",
       "Add a heading and the patterns' names to what is printed. --symbols, --names and "
       "--node-names do so too."},
      {"--names", "FILE", "A file of names for the patterns, one on each line."},
      {"--node-names", "FILE", "A file of names for the nodes, with lines such as \"3 flies\"."},
      {"--report", "FILE",
       "Also write a report, with charts of learning and weights, to this .html file."},
      {"--generator", "NAME",
       "The edition of tlearn whose random numbers to use, or deltalab's own: " +
           listed(tlearn::generator_names(), "or") + " (default windows)."},
      {"-B", "", "Accepted and ignored: this is always batch mode."},
      {"-i", "", "Accepted and ignored: no .cmd file is written."},
  };
}

float real(const Arguments& arguments, const std::string& flag, double fallback, double least,
           double most) {
  const std::optional<double> number =
      arguments.has(flag) ? parse_number(arguments.text(flag)) : fallback;
  if (!number || *number < least || *number > most)
    reject({}, "{} must be a number from {} to {}, not '{}'{}", flag, least, most,
           arguments.text(flag), pasted_character_hint(arguments.text(flag)));
  return static_cast<float>(*number);
}

tlearn::Regime regime_of(const Arguments& arguments) {
  const int64_t error_mode = arguments.integer("-H", 0, 0, 2);
  const std::vector<std::string> names = tlearn::generator_names();
  const std::string generator =
      arguments.has("--generator") ? arguments.text("--generator") : names[0];
  if (std::find(names.begin(), names.end(), generator) == names.end())
    reject({}, "--generator must be {}, not '{}'", listed(names, "or"), generator);
  return {.learning = {.rate = real(arguments, "-r", 0.1, 0, 1e6),
                       .momentum = real(arguments, "-m", 0, 0, 1),
                       .update_every = arguments.integer("-U", 1, 1, tlearn::kMostSweeps),
                       .cross_entropy = error_mode > 0,
                       .reports_cross_entropy = error_mode == 2,
                       .teacher_forcing = arguments.has("-t"),
                       .rtrl = arguments.has("-L")},
          .copies = static_cast<uint32_t>(arguments.integer("-Z", 1, 1, tlearn::kMostCopies)),
          .bias_offset = real(arguments, "-O", 0, -1e6, 1e6),
          .generator = static_cast<tlearn::GeneratorKind>(
              std::find(names.begin(), names.end(), generator) - names.begin())};
}

TlearnJob job_of(const Arguments& arguments) {
  const auto has = [&](const char* flag) { return arguments.has(flag); };
  TlearnJob job{.root = arguments.text("-f"),
                .data = arguments.text("--data"),
                .teach = arguments.text("--teach"),
                .reset = arguments.text("--reset"),
                .weights = arguments.text("-l"),
                .regime = regime_of(arguments),
                .uses_resets = has("-X") || has("--reset"),
                .learns = !has("-V") && !has("-P"),
                .log_every = arguments.integer("-E", 0, 0, tlearn::kMostSweeps),
                .stop_below = real(arguments, "-M", 0, 0, 1e6),
                .checkpoint_every = arguments.integer("-C", 0, 0, tlearn::kMostSweeps),
                .symbols = arguments.text("--symbols"),
                .names = arguments.text("--names"),
                .node_names = arguments.text("--node-names"),
                .report = arguments.text("--report")};
  for (const auto& [flag, values] : arguments.values) job.flags.insert(flag);
  if (has("-S")) job.seed = arguments.integer("-S", 0, 0, UINT32_MAX);
  if (has("-s")) job.sweeps = arguments.integer("-s", 0, 0, tlearn::kMostSweeps);
  if (has("-R")) job.order = Order::kRandom;
  if (has("--without-replacement")) job.order = Order::kShuffled;
  if (has("-V") || has("-v")) job.shown = TlearnJob::Shown::kOutputs;
  if (has("-P") || has("-p")) job.shown = TlearnJob::Shown::kSelected;

  if (has("-V") + has("-P") + has("-v") + has("-p") > 1)
    reject({}, "give only one of -V, -P, -v and -p");
  if (job.learns && !job.sweeps) reject({}, "-s is missing: say how many sweeps to train for");
  if (job.stop_below > 0 && (job.log_every == 0 || job.regime.learning.reports_cross_entropy))
    reject({}, "-M stops on a logged RMS error, so it needs -E and cannot go with -H 2");
  if (has("--report") && !lower_case(job.report).ends_with(".html"))
    reject({}, "--report takes the name of a file that ends in .html, such as report.html");
  return job;
}

void train_or_test(const Arguments& arguments, const Monitor& monitor) {
  const TlearnJob job = job_of(arguments);
  const TlearnOutcome outcome =
      run_tlearn(job, [](std::string_view lines) { fmt::print("{}", lines); }, monitor);
  if (job.shown != TlearnJob::Shown::kNothing || outcome.files.empty()) return;
  monitor.progress("Training", 1);
  for (const std::string& finding : outcome.findings) fmt::print("{}", wrapped(legible(finding)));
  fmt::print("Wrote {}\n", legible(listed(outcome.files, "and", 6)));
}

// Flags that some edition of tlearn had, so that each can be refused with its reason.
void refuse_old_flags(const std::vector<std::string>& words) {
  const std::map<std::string, std::string> reasons{
      {"-n", "each pattern gets one tick; repeat its row in the .data file instead"},
      {"-T", "each pattern gets one tick; write * in the .teach file instead"},
      {"-I", "there is no interactive prompt, and there are no extra ticks"}};
  for (size_t at = 0; at < words.size(); ++at) {
    if (const auto found = reasons.find(words[at].substr(0, 2)); found != reasons.end())
      reject({}, "{} is not supported: {}", found->first, found->second);
    if (words[at] == "-B" && at + 1 < words.size() && parse_number(words[at + 1]))
      reject({}, "-B with a number is not supported: the bias offset is -O {}", words[at + 1]);
  }
}

// Where there is no -f, a word that is no flag's value is surely the project.
void refuse_bare_root(const std::vector<std::string>& words) {
  const auto explains_itself = [](const std::string& word) {
    return word.starts_with("-f") || word == "-h" || word == "--help" ||
           !pasted_character_hint(word).empty();
  };
  if (std::any_of(words.begin(), words.end(), explains_itself)) return;
  const std::vector<Option> known = options();
  for (size_t at = 0; at < words.size(); ++at) {
    if (!words[at].starts_with('-'))
      reject({}, "the project's name must follow -f, as in: deltalab tlearn -f {} -s 1000",
             tlearn::project_file(words[at], ""));
    at += std::any_of(known.begin(), known.end(), [&](const Option& option) {
      return option.names == words[at] && !option.placeholder.empty();
    });
  }
}

void check_and_run(const Arguments& arguments, const Monitor& monitor) {
  std::vector<std::string> words = arguments.all("FLAGS");
  refuse_old_flags(words);
  refuse_bare_root(words);
  if (words.empty()) words = {"--help"};
  words.insert(words.begin(), "tlearn");
  dispatch(
      {{.name = "tlearn",
        .summary = kSummary,
        .footer = "Trains or tests one network, as the tlearn simulator of Plunkett and Elman\n"
                  "(1997) does. Training saves the weights in ROOT.N.wts, where N is the number\n"
                  "of sweeps. To train many networks and summarise them, use `deltalab run`.\n\n"
                  "For example, to get a project, train its network and then test it:\n"
                  "  deltalab init xor .\n"
                  "  deltalab tlearn -f xor -s 4000 -r 0.3 -m 0.9 -R -S 1 -E 100\n"
                  "  deltalab tlearn -f xor -l xor.4000.wts -V --labels --report xor.html",
        .options = options(),
        .run = train_or_test}},
      words, monitor);
}

}  // namespace

Command tlearn_command() {
  return {.name = "tlearn", .summary = kSummary, .parses_itself = true, .run = check_and_run};
}

}  // namespace deltalab
