// The words that a design may use, with everything that the search asks about them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "lexicon/vocabulary.h"

namespace deltalab::design {

// Every pair's cosine is kept in memory.
constexpr size_t kMostCandidates = 5000;

// A Candidate::category that keeps the word out of the sets.
constexpr int kFillerOnly = -1;

// Where a set cannot always avoid a shared mark, one outweighs any cosines.
constexpr double kCostOfSharedMark = 10;
// A mark that is shared with no other word.
constexpr int kUnmarked = -1;

struct Candidate {
  int word = 0;                  // in the vocabulary; it has features
  int category = 0;              // a set stays within one
  std::vector<double> measures;  // on which sets are matched; as many for every candidate
  std::vector<int> marks;        // likewise; two words of a set may share none
  bool is_forced = false;        // it must be in a set
  std::string same_as;           // another name of its picture, if it has one
};

// Here a word is an index into the candidates.
class Pool {
 public:
  // Without `max_cosine`, the limit suits the vocabulary: see max_cosine().
  Pool(const Vocabulary& vocabulary, std::vector<Candidate> candidates,
       std::optional<double> max_cosine, const Monitor& monitor);

  int size() const { return static_cast<int>(candidates_.size()); }
  const Candidate& operator[](int word) const { return candidates_[word]; }
  float cosine(int a, int b) const { return cosines_[a * candidates_.size() + b]; }
  // Those of `word` to every word.
  std::span<const float> cosines(int word) const {
    return std::span(cosines_).subspan(word * candidates_.size(), candidates_.size());
  }
  // The mean cosine of `word` to the members of `set` other than itself.
  double closeness(int word, std::span<const int> set) const;
  // The mean cosine between distinct words, one from each.
  double closeness(std::span<const int> a, std::span<const int> b) const;

  // Above this, two words count as near-synonyms. By default it is 0.7 or, if that is more, the
  // median of each word's cosine to its nearest neighbour: in a dense embedding even
  // easily told words pass 0.9.
  double max_cosine() const { return max_cosine_; }
  // Whether a design cannot have both: near-synonyms, or one name with two senses, such as
  // bat_(animal) and bat_(baseball). A word clashes with itself.
  bool clash(int a, int b) const { return names_[a] == names_[b] || cosine(a, b) > max_cosine_; }

  // Whether one set should not have both.
  bool share_a_mark(int a, int b) const;
  // Either of those.
  bool cannot_meet(int a, int b) const { return clash(a, b) || (has_marks_ && share_a_mark(a, b)); }
  // How many pairs of its words do.
  int shared_marks(std::span<const int> set) const;

  // What the distance of the set's means from the pool's costs, on the scale of a cosine.
  double mismatch(std::span<const int> set) const;

 private:
  void compute_cosines(const Vocabulary& vocabulary, const Monitor& monitor);
  void standardise_measures();
  double suitable_max_cosine() const;

  std::vector<Candidate> candidates_;
  std::vector<float> cosines_;
  std::vector<int> names_;                   // equal for words that are spoken alike
  std::vector<std::vector<double>> scores_;  // for each measure, each word's z score
  double max_cosine_ = 1;
  bool has_marks_;
};

// The word as it is spoken: "bat_(animal)" is "bat", and "ice_cream" is "ice cream".
std::string spoken_name(const std::string& word);

// Those of its spoken name, without spaces.
std::vector<std::string> letters_of(const std::string& word);

}  // namespace deltalab::design
