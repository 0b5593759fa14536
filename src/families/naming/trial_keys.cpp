#include "families/naming/trial_keys.h"

#include <map>

#include "core/headings.h"

namespace deltalab::naming {
namespace {

const Parameter& test_key_of(const Settings& entry, const Parameters& parameters) {
  std::vector<std::string> known;
  for (const Parameter& declared : parameters.declared()) {
    if (!declared.key.starts_with("test.") || declared.key == "test.columns") continue;
    known.push_back(declared.key.substr(declared.key.find('.') + 1));
    if (known.back() == entry.key && entry.is(Settings::Kind::kText)) return declared;
  }
  reject(entry.where,
         "an entry of test.columns needs a key of [test] and a column's name, as in learning = "
         "\"learns\". The keys are {}",
         listed(known));
}

// A spreadsheet says TRUE, yes or 1 where an experiment file says "on".
Settings value_of(const std::string& cell, const Parameter& key) {
  const std::optional<double> number = parse_number(cell);
  const std::optional<double> truth = number ? number : truth_value(cell);
  const bool is_switch = is_among(key.choices, "off");
  if (is_switch && (truth == 1 || lower_case(cell) == "yes")) return "on";
  if (is_switch && (truth == 0 || lower_case(cell) == "no")) return "off";
  return number ? Settings(*number) : Settings(lower_case(cell));
}

}  // namespace

Parameter trial_keys_parameter() {
  return {.key = "test.columns",
          .accepts = kSection,
          .help =
              "Lets a column of your trial list, or of people's data, change a test setting from "
              "trial to trial. For example, learning_rate = \"rate\" takes each trial's learning "
              "rate from the column rate. An empty cell keeps the usual value."};
}

TrialKeys read_trial_keys(const Parameters& parameters, const Table& table,
                          const std::function<SourcePosition(size_t row)>& position) {
  constexpr size_t kMostVariants = 10'000;
  std::vector<std::pair<const Parameter*, const Column*>> columns;
  for (const Settings& entry : parameters["test.columns"].items) {
    const Parameter& key = test_key_of(entry, parameters);
    columns.emplace_back(&key, &table.require(entry.text));
  }
  TrialKeys keys;
  std::map<std::string, size_t> known;
  for (size_t row = 0; row < table.rows() && !columns.empty(); ++row) {
    Settings variant = Settings::section();
    for (const auto& [key, column] : columns)
      if (const std::string cell = column->text(row);
          !cell.empty() && (is_among(key->choices, cell) || !means_no_number(cell)))
        variant.set_entry(key->key, value_of(cell, *key).placed_at(position(row)));
    const auto [entry, is_new] = known.emplace(variant.to_toml(), known.size());
    if (is_new) keys.variants.push_back(std::move(variant));
    keys.of_row.push_back(entry->second);
    if (known.size() > kMostVariants)
      reject(position(row), "test.columns takes up to {}; round the numbers",
             counted(kMostVariants, "different value"));
  }
  return keys;
}

TestDynamics::TestDynamics(const ModelKind& kind, const Parameters& parameters,
                           const TrialKeys& keys)
    : of_row_(keys.of_row) {
  for (const Settings& variant : keys.variants) {
    Settings written = parameters.written();
    for (const Settings& entry : variant.items) written.set(entry.key, entry);
    all_.push_back(kind.configure({parameters.rewritten(std::move(written)), Stage::kTest}));
  }
  all_.push_back(kind.configure({parameters, Stage::kTest}));
}

void TestDynamics::name(Participant& participant, std::span<const int32_t> words,
                        std::span<const size_t> rows, std::span<Outcome> outcomes) const {
  if (of_row_.empty()) {
    participant.name(words, usual(), outcomes);
    return;
  }
  for (size_t trial = 0; trial < words.size(); ++trial)
    participant.name(words.subspan(trial, 1), all_[of_row_[rows[trial]]],
                     outcomes.subspan(trial, 1));
}

}  // namespace deltalab::naming
