#include "families/naming/training_summary.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace deltalab::naming {
namespace {

// The learning curve keeps epochs 1-100, then every 10th to 1,000, every 100th to 10,000, ...
size_t next_kept_epoch(size_t epoch) {
  size_t step = 1;
  while (epoch >= 100 * step) step *= 10;
  return epoch + step;
}

std::string remedy(const Training& training) {
  if (!training.until_accurate) return "If that is not intended, raise training.epochs";
  if (training.rule == "squared-error")
    return "Try model.rule = \"cross-entropy\" (the published rule stalls on large or very similar "
           "vocabularies), less model.noise, or a higher training.max_epochs";
  return fmt::format("Try {}a higher training.max_epochs, or leave out near-synonyms",
                     training.rule.empty() ? "" : "less model.noise, ");
}

std::string named(std::span<const int32_t> words, const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const int32_t word : words) names.push_back(vocabulary.words[word].name);
  return listed(names, "and", 30);
}

// The words that unconverged participants missed in their last epoch, most often missed first.
std::vector<int32_t> missed_words(const Tally& tally) {
  std::vector<int32_t> words;
  for (size_t word = 0; word < tally.size("missed"); ++word)
    if (tally.at("missed", word).count > 0) words.push_back(word);
  std::sort(words.begin(), words.end(), [&](int32_t a, int32_t b) {
    return std::pair(tally.at("missed", b).count, a) < std::pair(tally.at("missed", a).count, b);
  });
  return words;
}

Table learning_table(const Tally& tally) {
  Table table{.name = "learning"};
  const double everyone = tally.at("epochs").count;
  for (size_t index = 0, epoch = 1; index < std::max<size_t>(tally.size("learning"), 1); ++index) {
    Moments accuracy = tally.at("learning", index);
    const double training = accuracy.count;
    // Who has stopped stays at 100%, or the curve would follow the slowest learners alone.
    if (training > 0) accuracy.merge({everyone - training, 1, 0});
    table.add_row()
        .integer("epoch", epoch)
        .integer("still_training", training)
        .estimate("accuracy", mean_share_estimate(accuracy));
    epoch = next_kept_epoch(epoch);
  }
  return table;
}

int64_t count_of_zeros(const Moments& flags) { return std::llround(flags.count - flags.sum()); }

std::string training_finding(const Tally& tally, const Training& training, size_t words) {
  const Moments converged = tally.at("converged");
  const std::string people = counted(converged.count, "simulated participant");
  if (!training.until_accurate)
    return fmt::format("{} studied {} for {}.", people, counted(words, "word"),
                       counted(training.epochs, "epoch"));
  if (const int64_t failed = count_of_zeros(converged); failed > 0)
    return fmt::format("{} of {} did NOT learn all {}, and were tested as they stood.", failed,
                       people, counted(words, "word"));
  if (tally.at("epochs").count == 0)
    return fmt::format("{} learned all {}.", people, counted(words, "word"));
  return fmt::format("{} learned all {}, in {:.1f} epochs (passes over the words) on average.",
                     people, counted(words, "word"), tally.at("epochs").mean());
}

}  // namespace

void measure_training(const TrainingRecord& record, bool included, Tally& tally) {
  tally.cell("converged").add(record.converged);
  tally.cell("monotonic").add(record.monotonic);
  if (!record.converged)
    for (const int32_t word : record.missed) tally.cells("missed", word + 1)[word].add(1);
  if (!included) return;
  tally.cell("epochs").add(record.accuracy.size());
  if (record.accuracy.empty()) return;
  tally.cell("final_accuracy").add(record.accuracy.back());
  size_t kept = 0;
  for (size_t epoch = 1; epoch <= record.accuracy.size(); epoch = next_kept_epoch(epoch)) ++kept;
  const std::span<Moments> curve = tally.cells("learning", kept);
  for (size_t index = 0, epoch = 1; index < kept; ++index, epoch = next_kept_epoch(epoch))
    curve[index].add(record.accuracy[epoch - 1]);
}

PointSummary summarise_training(const Tally& tally, const Training& training,
                                const Vocabulary& vocabulary) {
  const Measure epochs{"epochs", "Training time", "Epochs", "epoch",
                       "How long the speakers trained before the experiment, in epochs. An epoch "
                       "is one pass over all the words."};
  Table summary{.name = "summary"};
  summary.add_row()
      .integer("participants", tally.at("epochs").count)
      .estimate(epochs, mean_estimate(tally.at("epochs")))
      .estimate("converged", share_estimate(tally.at("converged")))
      .estimate("monotonic", share_estimate(tally.at("monotonic")))
      .estimate("training_accuracy", mean_share_estimate(tally.at("final_accuracy")));
  PointSummary result{.tables = {summary, learning_table(tally)},
                      .headline = {"epochs"},
                      .findings = {training_finding(tally, training, vocabulary.words.size())}};
  const Moments converged = tally.at("converged");
  if (const int64_t failed = count_of_zeros(converged); failed > 0 && training.epochs > 0)
    result.warnings.push_back(fmt::format(
        "{} of {} had no error-free epoch in {} (converged = 0 in participants.csv). {}: {}. {}",
        failed, counted(converged.count, "participant"), counted(training.epochs, "epoch"),
        training.until_accurate ? "Not learned" : "Missed in the last epoch",
        named(missed_words(tally), vocabulary), remedy(training)));
  if (const int64_t stalled = count_of_zeros(tally.at("monotonic")); stalled > 0)
    result.findings.push_back(fmt::format(
        "Learning stalled for 30 epochs or more in {} (monotonic = 0 in participants.csv), who are "
        "{} the summary.",
        counted(stalled, "participant"),
        tally.at("epochs").count < converged.count ? "left out of" : "included in"));
  return result;
}

std::string early_warning(int64_t participant, const TrainingRecord& record,
                          const Training& training, const Vocabulary& vocabulary) {
  return fmt::format("participant {} reached training.max_epochs = {} without learning {}. {}",
                     participant, training.epochs, named(record.missed, vocabulary),
                     remedy(training));
}

}  // namespace deltalab::naming
