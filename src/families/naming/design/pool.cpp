#include "families/naming/design/pool.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/statistics.h"

namespace deltalab::design {
namespace {

// The words that have a feature, in ascending order, with their values.
class Holders {
 public:
  void add(size_t word, float value) {
    // Word vectors give nearly every word every feature. A short gap is filled with zeros, since a
    // run can be multiplied without looking its words up.
    constexpr size_t kLongestGap = 8;
    if (runs_.empty() || word > runs_.back().first + runs_.back().values.size() + kLongestGap)
      runs_.push_back({word});
    runs_.back().values.resize(word - runs_.back().first);
    runs_.back().values.push_back(value);
  }

  // To each holder's cell of `sums`, adds its value times `factor`.
  void add_products(float factor, float* sums) const {
    for (const auto& [first, values] : runs_)
      for (size_t at = 0; at < values.size(); ++at) sums[first + at] += factor * values[at];
  }

 private:
  struct Run {
    size_t first = 0;  // word
    std::vector<float> values;
  };
  std::vector<Run> runs_;
};

}  // namespace

Pool::Pool(const Vocabulary& vocabulary, std::vector<Candidate> candidates,
           std::optional<double> max_cosine, const Monitor& monitor)
    : candidates_(std::move(candidates)),
      has_marks_(!candidates_.empty() && !candidates_[0].marks.empty()) {
  if (candidates_.size() > kMostCandidates)
    reject({vocabulary.source},
           "a design can choose among {}, and here are {}; narrow them with --pool",
           counted(kMostCandidates, "word"), counted(size(), "word"));
  std::map<std::string, int> names;
  for (const Candidate& candidate : candidates_) {
    const std::string name = vocabulary.fold(spoken_name(
        candidate.same_as.empty() ? vocabulary.words[candidate.word].name : candidate.same_as));
    names_.push_back(names.emplace(name, names.size()).first->second);
  }
  compute_cosines(vocabulary, monitor);
  standardise_measures();
  // Identical words cannot be learned, whatever limit is asked for.
  constexpr double kBelowIdentical = 0.99999;
  max_cosine_ = std::min(max_cosine ? *max_cosine : suitable_max_cosine(), kBelowIdentical);
}

// Through an index from features to words, so that sparse norms cost only what they share.
void Pool::compute_cosines(const Vocabulary& vocabulary, const Monitor& monitor) {
  const size_t count = candidates_.size();
  cosines_.resize(count * count);
  std::vector<Holders> holders(vocabulary.features.size());
  for (int word = 0; word < size(); ++word) {
    monitor.throw_if_cancelled();
    monitor.progress("Comparing words", std::pow(static_cast<double>(word) / count, 2));
    float* row = &cosines_[word * count];
    for (const auto& [feature, value] : unit_features(vocabulary.words[candidates_[word].word])) {
      holders[feature].add(word, value);
      holders[feature].add_products(value, row);
    }
    for (int other = 0; other < word; ++other) cosines_[other * count + word] = row[other];
  }
}

void Pool::standardise_measures() {
  scores_.resize(candidates_.empty() ? 0 : candidates_[0].measures.size());
  for (size_t measure = 0; measure < scores_.size(); ++measure) {
    Moments all;
    for (const Candidate& candidate : candidates_)
      if (candidate.category != kFillerOnly) all.add(candidate.measures[measure]);
    const double sd = std::sqrt(all.variance());
    for (const Candidate& candidate : candidates_)
      scores_[measure].push_back(sd > 0 ? (candidate.measures[measure] - all.mean()) / sd : 0);
  }
}

double Pool::suitable_max_cosine() const {
  constexpr double kLowestLimit = 0.7;
  if (candidates_.empty()) return kLowestLimit;
  std::vector<float> nearest(size(), -1);
  for (int word = 0; word < size(); ++word)
    for (int other = 0; other < size(); ++other)
      if (other != word) nearest[word] = std::max(nearest[word], cosine(word, other));
  std::sort(nearest.begin(), nearest.end());
  // Rounded up, so that the figure which the user sees is the one in force.
  return std::max(kLowestLimit, std::ceil(100.0 * nearest[nearest.size() / 2] + 1e-3) / 100);
}

double Pool::closeness(int word, std::span<const int> set) const {
  return closeness({&word, 1}, set);
}

double Pool::closeness(std::span<const int> a, std::span<const int> b) const {
  double sum = 0;
  int pairs = 0;
  for (const int one : a) {
    for (const int other : b) {
      if (one == other) continue;
      sum += cosine(one, other);
      ++pairs;
    }
  }
  return pairs > 0 ? sum / pairs : 0;
}

bool Pool::share_a_mark(int a, int b) const {
  const std::vector<int>& own = candidates_[a].marks;
  for (size_t mark = 0; mark < own.size(); ++mark)
    if (own[mark] != kUnmarked && own[mark] == candidates_[b].marks[mark]) return true;
  return false;
}

int Pool::shared_marks(std::span<const int> set) const {
  int pairs = 0;
  for (size_t a = 0; a < set.size() && has_marks_; ++a)
    for (size_t b = 0; b < a; ++b) pairs += share_a_mark(set[a], set[b]) ? 1 : 0;
  return pairs;
}

double Pool::mismatch(std::span<const int> set) const {
  double squares = 0;
  for (const std::vector<double>& scores : scores_) {
    double mean = 0;
    for (const int word : set) mean += scores[word] / set.size();
    squares += mean * mean;
  }
  // Steep near a match, but bounded: a cost that kept growing would buy unrelated words for a set
  // whose own words are all short or all rare.
  constexpr double kHighestCost = 0.4;
  constexpr double kSdsAtHalfCost = 0.5;
  const double distance = std::sqrt(squares);
  return kHighestCost * distance / (distance + kSdsAtHalfCost);
}

std::string spoken_name(const std::string& word) {
  std::string name = word;
  std::replace(name.begin(), name.end(), '_', ' ');
  if (const size_t sense = name.rfind(" (");
      name.ends_with(')') && sense != std::string::npos && sense > 0)
    name.resize(sense);
  return name;
}

std::vector<std::string> letters_of(const std::string& word) {
  std::vector<std::string> letters;
  for (const char byte : spoken_name(word)) {
    const bool goes_on = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80 && !letters.empty();
    if (goes_on)
      letters.back() += byte;
    else if (byte != ' ')
      letters.emplace_back(1, byte);
  }
  return letters;
}

}  // namespace deltalab::design
