#include "families/naming/data/trial_order.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "families/naming/data/row_marks.h"
#include "families/naming/data/times.h"

namespace deltalab::naming::fit {
namespace {

using Rows = std::vector<size_t>;

std::vector<OrderedSitting> group_rows(const Factor& people, const Factor& sessions) {
  std::map<std::pair<int, int>, size_t> first_rows;
  std::map<std::pair<int, size_t>, OrderedSitting> by_turn;
  for (size_t row = 0; row < people.of_row.size(); ++row) {
    const int person = people.of_row[row];
    const int session = sessions.of_row[row];
    const size_t first_row = first_rows.try_emplace({person, session}, row).first->second;
    by_turn.try_emplace({person, sessions.numeric ? session : first_row}, person, session)
        .first->second.rows.push_back(row);
  }
  std::vector<OrderedSitting> sittings;
  sittings.reserve(by_turn.size());
  for (auto& [turn, sitting] : by_turn) sittings.push_back(std::move(sitting));
  return sittings;
}

// The rows by the numbers in `keys`, the first counting most; nothing unless they tell all apart.
std::optional<Rows> sorted_by(const Rows& rows, const std::vector<const Column*>& keys) {
  std::map<std::vector<double>, size_t> places;
  for (const size_t row : rows) {
    std::vector<double> place;
    for (const Column* key : keys) {
      const std::optional<double> number = key ? parse_number(key->text(row)) : std::nullopt;
      if (!number) return {};
      place.push_back(*number);
    }
    if (!places.emplace(std::move(place), row).second) return {};
  }
  Rows sorted;
  for (const auto& [place, row] : places) sorted.push_back(row);
  return sorted;
}

class Orderer {
 public:
  Orderer(const DataTable& data, const DataColumns& columns, const Parameters& parameters,
          Inputs& inputs)
      : data_(data),
        columns_(columns),
        inputs_(inputs),
        wanted_(parameters["data.order"].text),
        presentation_(columns.presentation != nullptr
                          ? columns.presentation
                          : filled_column(data.cells(), {"presentation", "repetition"})),
        // The counters of jsPsych, PsychoPy and OpenSesame, which nobody shuffles.
        clock_(filled_column(data.cells(), {"trial_index", "thisrow_t", "count_logger"})) {
    for (size_t row = 0; columns.trial != nullptr && row < data.rows(); ++row)
      numbers_.push_back(trial_number(row));
  }

  void order(std::vector<OrderedSitting>& sittings) {
    for (OrderedSitting& sitting : sittings) {
      if (columns_.trial != nullptr && wanted_ != "rows") {
        if (order_by_trial(sitting)) continue;
      } else if (wanted_ != "rows") {
        require_one_file(sitting.rows);
        order_by_clock(sitting.rows);
      }
      sitting.numbers.resize(sitting.rows.size());
      std::iota(sitting.numbers.begin(), sitting.numbers.end(), 1);
      sitting.renumbered = true;
    }
    // What only a few people show is no part of the design, but an ID that was used twice.
    if (!unexplained_.empty() && 2 * unexplained_.size() <= sittings.size())
      reject_repeated_number(unexplained_[0]);
    write_notes(sittings);
  }

 private:
  void note(const std::string& message) const { inputs_.note(located(data_.where(), message)); }

  double trial_number(size_t row) const {
    constexpr double kLargest = 1e7;
    const double number = number_in(data_, *columns_.trial, row);
    if (std::abs(number) > kLargest)
      reject(data_.position(row), "{} in the column '{}' is not a trial number up to {:.0f}",
             number, columns_.trial->name, kLargest);
    return number;
  }

  bool follow_the_clock(const Rows& rows) const {
    return wanted_.empty() && sorted_by(rows, {clock_}) == rows;
  }

  // The column that shows the rows to stand as they were run; else null. PsychoPy counts each loop.
  const Column* witness_of_order(const Rows& rows) const {
    if (follow_the_clock(rows)) return clock_;
    std::vector<const Column*> loops;
    for (const Column& column : data_.cells().columns)
      if (counts_a_loop(column)) loops.push_back(&column);
    if (!wanted_.empty() || loops.empty()) return nullptr;
    size_t steps = 0;
    for (size_t i = 1; i < rows.size(); ++i)
      steps += std::any_of(loops.begin(), loops.end(), [&](const Column* loop) {
        const std::optional<double> before = parse_number(loop->text(rows[i - 1]));
        return before && parse_number(loop->text(rows[i])) == *before + 1;
      });
    return 2 * steps > rows.size() && is_in_one_file(rows) ? loops.back() : nullptr;
  }

  // For a table that has been sorted, and has no trial numbers but the program's.
  void order_by_clock(Rows& rows) {
    const std::optional<Rows> sorted = sorted_by(rows, {clock_});
    if (!sorted || *sorted == rows) return;
    rows = *sorted;
    was_sorted_ = true;
    inputs_.warn(data_.where(),
                 "the rows were put in the order of the column '{}'; "
                 "data.order = \"rows\" leaves them as they are",
                 clock_->name);
  }

  // Whether the numbers came with the items, from a list that the program then shuffled.
  bool were_shuffled(const Rows& rows) {
    const auto falls = [&](size_t a, size_t b) { return numbers_[b] < numbers_[a]; };
    if (std::adjacent_find(rows.begin(), rows.end(), falls) == rows.end()) return false;
    if (count_up_and_restart(rows) && !sorted_by(rows, {columns_.trial})) return false;
    const Column* witness = witness_of_order(rows);
    if (witness == nullptr) return false;
    was_shuffled_ = true;
    inputs_.warn(data_.where(),
                 "the column '{}' is not the order in which the trials were run, going by "
                 "'{}', so the order of the rows counts; data.order overrules this",
                 columns_.trial->name, witness->name);
    return true;
  }

  // Returns whether the trials' own numbers serve.
  bool order_by_trial(OrderedSitting& sitting) {
    if (were_shuffled(sitting.rows)) return false;
    const std::optional<Rows> sorted = sorted_by(sitting.rows, {columns_.trial});
    if (!sorted) {
      order_restarting(sitting.rows);
      return false;
    }
    sitting.rows = *sorted;
    for (const size_t row : sitting.rows) sitting.numbers.push_back(numbers_[row]);
    return true;
  }

  void order_restarting(Rows& rows) {
    const Column* trial = columns_.trial;
    std::optional<Rows> sorted;
    for (const std::vector<const Column*>& keys : std::vector<std::vector<const Column*>>{
             {columns_.block, trial},
             {columns_.block, columns_.cycle, trial},
             {presentation_, trial},
             {presentation_, columns_.block, trial},
             {data_.cells().find("block"), data_.cells().find("trial"), trial}})
      if (!sorted) sorted = sorted_by(rows, keys);
    const bool as_logged = count_up_and_restart(rows) && wanted_ != "numbers";
    if (!sorted && !as_logged) reject_repeated_number(rows);
    if (!sorted) require_one_file(rows);
    if (!sorted && !restart_with_a_label(rows)) unexplained_.push_back(rows);
    if (sorted && as_logged && *sorted != rows && is_in_one_file(rows)) {
      if (!follow_the_clock(rows)) reject_block_order(rows, *sorted);
      sorted.reset();
    }
    if (sorted) rows = *sorted;
    restarts_ = true;
  }

  // Whether the numbers nearly always go up by one or start again, as a program logs them.
  bool count_up_and_restart(const Rows& rows) const {
    double least = numbers_[rows[0]];
    for (const size_t row : rows) least = std::min(least, numbers_[row]);
    size_t steps = 0;
    size_t restarts = 0;
    for (size_t i = 1; i < rows.size(); ++i) {
      steps += numbers_[rows[i]] == numbers_[rows[i - 1]] + 1;
      restarts += numbers_[rows[i]] == least;
    }
    return steps > restarts && steps + restarts >= 0.75 * (rows.size() - 1);
  }

  bool restart_with_a_label(const Rows& rows) const {
    for (size_t i = 1; i < rows.size(); ++i) {
      const auto changes = [&](const Column* column) {
        return column != nullptr && column->text(rows[i]) != column->text(rows[i - 1]);
      };
      if (numbers_[rows[i]] <= numbers_[rows[i - 1]] && !changes(columns_.block) &&
          !changes(columns_.cycle) && !changes(presentation_))
        return false;
    }
    return true;
  }

  bool is_in_one_file(const Rows& rows) const {
    return data_.file_of(rows.front()) == data_.file_of(rows.back());
  }

  bool shares_its_file(size_t row) const {
    for (size_t other = 0; other < data_.rows(); ++other)
      if (data_.file_of(other) == data_.file_of(row) &&
          columns_.participant->text(other) != columns_.participant->text(row))
        return true;
    return false;
  }

  // Taking each file for a person, the usual remedy, would count a merged table's trials twice.
  void refuse_merged_table(size_t row, size_t row_elsewhere) const {
    if (!shares_its_file(row)) return;
    reject({data_.files()[data_.file_of(row)]},
           "this file holds several people, and participant '{}' is also in {}. If it is a merged "
           "table, give either it or the files that it was made from. If these are different "
           "people, give them different IDs. If each file is a session, set data.session = \"{}\"",
           columns_.participant->text(row), data_.files()[data_.file_of(row_elsewhere)],
           data_.file_column()->name);
  }

  void require_one_file(const Rows& rows) const {
    if (is_in_one_file(rows)) return;
    refuse_merged_table(rows.back(), rows.front());
    refuse_merged_table(rows.front(), rows.back());
    reject({data_.files()[data_.file_of(rows.back())]},
           "participant '{0}' is also in {1}. Remove the file of a false start; or, if each file "
           "is a person, set data.participant = \"{2}\"; or, if each is a session, data.session = "
           "\"{2}\"",
           columns_.participant->text(rows[0]), data_.files()[data_.file_of(rows[0])],
           data_.file_column()->name);
  }

  [[noreturn]] void reject_repeated_number(const Rows& rows) const {
    require_one_file(rows);
    std::map<double, size_t> first_rows;
    const size_t row = *std::find_if(rows.begin(), rows.end(), [&](size_t at) {
      return !first_rows.emplace(numbers_[at], at).second;
    });
    reject(data_.position(row),
           "participant '{}' already has trial {} ({}). If the numbers start again in each block "
           "or session, name that column with data.block or data.session; if the rows are in the "
           "order in which they happened, set data.order = \"rows\"",
           columns_.participant->text(row), numbers_[row],
           located(data_.position(first_rows.at(numbers_[row])), "the first"));
  }

  // Blocks may be numbered by their contents and run in another order, or the file may be sorted.
  [[noreturn]] void reject_block_order(const Rows& rows, const Rows& sorted) const {
    const size_t row = *std::mismatch(rows.begin(), rows.end(), sorted.begin()).first;
    reject(data_.position(row),
           "the blocks of participant '{}' are not in the order of their numbers. Set data.order "
           "to \"rows\" if the file has the order in which they were run, or to \"numbers\" if "
           "their numbers do",
           columns_.participant->text(row));
  }

  void write_notes(const std::vector<OrderedSitting>& sittings) const {
    if (columns_.trial == nullptr && wanted_ == "numbers")
      reject(data_.header(),
             "data.order = \"numbers\" needs a column of trial numbers; name it "
             "with data.trial");
    if (columns_.trial == nullptr && wanted_.empty() && !was_sorted_)
      note(
          "no column is called 'trial' (data.trial names one), so each person's rows are "
          "replayed in the order of the file");
    if (!unexplained_.empty())
      note(
          "trial numbers start again, and no column of blocks says why. Each person's rows are "
          "replayed in the order of the file, as one session; data.session names a column of "
          "sessions");
    else if (restarts_)
      note(
          "trial numbers start again in each block, so trials are ordered by block, then by "
          "trial, and numbered through the session");
    const int64_t gaps = std::count_if(sittings.begin(), sittings.end(),
                                       [&](const OrderedSitting& one) { return has_gaps(one); });
    if (gaps > 0)
      note(
          fmt::format("trial numbers are skipped in {}. A network cannot learn from trials that "
                      "were removed, so keep errors and fillers in the file",
                      counted(gaps, "session")));
  }

  bool has_gaps(const OrderedSitting& sitting) const {
    if (columns_.trial == nullptr || was_shuffled_) return false;
    std::set<double> numbers;
    for (const size_t row : sitting.rows) numbers.insert(numbers_[row]);
    if (numbers.size() == sitting.rows.size())
      return *numbers.rbegin() - *numbers.begin() >= numbers.size();
    const auto skips = [&](size_t a, size_t b) { return numbers_[b] > numbers_[a] + 1; };
    return std::adjacent_find(sitting.rows.begin(), sitting.rows.end(), skips) !=
           sitting.rows.end();
  }

  const DataTable& data_;
  const DataColumns& columns_;
  Inputs& inputs_;
  std::string wanted_;
  const Column* presentation_;
  const Column* clock_;
  std::vector<double> numbers_;    // of each row
  std::vector<Rows> unexplained_;  // sittings whose numbers start again where no label changes
  bool restarts_ = false;
  bool was_shuffled_ = false;
  bool was_sorted_ = false;  // by the clock
};

}  // namespace

std::vector<OrderedSitting> order_trials(const DataTable& data, const DataColumns& columns,
                                         const Factor& people, const Factor& sessions,
                                         const Parameters& parameters, Inputs& inputs) {
  std::vector<OrderedSitting> sittings = group_rows(people, sessions);
  Orderer(data, columns, parameters, inputs).order(sittings);
  if (!sessions.numeric)
    inputs.note(data.where(),
                "the sessions are not numbers, so each person's are replayed in the order "
                "in which they first appear in the file");
  return sittings;
}

}  // namespace deltalab::naming::fit
