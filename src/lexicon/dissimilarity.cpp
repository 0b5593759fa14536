#include "lexicon/dissimilarity.h"

#include <algorithm>
#include <cmath>

namespace deltalab {
namespace {

double dot(const Word& a, const Word& b) {
  double sum = 0;
  auto other = b.features.begin();
  for (const auto& [feature, value] : a.features) {
    while (other != b.features.end() && other->feature < feature) ++other;
    if (other != b.features.end() && other->feature == feature) sum += value * other->value;
  }
  return sum;
}

}  // namespace

double cosine(const Word& a, const Word& b) {
  const double shared = dot(a, b);
  return shared == 0 ? 0 : std::clamp(shared / std::sqrt(dot(a, a) * dot(b, b)), -1.0, 1.0);
}

double word_dissimilarity(const Word& a, const Word& b) { return std::sqrt(1 - cosine(a, b)); }

double group_dissimilarity(const Vocabulary& vocabulary, std::span<const int> a,
                           std::span<const int> b) {
  double sum = 0;
  for (const int one : a)
    for (const int other : b)
      sum += word_dissimilarity(vocabulary.words[one], vocabulary.words[other]);
  return sum / (a.size() * b.size());
}

double auto_dissimilarity(const Vocabulary& vocabulary, std::span<const int> group) {
  return group_dissimilarity(vocabulary, group, group);
}

}  // namespace deltalab
