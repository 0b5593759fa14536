#include "analysis/fit/observations.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/fit/codes.h"
#include "analysis/fit/own_vocabulary.h"
#include "lexicon/sources.h"
#include "naming/stimuli.h"

namespace deltalab::fit {
namespace {

constexpr size_t kMostTrials = 1'000'000;
constexpr size_t kFewestPeople = 3;

Table included_rows(const Table& data, const Parameters& parameters, Inputs& inputs) {
  if (data.rows() == 0) reject({data.name}, "there are no trials");
  if (data.rows() > kMostTrials)
    reject({data.name}, "there are {}, and a fit takes up to {}", counted(data.rows(), "row"),
           counted(kMostTrials, "trial"));
  const Settings& wanted = parameters["data.include"];
  if (!wanted.given()) return data;
  const Factor people(find_columns(data, parameters).participant, data.rows(), inputs);
  people.require_all(wanted, "data.include", inputs);
  const std::vector<bool> included = people.among(codes_in(wanted, inputs));
  std::vector<size_t> rows;
  for (size_t row = 0; row < data.rows(); ++row)
    if (included[people.of_row[row]]) rows.push_back(row);
  return data.select_rows(rows);
}

void require_filled(const Table& data, const DataColumns& columns) {
  for (size_t row = 0; row < data.rows(); ++row)
    for (const Column* column : {columns.participant, columns.session, columns.trial, columns.word})
      if (column != nullptr && column->missing(row))
        reject(data.position(row), "this trial has nothing in the column '{}'", column->name);
}

bool names_a_source(const Parameters& parameters) {
  for (const char* source : {"norms", "categories", "synthetic", "grid"})
    if (parameters.written().find(fmt::format("vocabulary.{}", source)) != nullptr) return true;
  return false;
}

class Reader {
 public:
  Reader(const Parameters& parameters, Inputs& inputs)
      : parameters_(parameters),
        inputs_(inputs),
        data_(
            included_rows(*inputs.table(parameters["data.file"], table_options(parameters, "data")),
                          parameters, inputs)),
        columns_(find_columns(data_, parameters)) {
    require_filled(data_, columns_);
  }

  Observations read() && {
    result_.where = {data_.name};
    result_.named_errors = named_error_types(parameters_);
    order_trials();
    read_cells();
    std::vector<bool> fillers;
    if (columns_.set != nullptr) fillers = read_set_column();
    const auto source = load_source(fillers);
    read_words(*source);
    if (columns_.set == nullptr) fillers = take_experiment_sets(*source);
    count_positions(fillers);
    note_unscored();
    return std::move(result_);
  }

 private:
  Factor factor(const Column* column) const { return {column, data_.rows(), inputs_}; }
  void note(const std::string& message) const { inputs_.note(located({data_.name}, message)); }

  void order_trials() {
    const Factor people = factor(columns_.participant);
    const Factor sessions = factor(columns_.session);
    if (people.labels.size() < kFewestPeople)
      reject({data_.name}, "there {} {}, and testing on held-out people needs at least {}",
             people.labels.size() == 1 ? "is" : "are", counted(people.labels.size(), "participant"),
             kFewestPeople);
    if (columns_.trial == nullptr)
      note(
          "no column is called 'trial' (data.trial names one), so each person's rows are "
          "replayed in the order of the file");
    if (!sessions.numeric)
      note(
          "the sessions are not numbers, so each person's are replayed in the order in which they "
          "first appear in the file");
    result_.people = people.labels;
    result_.sessions = sessions.labels;
    std::map<std::pair<int, int>, size_t> first_rows;
    // By person and the session's turn: the row of each trial number.
    std::map<std::pair<int, size_t>, std::map<double, size_t>> sittings;
    for (size_t row = 0; row < data_.rows(); ++row) {
      const int person = people.of_row[row];
      const int session = sessions.of_row[row];
      const size_t first_row = first_rows.try_emplace({person, session}, row).first->second;
      auto& rows = sittings[{person, sessions.numeric ? session : first_row}];
      if (const auto [entry, is_new] = rows.emplace(trial_number(row, rows.size()), row); !is_new)
        reject(data_.position(row),
               "participant '{}' already has trial {} ({}). Trials need numbers that run through "
               "a session; if there were several sessions, name their column with data.session",
               columns_.participant->text(row), entry->first,
               located(data_.position(entry->second), "the first"));
    }
    int64_t gaps = 0;
    for (const auto& [key, rows] : sittings) {
      result_.sittings.push_back({key.first, sessions.of_row[rows.begin()->second], rows_.size(),
                                  rows_.size() + rows.size()});
      gaps += rows.rbegin()->first - rows.begin()->first >= rows.size();
      for (const auto& [number, row] : rows) {
        rows_.push_back(row);
        result_.trials.push_back({.number = number});
      }
    }
    if (gaps > 0)
      note(
          fmt::format("trial numbers are skipped in {}. A network cannot learn from trials that "
                      "were removed, so keep errors and fillers in the file",
                      counted(gaps, "session")));
  }

  double trial_number(size_t row, size_t earlier_rows) const {
    constexpr double kLargest = 1e7;
    if (columns_.trial == nullptr) return earlier_rows + 1;
    const double number = data_.number(*columns_.trial, row);
    if (std::abs(number) > kLargest)
      reject(data_.position(row), "{} in the column '{}' is not a trial number up to {:.0f}",
             number, columns_.trial->name, kLargest);
    return number;
  }

  void read_cells() {
    const std::vector<double> times = read_times(data_, *columns_.rt, parameters_);
    const std::vector<Response> responses = read_responses(data_, columns_, parameters_, inputs_);
    const Factor blocks = factor(columns_.block);
    const Factor conditions = factor(columns_.condition);
    const Factor cycles = factor(columns_.cycle);
    result_.conditions = conditions.labels;
    result_.cycles = cycles.labels;
    for (size_t index = 0; index < rows_.size(); ++index) {
      const size_t row = rows_[index];
      Trial& trial = result_.trials[index];
      trial.rt = times[row];
      trial.response = responses[row];
      trial.condition = conditions.of_row[row];
      trial.cycle = cycles.of_row[row];
      trial.starts_block = index > 0 && blocks.of_row[row] != blocks.of_row[rows_[index - 1]];
    }
  }

  // These two return, for each set, whether it holds fillers.
  std::vector<bool> read_set_column() {
    const Factor sets = factor(columns_.set);
    sets.require_all(parameters_["data.fillers"], "data.fillers", inputs_);
    result_.sets = sets.labels;
    for (size_t index = 0; index < rows_.size(); ++index)
      result_.trials[index].set = sets.of_row[rows_[index]];
    return filler_sets();
  }

  std::vector<bool> take_experiment_sets(const Vocabulary& source) {
    if (!naming::sets_are_written(parameters_) && source.groups.empty()) reject_setless();
    const WordIndex index(result_.vocabulary);
    std::vector<int> set_of_word(result_.vocabulary.words.size());
    result_.sets = {""};
    for (const NamedMentions& set : naming::read_whole_sets(parameters_, inputs_, source)) {
      for (const Mention& member : set.words)
        if (const auto word = index.find(member.name)) set_of_word[*word] = result_.sets.size();
      result_.sets.push_back(set.name);
    }
    for (size_t trial = 0; trial < rows_.size(); ++trial)
      result_.trials[trial].set = set_of_word[result_.words[trial]];
    return filler_sets();
  }

  std::vector<bool> filler_sets() const {
    const std::vector<std::string> named = codes_in(parameters_["data.fillers"], inputs_);
    std::vector<bool> fillers;
    fillers.reserve(result_.sets.size());
    for (const std::string& set : result_.sets)
      fillers.push_back(set.empty() || is_filler_set(inputs_.fold(set)) ||
                        std::count(named.begin(), named.end(), code_of(set, inputs_)) > 0);
    return fillers;
  }

  [[noreturn]] void reject_setless() const {
    reject({data_.name, data_.header_line},
           "no column is called 'set' or 'category', so it is not known which words are related; "
           "name the column with data.set, or give [vocabulary] and [procedure.sets]");
  }

  std::shared_ptr<const Vocabulary> load_source(const std::vector<bool>& fillers) const {
    if (names_a_source(parameters_)) return load_vocabulary(parameters_, inputs_);
    if (columns_.set == nullptr) reject_setless();
    std::vector<bool> is_filler(data_.rows());
    for (size_t index = 0; index < rows_.size(); ++index)
      is_filler[rows_[index]] = fillers[result_.trials[index].set];
    return own_vocabulary({data_, columns_, rows_, is_filler}, parameters_, inputs_);
  }

  void read_words(const Vocabulary& source) {
    naming::StimulusNames names;
    std::map<std::string, size_t> mentions;
    std::vector<size_t> mention_of_trial;
    for (const size_t row : rows_) {
      const auto [entry, is_new] = mentions.try_emplace(columns_.word->text(row), mentions.size());
      if (is_new) names.others.push_back({entry->first, data_.position(row)});
      mention_of_trial.push_back(entry->second);
    }
    naming::LearnedWords learned = naming::choose_learned_words(parameters_, source, {&names, 1});
    result_.vocabulary = std::move(learned.vocabulary);
    for (const size_t mention : mention_of_trial)
      result_.words.push_back(learned.phases[0].others[mention]);
  }

  void count_positions(const std::vector<bool>& fillers) {
    for (const Sitting& sitting : result_.sittings) {
      std::map<int, int> named;
      for (size_t index = sitting.begin; index < sitting.end; ++index)
        if (Trial& trial = result_.trials[index]; !fillers[trial.set])
          trial.position = ++named[trial.set];
    }
  }

  void note_unscored() const {
    const int64_t untimed =
        std::count_if(result_.trials.begin(), result_.trials.end(), [](const Trial& trial) {
          return trial.is_target() && trial.response == Response::kCorrect && !trial.is_scored();
        });
    if (untimed > 0)
      note(
          fmt::format("{} had no time above 0 within data.min_rt and data.max_rt: replayed, but "
                      "not scored",
                      counted(untimed, "correct target trial")));
  }

  const Parameters& parameters_;
  Inputs& inputs_;
  const Table data_;
  const DataColumns columns_;
  std::vector<size_t> rows_;  // of each trial
  Observations result_;
};

}  // namespace

Observations read_observations(const Parameters& parameters, Inputs& inputs) {
  if (!parameters.has("data.file"))
    reject(parameters.where("data.file"),
           "there are no data to fit; name their file with --data or data.file");
  return Reader(parameters, inputs).read();
}

}  // namespace deltalab::fit
