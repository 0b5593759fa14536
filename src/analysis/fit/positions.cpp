#include "analysis/fit/positions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "analysis/fit/codes.h"
#include "analysis/fit/times.h"

namespace deltalab::fit {
namespace {

using WordSet = std::set<int32_t>;
// The target trials of one session, or of one presentation, in order.
using Targets = std::vector<size_t>;
using Presentations = std::vector<Targets>;

class PositionCounter {
 public:
  PositionCounter(const OrderedData& data, Inputs& inputs, Observations& observations)
      : data_(data), inputs_(inputs), trials_(observations.trials), words_(observations.words) {
    for (const Sitting& sitting : observations.sittings) {
      Targets& targets = sessions_.emplace_back();
      std::map<int32_t, int> named;
      for (size_t index = sitting.begin; index < sitting.end; ++index) {
        trials_[index].times_named = ++named[words_[index]];
        if (data.is_filler[data.rows[index]]) continue;
        targets.push_back(index);
        repeats_ += trials_[index].times_named > 1;
      }
    }
  }

  Repetition count() {
    if (const Column* given = data_.columns.presentation) {
      const Factor levels(given, data_.table.rows(), inputs_);
      return adopt([&](const Targets& all) {
        return grouped(all, [&](size_t trial) { return levels.of_row[data_.rows[trial]]; });
      });
    }
    if (repeats_ > 0) {
      for (const Column* column :
           {filled_column(data_.table.cells(), {"presentation", "repetition"}),
            data_.columns.cycle}) {
        const auto by_label = [&](const Targets& all) { return cut_at_changes(all, *column); };
        if (column != nullptr && is_regular(by_label)) return adopt(by_label);
      }
      const auto by_words = [&](const Targets& all) { return cut_at_returns(all); };
      if (is_regular(by_words)) return adopt(by_words);
    }
    adopt([&](const Targets& all) {
      return grouped(all, [&](size_t trial) { return trials_[trial].times_named; });
    });
    return repeats_ > 0 ? Repetition::kWords : Repetition::kNone;
  }

 private:
  WordSet words_of(const Targets& targets) const {
    WordSet words;
    for (const size_t trial : targets) words.insert(words_[trial]);
    return words;
  }

  // In the order of their first trials.
  template <class KeyOf>
  static Presentations grouped(const Targets& all, const KeyOf& key_of) {
    std::map<int, size_t> places;
    Presentations groups;
    for (const size_t trial : all) {
      const auto [place, is_new] = places.try_emplace(key_of(trial), groups.size());
      if (is_new) groups.emplace_back();
      groups[place->second].push_back(trial);
    }
    return groups;
  }

  Presentations cut_at_changes(const Targets& all, const Column& column) const {
    Presentations cut;
    for (size_t at = 0; at < all.size(); ++at) {
      if (at == 0 || column.text(data_.rows[all[at]]) != column.text(data_.rows[all[at - 1]]))
        cut.emplace_back();
      cut.back().push_back(all[at]);
    }
    return cut;
  }

  // A presentation ends when it has had all the words of the one before, or when its words start
  // to come back. One word alone, shown again after a slip, does not end it.
  Presentations cut_at_returns(const Targets& all) const {
    Presentations cut(1);
    WordSet seen;
    WordSet before;
    for (size_t at = 0; at < all.size(); ++at) {
      const auto returns = [&](size_t later) {
        return later < all.size() && seen.contains(words_[all[later]]);
      };
      if ((!seen.empty() && seen == before) ||
          (returns(at) && (returns(at + 1) || returns(at + 2)))) {
        before = std::exchange(seen, {});
        cut.emplace_back();
      }
      seen.insert(words_[all[at]]);
      cut.back().push_back(all[at]);
    }
    return cut;
  }

  // Mostly the same words, since trials may have been removed.
  bool repeats_words_of(const Targets& later, const Targets& earlier) const {
    const WordSet before = words_of(earlier);
    const WordSet now = words_of(later);
    const size_t shared =
        std::count_if(now.begin(), now.end(), [&](int32_t word) { return before.contains(word); });
    return 2 * shared > std::max(before.size(), now.size());
  }

  // Whether most repeats of a word come in a presentation that repeats the one before it.
  template <class Cut>
  bool is_regular(const Cut& cut) const {
    size_t explained = 0;
    for (const Targets& all : sessions_) {
      const Presentations parts = cut(all);
      for (size_t part = 1; part < parts.size(); ++part)
        if (repeats_words_of(parts[part], parts[part - 1]))
          explained += words_of(parts[part]).size();
    }
    return 2 * explained > repeats_;
  }

  template <class Cut>
  Repetition adopt(const Cut& cut) {
    Moments share_of_words;
    for (const Targets& all : sessions_) {
      const Presentations parts = cut(all);
      const double words = words_of(all).size();
      for (size_t part = 0, round = 0; part < parts.size(); ++part) {
        round = part > 0 && repeats_words_of(parts[part], parts[part - 1]) ? round + 1 : 1;
        share_of_words.add(words_of(parts[part]).size() / words);
        std::map<int, int> named;
        for (const size_t trial : parts[part]) {
          trials_[trial].position = ++named[trials_[trial].set];
          trials_[trial].round = round;
        }
        for (const size_t trial : parts[part]) trials_[trial].among_its_set = named.size() == 1;
      }
    }
    if (repeats_ == 0) return Repetition::kNone;
    constexpr double kMostOfTheList = 0.6;
    return share_of_words.mean() > kMostOfTheList ? Repetition::kLists : Repetition::kCycles;
  }

  const OrderedData& data_;
  Inputs& inputs_;
  std::vector<Trial>& trials_;
  const std::vector<int32_t>& words_;
  std::vector<Targets> sessions_;
  size_t repeats_ = 0;  // target trials whose word was named before in the session
};

void take_own_positions(const OrderedData& data, const Column& own, std::vector<Trial>& trials) {
  constexpr double kLargest = 1e6;
  for (size_t index = 0; index < trials.size(); ++index) {
    if (!trials[index].is_target()) continue;
    const size_t row = data.rows[index];
    const double position = number_in(data.table, own, row);
    if (position != std::floor(position) || position < 1 || position > kLargest)
      reject(data.table.position(row),
             "a word in a set needs a whole number from 1 in the column '{}', not '{}'", own.name,
             own.text(row));
    trials[index].position = static_cast<int>(position);
  }
}

void check_own_positions(const OrderedData& data, const Column& own,
                         const std::vector<Trial>& trials, Inputs& inputs) {
  std::vector<size_t> differing;
  for (size_t index = 0; index < trials.size(); ++index)
    if (const auto position = parse_number(own.text(data.rows[index]));
        position && trials[index].is_target() && position != trials[index].position)
      differing.push_back(index);
  if (differing.empty()) return;
  const size_t row = data.rows[differing[0]];
  inputs.warn(located(
      data.table.position(row),
      fmt::format("the column '{0}' has {1}, but counting the rows gives position {2}; they differ "
                  "in {3}. Check the sets and the order. If trials were removed from the data, set "
                  "data.ordinal_position = \"{0}\"",
                  own.name, own.text(row), trials[differing[0]].position,
                  counted(differing.size(), "trial"))));
}

}  // namespace

void assign_positions(const OrderedData& data, Inputs& inputs, Observations& observations) {
  observations.repetition = PositionCounter(data, inputs, observations).count();
  if (const Column* given = data.columns.ordinal_position)
    take_own_positions(data, *given, observations.trials);
  else if (const Column* own = filled_column(data.table.cells(),
                                             {"ordinal_position", "ordpos", "ord_pos", "posor"}))
    check_own_positions(data, *own, observations.trials, inputs);
}

}  // namespace deltalab::fit
