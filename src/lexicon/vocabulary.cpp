#include "lexicon/vocabulary.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace deltalab {
namespace {

std::string hint_for(const std::string& name, const Vocabulary& vocabulary,
                     std::span<const std::string> names) {
  const std::string origin = "alias of " + name;
  for (const Word& word : vocabulary.words)
    if (word.origin == origin)
      return fmt::format("; vocabulary.aliases renames it '{}'", word.name);
  return did_you_mean(name, names);
}

std::vector<std::string> names_to_suggest(const Vocabulary& vocabulary,
                                          std::span<const Mention> missing) {
  std::vector<std::string> names;
  if (!vocabulary.is_whole()) {
    for (const Mention& word : missing) names.push_back(word.name);
    names = vocabulary.vectors->names.near_any(names);
  }
  for (const Word& word : vocabulary.words) names.push_back(word.name);
  return names;
}

[[noreturn]] void reject_missing(const Vocabulary& vocabulary, std::span<const Mention> missing) {
  constexpr size_t kMostShown = 100;
  const std::span<const Mention> shown = missing.first(std::min(missing.size(), kMostShown));
  const std::vector<std::string> names = names_to_suggest(vocabulary, shown);
  std::string lines;
  for (const Mention& word : shown)
    lines += "\n  " + located(word.where, fmt::format("'{}'{}", word.name,
                                                      hint_for(word.name, vocabulary, names)));
  if (missing.size() > kMostShown)
    lines += fmt::format("\n  and {} more", missing.size() - kMostShown);
  const std::string remedy =
      vocabulary.is_generated
          ? fmt::format("Its words run from {} to {}.", names.front(), names.back())
          : "Correct the spelling, borrow another word's features with vocabulary.aliases, or "
            "give features in a second file with vocabulary.add.";
  reject(missing[0].where, "{} lacks {}:{}\n{}", vocabulary.source, counted(missing.size(), "word"),
         lines, remedy);
}

// The word's direction, which is all that a network sees, to a float's precision.
std::vector<std::pair<int, float>> direction_of(const Word& word) {
  std::vector<std::pair<int, float>> direction;
  for (const auto& [feature, value] : unit_features(word)) direction.emplace_back(feature, value);
  return direction;
}

void check_learnable(const Vocabulary& vocabulary) {
  std::map<std::vector<std::pair<int, float>>, const Word*> seen;
  for (const Word& word : vocabulary.words) {
    if (word.features.empty())
      reject(word.where,
             "'{}' has no features, so no network could learn it; give it some, or "
             "leave it out",
             word.name);
    const auto [entry, is_new] = seen.emplace(direction_of(word), &word);
    if (!is_new)
      reject(word.where,
             "'{}' and '{}' have identical features, so no network could tell them "
             "apart; give one a feature of its own, or leave one out",
             entry->second->name, word.name);
  }
}

}  // namespace

std::string loose_name(const Vocabulary& vocabulary, std::string_view name) {
  return loose_name(vocabulary.fold, name);
}

WordIndex::WordIndex(const Vocabulary& vocabulary) : vocabulary_(&vocabulary) {
  for (int word = 0; word < std::ssize(vocabulary.words); ++word) {
    const std::string& name = vocabulary.words[word].name;
    exact_.emplace(name, word);
    if (const auto [entry, is_new] = loose_.emplace(loose_name(*vocabulary_, name), word); !is_new)
      entry->second.reset();
  }
}

std::optional<int> WordIndex::find(const std::string& name) const {
  if (const auto exact = exact_.find(name); exact != exact_.end()) return exact->second;
  const auto loose = loose_.find(loose_name(*vocabulary_, name));
  return loose == loose_.end() ? std::nullopt : loose->second;
}

std::vector<int> find_words(const Vocabulary& vocabulary, std::span<const Mention> mentions) {
  const WordIndex index(vocabulary);
  std::vector<int> found;
  std::vector<Mention> missing;
  std::set<std::string_view> reported;
  for (const Mention& mention : mentions) {
    if (const std::optional<int> word = index.find(mention.name))
      found.push_back(*word);
    else if (reported.insert(mention.name).second)
      missing.push_back(mention);
  }
  if (!missing.empty()) reject_missing(vocabulary, missing);
  return found;
}

Vocabulary learnable_subset(const Vocabulary& vocabulary, std::span<const int> kept) {
  Vocabulary subset{.source = vocabulary.source,
                    .is_generated = vocabulary.is_generated,
                    .fold = vocabulary.fold};
  std::vector<bool> taken(vocabulary.words.size());
  for (const int word : kept) {
    if (!taken[word]) subset.words.push_back(vocabulary.words[word]);
    taken[word] = true;
  }
  // Features are numbered as the kept words first use them, so that other words in the source
  // have as little bearing as possible on the order of sums.
  std::vector<int> renumbered(vocabulary.features.size(), -1);
  for (Word& word : subset.words) {
    for (FeatureValue& entry : word.features) {
      int& number = renumbered[entry.feature];
      if (number < 0) {
        number = subset.features.size();
        subset.features.push_back(vocabulary.features[entry.feature]);
      }
      entry.feature = number;
    }
    sort_features(word);
  }
  check_learnable(subset);
  return subset;
}

void sort_features(Word& word) {
  std::stable_sort(
      word.features.begin(), word.features.end(),
      [](const FeatureValue& a, const FeatureValue& b) { return a.feature < b.feature; });
}

std::vector<FeatureValue> unit_features(const Word& word) {
  double squares = 0;
  for (const FeatureValue& entry : word.features) squares += entry.value * entry.value;
  const double length = std::sqrt(squares);
  std::vector<FeatureValue> scaled = word.features;
  for (FeatureValue& entry : scaled) entry.value /= length;
  return scaled;
}

}  // namespace deltalab
