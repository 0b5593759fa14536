#include "analysis/fit/data_columns.h"

#include <algorithm>

#include "analysis/fit/codes.h"
#include "lexicon/columns.h"

namespace deltalab::fit {
namespace {

std::string error_key(size_t type) { return fmt::format("data.error_codes.{}", kErrorTypes[type]); }

// Programs that record typing often keep the response under `word` and the picture under `item`.
void require_one_word_column(const Table& data) {
  const Column* word = first_column(data, {"word"});
  const Column* item = first_column(data, {"item"});
  if (word != nullptr && item != nullptr && !holds_numbers(*item))
    reject({data.name, data.header_line},
           "there are columns '{}' and '{}'; say with data.word which holds the picture's intended "
           "name, and not the response",
           word->name, item->name);
}

std::vector<bool> correct_levels(const Table& data, const Column& column, const Factor& levels,
                                 const Parameters& parameters, Inputs& inputs) {
  const Settings& given = parameters["data.correct_codes"];
  const std::string one = code_of("1", inputs);
  const std::vector<std::string> right =
      given.given() ? codes_in(given, inputs)
                    : std::vector<std::string>{one, "true", "t", "yes", "y", "correct"};
  std::vector<std::string> known{code_of("0", inputs), "",      "false", "f", "no", "n",
                                 "incorrect",          "wrong", "error"};
  known.insert(known.end(), right.begin(), right.end());
  const std::vector<bool> understood = levels.among(known);
  const std::string others = levels.describe_others(understood);
  if (!others.empty() && !given.given()) {
    const auto first = std::find_if(levels.of_row.begin(), levels.of_row.end(),
                                    [&](int level) { return !understood[level]; });
    reject(data.position(first - levels.of_row.begin()),
           "the column '{}' has {}; list the values that mean a right response in "
           "data.correct_codes",
           column.name, others);
  }
  if (!others.empty())
    inputs.note(
        located({data.name}, fmt::format("{} in the column '{}' counted as wrong, not being among "
                                         "data.correct_codes",
                                         others, column.name)));
  return levels.among(right);
}

void mark_errors(const Table& data, const Column& column, const Parameters& parameters,
                 Inputs& inputs, std::vector<Response>& responses) {
  const Factor levels(&column, data.rows(), inputs);
  std::vector<bool> named(levels.labels.size());
  for (size_t type = 0; type < kErrorTypes.size(); ++type) {
    const Settings& codes = parameters[error_key(type)];
    const std::vector<bool> matches = levels.among(codes_in(codes, inputs));
    for (size_t level = 0; level < named.size(); ++level) {
      if (named[level] && matches[level])
        reject(codes.where, "the code '{}' is given for two types of error", levels.labels[level]);
      named[level] = named[level] || matches[level];
    }
    if (codes.given() && std::count(matches.begin(), matches.end(), true) == 0)
      inputs.note(located({data.name}, fmt::format("no trial has a code of {}", error_key(type))));
    for (size_t row = 0; row < data.rows(); ++row)
      if (matches[levels.of_row[row]] && responses[row] != Response::kCorrect)
        responses[row] = static_cast<Response>(type);
  }
  const std::vector<bool> usual = levels.among({"correct"});
  for (size_t level = 0; level < named.size(); ++level) named[level] = named[level] || usual[level];
  if (const std::string others = levels.describe_others(named); !others.empty())
    inputs.note(located(
        {data.name}, fmt::format("wrong responses with {} in the column '{}' are left out of the "
                                 "error rates, not being among data.error_codes",
                                 others, column.name)));
}

}  // namespace

DataColumns find_columns(const Table& data, const Parameters& parameters) {
  using Names = std::initializer_list<std::string_view>;
  const auto optional = [&](const std::string& role, Names usual) {
    const Settings& given = parameters["data." + role];
    return given.given() ? &data.require(given.text) : first_column(data, usual);
  };
  const auto required = [&](const std::string& role, Names usual) {
    if (const Column* column = optional(role, usual)) return column;
    reject({data.name, data.header_line},
           "no column is called '{0}'; name it under [data], as in {0} = \"...\". The columns "
           "are {1}",
           role, listed(data.column_names(), "and", 30));
  };
  if (!parameters.has("data.word")) require_one_word_column(data);
  const std::array<bool, 3> named = named_error_types(parameters);
  const bool needs_errors = std::count(named.begin(), named.end(), true) > 0;
  return {.participant = required("participant", {"participant", "subject"}),
          .session = optional("session", {"session"}),
          .trial = optional("trial", {"trial", "trial_number"}),
          .word = required("word", {"word", "item"}),
          .rt = required("rt", {"rt"}),
          .correct = optional("correct", {"correct", "accuracy", "acc"}),
          .set = optional("set", {"set", "set_name", "category"}),
          .block = optional("block", {"block"}),
          .condition = optional("condition", {"condition"}),
          .cycle = optional("cycle", {"cycle"}),
          .error = needs_errors ? required("error", {"error_type", "error"}) : nullptr};
}

std::vector<double> read_times(const Table& data, const Column& rt, const Parameters& parameters) {
  constexpr double kFastestCredible = 30;
  constexpr double kLongest = 1e9;
  const double unit = parameters["data.rt_unit"].text == "s" ? 1000 : 1;
  const double least = parameters["data.min_rt"].number;
  const double most = parameters.has("data.max_rt") ? parameters.number("data.max_rt") : kLongest;
  std::vector<double> times;
  Moments too_fast;
  for (size_t row = 0; row < data.rows(); ++row) {
    const double time = unit * data.number(rt, row);
    if (time > 0) too_fast.add(time < kFastestCredible ? 1 : 0);
    times.push_back(time > 0 && time >= least && time <= most ? time : kMissing);
  }
  if (too_fast.mean() > 0.5 && !parameters.has("data.rt_unit"))
    reject({data.name, data.header_line},
           "most times in the column '{}' are under {}, too fast for milliseconds; set "
           "data.rt_unit to \"s\" or \"ms\"",
           rt.name, kFastestCredible);
  return times;
}

std::array<bool, 3> named_error_types(const Parameters& parameters) {
  std::array<bool, 3> named{};
  for (size_t type = 0; type < named.size(); ++type) named[type] = parameters.has(error_key(type));
  return named;
}

std::vector<Response> read_responses(const Table& data, const DataColumns& columns,
                                     const Parameters& parameters, Inputs& inputs) {
  std::vector<Response> responses(data.rows(), Response::kCorrect);
  if (columns.correct != nullptr) {
    const Factor levels(columns.correct, data.rows(), inputs);
    const std::vector<bool> right =
        correct_levels(data, *columns.correct, levels, parameters, inputs);
    for (size_t row = 0; row < data.rows(); ++row)
      if (!right[levels.of_row[row]]) responses[row] = Response::kOther;
  } else if (columns.error != nullptr) {
    reject({data.name, data.header_line},
           "data.error_codes needs a column that says which responses were right; name it with "
           "data.correct");
  } else {
    inputs.note(located({data.name},
                        "no column is called 'correct' (data.correct names one), so every "
                        "response counts as right"));
  }
  if (columns.error != nullptr) mark_errors(data, *columns.error, parameters, inputs, responses);
  return responses;
}

}  // namespace deltalab::fit
