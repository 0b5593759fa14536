#include "families/tlearn/starting_weights.h"

#include <algorithm>
#include <cmath>

#include "core/lists.h"
#include "core/memory.h"
#include "core/text.h"
#include "families/tlearn/files/configuration.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/items.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/selection.h"

namespace deltalab::tlearn {
namespace {

// Unless the user chooses a phase, it is the last.
std::vector<size_t> chosen_weight_rows(const Table& table, Settings wanted) {
  if (table.rows() == 0) reject({table.name}, "there are no weights here");
  const Column* phase = table.find("phase");
  if (phase != nullptr && wanted.entry("phase") == nullptr) {
    const Items phases = grouped(table.rows(), [&](size_t row) { return phase->text(row); });
    wanted.set("phase", Settings(phases.labels.back()).placed_at({table.name}));
  }
  return matching_rows(table.rows(), wanted, [&](const std::string& name, const auto& /*where*/) {
    return table.require(name);
  });
}

[[noreturn]] void reject_repeated_weight(const Table& table, size_t row) {
  std::string example = "\"model.learning_rate\" = 0.3";
  for (const Column& column : table.columns)
    if (column.name.find('.') != std::string::npos || column.name == "seed")
      example = fmt::format(R"("{}" = "{}")", column.name, column.text(row));
  reject(
      table.position(row),
      "this participant has this weight twice. If the file is from a sweep, choose one point, as "
      "in model.weights_rows = {{ {} }}",
      example);
}

std::string connection_name(const backprop::Graph& graph, const backprop::Connection& link) {
  return fmt::format("{} from {}", link.to + 1, slot_name(graph, link.from));
}

StartingWeights weights_in_table(const Table& table, const Settings& wanted,
                                 const backprop::Graph& graph) {
  const Column& to = table.require("to");
  const Column& from = table.require("from");
  const Column& values = table.require("weight");
  const Column* participants = table.find("participant");
  std::map<std::string, size_t> places;
  for (const backprop::Connection& link : graph.connections)
    places.emplace(connection_name(graph, link), places.size());

  StartingWeights start;
  for (const size_t row : chosen_weight_rows(table, wanted)) {
    const std::string name = fmt::format("{} from {}", to.text(row), from.text(row));
    const auto place = places.find(name);
    if (place == places.end())
      reject(table.position(row),
             "the network has no connection '{}'; are these another's weights?", name);
    const double participant = participants == nullptr ? 1 : table.number(*participants, row);
    if (participant < 1 || participant > 1e12 || participant != std::floor(participant))
      reject(table.position(row), "participant must be a whole number of at least 1");
    std::vector<float>& weights = start.by_participant[static_cast<int64_t>(participant)];
    if (weights.empty())
      require_memory(sizeof(float) * places.size() * start.by_participant.size(), {table.name},
                     "holding these weights");
    weights.resize(places.size(), NAN);
    if (!std::isnan(weights[place->second])) reject_repeated_weight(table, row);
    if (values.missing(row)) reject(table.position(row), "the weight is missing");
    weights[place->second] = real_number(values.text(row), "a weight", table.position(row));
  }
  for (const auto& [participant, weights] : start.by_participant)
    for (size_t c = 0; c < weights.size(); ++c)
      if (std::isnan(weights[c]))
        reject({table.name}, "participant {} has no weight for '{}'; are these another network's?",
               participant, connection_name(graph, graph.connections[c]));
  return start;
}

void check_participants(const StartingWeights& start, const Parameters& parameters,
                        Inputs& inputs) {
  const int64_t wanted = parameters.integer("participants");
  const int64_t last = start.by_participant.rbegin()->first;
  const std::string name = parameters["model.weights"].label();
  if (start.are_shared()) {
    if (wanted > 1)
      inputs.note({}, "{} gives one network's weights, so all start from those", name);
    return;
  }
  if (wanted > last)
    reject(parameters.where("participants"),
           "participants is {}, but {} has weights only up to participant {}", wanted, name, last);
  const int64_t present =
      std::distance(start.by_participant.begin(), start.by_participant.upper_bound(wanted));
  if (present < wanted)
    inputs.warn({}, "{} has no weights for {} of the {}, who are left out", name, wanted - present,
                counted(wanted, "participant"));
}

}  // namespace

const std::vector<float>* StartingWeights::of(int64_t participant) const {
  const auto found = are_shared() ? by_participant.begin() : by_participant.find(participant);
  return found == by_participant.end() ? nullptr : &found->second;
}

std::shared_ptr<const StartingWeights> read_starting_weights(const Parameters& parameters,
                                                             const backprop::Graph& graph,
                                                             const TableOptions& options,
                                                             Inputs& inputs) {
  const Settings& file = parameters["model.weights"];
  const Settings& wanted = parameters["model.weights_rows"];
  const bool is_table = file.table || (is_spreadsheet(file) &&
                                       !inputs.bytes(file)->starts_with("NETWORK CONFIGURED"));
  if (wanted.given() && !is_table)
    reject(wanted.where,
           "model.weights_rows needs model.weights to be a table, such as weights.csv");
  if (!file.given()) return nullptr;
  if (!is_table) {
    std::vector<std::string> notes;
    SavedWeights saved = parse_weights({file.text, *tlearn_file(file, inputs)}, graph, notes);
    for (const std::string& note : notes) inputs.note(note);
    return std::make_shared<const StartingWeights>(
        StartingWeights{{{1, std::move(saved.weights)}}});
  }
  auto start = inputs.remember<StartingWeights>(
      fmt::format("tlearn weights {} {} {}", file.to_toml(), wanted.to_toml(),
                  parameters["model.project"].to_toml()),
      [&] { return weights_in_table(*inputs.table(file, options), wanted, graph); });
  check_participants(*start, parameters, inputs);
  return start;
}

}  // namespace deltalab::tlearn
