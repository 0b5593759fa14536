#include "lexicon/builder.h"

#include <utility>

namespace deltalab {

void Incidents::add(std::string example) {
  constexpr size_t kMostExamples = 5;
  if (++count_ <= kMostExamples) examples_.push_back(std::move(example));
}

void Incidents::note(Inputs& inputs, const std::string& file, std::string_view before,
                     std::string_view noun, std::string_view after) const {
  if (count_ == 0) return;
  std::vector<std::string> shown = examples_;
  if (count_ > shown.size()) shown.push_back(fmt::format("{} more", count_ - shown.size()));
  inputs.note(located(
      {file}, fmt::format("{} {} {}: {}", before, counted(count_, noun), after, listed(shown))));
}

VocabularyBuilder::VocabularyBuilder(const std::string& source, Inputs& inputs)
    : vocabulary_{.source = source, .fold = inputs.fold}, inputs_(&inputs) {}

int VocabularyBuilder::word(const std::string& name, const SourcePosition& where) {
  const auto [entry, is_new] = words_.try_emplace(name, vocabulary_.words.size());
  if (is_new) vocabulary_.words.push_back({.name = name, .where = where});
  return entry->second;
}

int VocabularyBuilder::feature(const std::string& name) {
  if (const auto known = features_.find(name); known != features_.end()) return known->second;
  const auto [entry, is_new] =
      loose_features_.try_emplace(loose_name(vocabulary_, name), vocabulary_.features.size());
  if (is_new)
    vocabulary_.features.push_back(name);
  else
    merged_.add(fmt::format("'{}' with '{}'", name, vocabulary_.features[entry->second]));
  return features_[name] = entry->second;
}

Vocabulary VocabularyBuilder::finish() && {
  const std::string& file = vocabulary_.source;
  if (vocabulary_.words.empty()) reject({file}, "the table has no words");
  Incidents repeats;
  Incidents lookalikes;
  Incidents featureless;
  std::unordered_map<std::string, std::string_view> spellings;
  for (Word& word : vocabulary_.words) {
    sort_features(word);
    std::vector<FeatureValue> kept;
    int previous = -1;
    for (const FeatureValue& entry : word.features) {
      if (std::exchange(previous, entry.feature) == entry.feature)
        repeats.add(fmt::format("'{}' = {} for '{}'", vocabulary_.features[entry.feature],
                                entry.value, word.name));
      else if (entry.value != 0)
        kept.push_back(entry);
    }
    word.features = std::move(kept);
    if (word.features.empty()) featureless.add(fmt::format("'{}'", word.name));
    std::string bare = loose_name(vocabulary_, word.name);
    bare.erase(bare.find_last_not_of(".,;:!?") + 1);
    if (const auto [first, is_new] = spellings.emplace(bare, word.name); !is_new)
      lookalikes.add(
          fmt::format("'{}' (line {}) beside '{}'", word.name, word.where.line, first->second));
  }
  merged_.note(*inputs_, file, "merged", "feature",
               "with another that differs only in case or spacing");
  repeats.note(*inputs_, file, "left out", "value", "for a word and feature that already had one");
  lookalikes.note(*inputs_, file, "kept", "word",
                  "apart from another that differs only in case, spacing or a final stop");
  featureless.note(*inputs_, file, "found", "word",
                   "without features, which no experiment can use");
  return std::move(vocabulary_);
}

}  // namespace deltalab
