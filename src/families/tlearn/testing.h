// Shared by the tests of the tlearn and habituation families.
#pragma once

#include <gmock/gmock.h>

#include <set>

#include "core/simulation.h"
#include "core/testing.h"

namespace deltalab::tlearn {

using Changes = std::vector<std::pair<std::string, Settings>>;

inline Settings changed(Settings settings, const Changes& changes) {
  for (auto [key, value] : changes) settings.set(key, value.placed_at({"test.toml", 99}));
  return settings;
}

// Every table of an experiment that is run in chunks of `chunk` participants.
struct Results {
  std::vector<Table> tables;

  Results(const Family& family, const Settings& settings, InputsInMemory inputs,
          int64_t chunk = 100'000) {
    const Parameters parameters(settings, family.keys_for(settings));
    const auto simulation = family.prepare(parameters, inputs);
    const int64_t everyone = parameters.integer("participants");
    Tally tally;
    for (int64_t done = 0; done < everyone; done += chunk) {
      const ChunkResult result =
          simulation->simulate({done + 1, std::min(chunk, everyone - done)}, {});
      for (const Table& table : result.tables) append_table(tables, table);
      tally.merge(result.tally);
    }
    for (const Table& table : simulation->summarise(tally).tables) tables.push_back(table);

    std::vector<Table> blanks = simulation->simulate({1, 0}, {}).tables;
    for (const Table& table : simulation->summarise({}).tables) blanks.push_back(table);
    for (const Table& table : tables)
      EXPECT_EQ(table.column_names(), find_table(blanks, table.name)->column_names());
  }

  const Table& table(std::string_view name) const {
    const Table* found = find_table(tables, name);
    if (found == nullptr) throw std::logic_error("no table " + std::string(name));
    return *found;
  }
  const std::vector<double>& column(std::string_view name, std::string_view column) const {
    return table(name).require(column).values;
  }
  double summary(std::string_view name) const { return column("summary", name).at(0); }

  // Of one table, or of all.
  std::string text(std::string_view only = "") const {
    std::string all;
    for (const Table& table : tables)
      for (const Column& cells : table.columns)
        for (size_t row = 0; row < table.rows() && (only.empty() || table.name == only); ++row)
          all += cells.name + "=" + cells.text(row) + "\n";
    return all;
  }
};

// The last of a probe's changes must alter the results that the others give.
inline void expect_every_key_to_matter(const Family& family, const Settings& base,
                                       const InputsInMemory& inputs,
                                       const std::vector<Changes>& probes,
                                       std::set<std::string> covered_elsewhere) {
  for (const Changes& probe : probes) {
    EXPECT_TRUE(Results(family, changed(base, probe), inputs).text() !=
                Results(family, changed(base, {probe.begin(), probe.end() - 1}), inputs).text())
        << probe.back().first << " changes nothing";
    covered_elsewhere.insert(probe.back().first);
  }
  for (const char* key : {"format", "sweep", "output.title", "output.verbatim"})
    covered_elsewhere.insert(key);
  for (const Parameter& parameter : family.declared[0])
    EXPECT_TRUE(covered_elsewhere.contains(parameter.key)) << parameter.key << " has no probe";
}

// One for each of learning_parameters(), and for the keys that every family has.
inline std::vector<Changes> learning_probes() {
  return {{{"participants", 7}},
          {{"seed", 2}},
          {{"output.trials", false}},
          {{"output.example", 2}},
          {{"model.learning_rate", 0.25}},
          {{"model.momentum", 0.4}},
          {{"model.rule", "cross-entropy"}},
          {{"model.update_every", "pass"}},
          {{"model.weight_limit", 0.3}},
          {{"model.bias_offset", -1}},
          {{"model.generator", "deltalab"}}};
}

}  // namespace deltalab::tlearn
