#include "analysis/fit/data_columns.h"

#include <algorithm>

#include "analysis/fit/codes.h"
#include "analysis/fit/responses.h"
#include "analysis/fit/times.h"
#include "lexicon/columns.h"

namespace deltalab::fit {
namespace {

using UsualNames = std::initializer_list<std::string_view>;

size_t filled_cells(const Column& column) {
  size_t count = 0;
  for (size_t row = 0; row < column.values.size(); ++row) count += !is_blank(column.text(row));
  return count;
}

const Column* column_for(const DataTable& data, const Parameters& parameters,
                         const std::string& role, UsualNames usual) {
  const Settings& given = parameters["data." + role];
  return given.given() ? &data.cells().require(given.text) : filled_column(data.cells(), usual);
}

[[noreturn]] void reject_without(const DataTable& data, const std::string& role) {
  reject(data.header(),
         "no column is called '{0}'; name it under [data], as in {0} = \"...\". The columns "
         "are {1}",
         role, listed(data.cells().column_names(), "and", 30));
}

// Programs that record typing often keep the response under `word` and the picture under `item`.
void require_one_word_column(const DataTable& data) {
  const Column* word = filled_column(data.cells(), {"word"});
  const Column* item = filled_column(data.cells(), {"item"});
  if (word != nullptr && item != nullptr && !holds_numbers(*item))
    reject(data.header(),
           "there are columns '{}' and '{}'; say with data.word which holds the picture's intended "
           "name, and not the response",
           word->name, item->name);
}

bool have_same_cells(const Column& a, const Column& b) {
  for (size_t row = 0; row < a.values.size(); ++row)
    if (!is_blank(b.text(row)) && a.text(row) != b.text(row)) return false;
  return true;
}

// PsychoPy writes PART.rt once more as LOOP.PART.rt.
bool is_a_loops_copy(const Table& data, const Column& column) {
  const std::string rest = column.name.substr(column.name.find('.') + 1);
  return rest.find('.') != std::string::npos && data.find(rest) != nullptr;
}

// PsychoPy and E-Prime call a time PART.rt. OpenSesame calls it response_time_PART, and copies the
// latest to response_time.
const Column* only_time_column(const DataTable& data) {
  std::vector<const Column*> found;
  std::vector<std::string> names;
  for (const Column& column : data.cells().columns) {
    const std::string plain = plain_name(column.name);
    const bool is_time = plain.starts_with("response_time") || plain == "reaction_time" ||
                         lower_case(column.name).ends_with(".rt");
    if (!is_time || is_a_loops_copy(data.cells(), column)) continue;
    constexpr size_t kSparsest = 4;  // the practice, with a column of its own, may be as long
    const auto is_copied = [&](const Column* other) { return have_same_cells(*other, column); };
    if (kSparsest * filled_cells(column) < data.rows() ||
        std::any_of(found.begin(), found.end(), is_copied))
      continue;
    found.push_back(&column);
    names.push_back(fmt::format("'{}'", column.name));
  }
  if (found.empty()) reject_without(data, "rt");
  if (found.size() > 1)
    reject(data.header(), "the naming time could be in the column {}; choose one with data.rt",
           listed(names, "or"));
  return found[0];
}

// PART.corr or PART.ACC, beside PART.rt. Where no right answer was set, programs fill it with 0.
const Column* accuracy_beside(const DataTable& data, const Column& rt) {
  if (!lower_case(rt.name).ends_with(".rt")) return nullptr;
  const std::string part = rt.name.substr(0, rt.name.rfind('.'));
  for (const char* ending : {".corr", ".acc"}) {
    const Column* column = data.cells().find(part + ending);
    if (column == nullptr) continue;
    Moments right;
    for (size_t row = 0; row < data.rows(); ++row)
      if (time_in(rt.text(row)) > 0) right.add(parse_number(column->text(row)) == 1 ? 1 : 0);
    if (right.mean() > 0) return column;
  }
  return nullptr;
}

// OpenSesame's `accuracy` and `acc` are running percentages, and stand beside `total_correct`.
const Column* correct_column(const DataTable& data, const Parameters& parameters,
                             const Column& rt) {
  const Column* named =
      data.cells().find("total_correct") != nullptr
          ? column_for(data, parameters, "correct", {"correct"})
          : column_for(data, parameters, "correct", {"correct", "accuracy", "acc"});
  return named != nullptr ? named : accuracy_beside(data, rt);
}

// In E-Prime, the innermost level that is in use counts the trials.
const Column* trial_column(const DataTable& data, const Parameters& parameters) {
  const Column* inner = data.cells().find("subtrial");
  if (!parameters.has("data.trial") && inner != nullptr && 2 * filled_cells(*inner) > data.rows())
    return inner;
  return column_for(data, parameters, "trial", {"trial", "trial_number"});
}

}  // namespace

std::vector<std::pair<std::string, const Column*>> DataColumns::by_role() const {
  std::vector<std::pair<std::string, const Column*>> found{{"participant", participant},
                                                           {"session", session},
                                                           {"block", block},
                                                           {"trial", trial},
                                                           {"word", word},
                                                           {"set", set},
                                                           {"rt", rt},
                                                           {"correct", correct},
                                                           {"error", error},
                                                           {"condition", condition},
                                                           {"cycle", cycle},
                                                           {"presentation", presentation},
                                                           {"ordinal_position", ordinal_position}};
  std::erase_if(found, [](const auto& role) { return role.second == nullptr; });
  return found;
}

const Column* filled_column(const Table& data, UsualNames names) {
  for (const std::string_view name : names)
    if (const Column* column = first_column(data, {name}); column && filled_cells(*column) > 0)
      return column;
  return nullptr;
}

DataColumns find_identity_columns(const DataTable& data, const Parameters& parameters) {
  if (!parameters.has("data.word")) require_one_word_column(data);
  DataColumns columns{.participant = column_for(
                          data, parameters, "participant",
                          {"participant", "subject", "subject_nr", "participant_id", "subject_id"}),
                      .session = column_for(data, parameters, "session", {"session"}),
                      .word = column_for(data, parameters, "word", {"word", "item"})};
  if (columns.participant == nullptr) columns.participant = data.file_column();
  if (columns.participant == nullptr) reject_without(data, "participant");
  if (columns.word == nullptr) reject_without(data, "word");
  return columns;
}

void find_trial_columns(const DataTable& data, const Parameters& parameters, DataColumns& columns) {
  const auto find = [&](const std::string& role, UsualNames usual) {
    return column_for(data, parameters, role, usual);
  };
  columns.rt = find("rt", {"rt"});
  if (columns.rt == nullptr) columns.rt = only_time_column(data);
  columns.trial = trial_column(data, parameters);
  columns.correct = correct_column(data, parameters, *columns.rt);
  columns.set = find("set", {"set", "set_name", "category"});
  columns.block = find("block", {"block"});
  columns.condition = find("condition", {"condition"});
  columns.cycle = find("cycle", {"cycle"});
  columns.presentation = find("presentation", {});
  columns.ordinal_position = find("ordinal_position", {});
  const std::array<bool, 3> named = named_error_types(parameters);
  if (std::count(named.begin(), named.end(), true) == 0) return;
  columns.error = find("error", {"error_type", "error"});
  if (columns.error == nullptr) columns.error = first_column(data.cells(), {"error_type", "error"});
  if (columns.error == nullptr) reject_without(data, "error");
}

}  // namespace deltalab::fit
