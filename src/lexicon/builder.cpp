#include "lexicon/builder.h"

#include <cmath>
#include <utility>

namespace deltalab {

VocabularyBuilder::VocabularyBuilder(const std::string& source, Inputs& inputs, Repeats repeats,
                                     double min_value)
    : vocabulary_{.source = source, .fold = inputs.fold},
      inputs_(&inputs),
      repeats_(repeats),
      min_value_(min_value) {}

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

// Leaves one value for each of the word's features.
void VocabularyBuilder::settle_values(Word& word) {
  sort_features(word);
  std::vector<FeatureValue> kept;
  kept.reserve(word.features.size());
  for (auto entry = word.features.begin(); entry != word.features.end();) {
    FeatureValue settled = *entry;
    size_t count = 1;
    for (++entry; entry != word.features.end() && entry->feature == settled.feature; ++entry) {
      repeated_.add(fmt::format("'{}' = {} for '{}'", vocabulary_.features[entry->feature],
                                entry->value, word.name));
      if (repeats_ != Repeats::kFirst) settled.value += entry->value;
      ++count;
    }
    if (repeats_ == Repeats::kMean) settled.value /= count;
    if (settled.value == 0) continue;
    if (std::abs(settled.value) < min_value_)
      ++small_values_;
    else
      kept.push_back(settled);
  }
  word.features = std::move(kept);
}

Vocabulary VocabularyBuilder::finish() && {
  const std::string& file = vocabulary_.source;
  Incidents lookalikes;
  Incidents featureless;
  std::unordered_map<std::string, std::string_view> spellings;
  for (Word& word : vocabulary_.words) {
    settle_values(word);
    if (word.features.empty()) featureless.add(fmt::format("'{}'", word.name));
    std::string bare = loose_name(vocabulary_, word.name);
    bare.erase(bare.find_last_not_of(".,;:!?") + 1);
    if (const auto [first, is_new] = spellings.emplace(bare, word.name); !is_new)
      lookalikes.add(
          fmt::format("'{}' (line {}) beside '{}'", word.name, word.where.line, first->second));
  }
  if (small_values_ > 0)
    inputs_->note({file}, "left out {} below vocabulary.min_value = {}",
                  counted(small_values_, "value"), min_value_);
  merged_.note(*inputs_, file, "merged", "feature",
               "with another that differs only in case or spacing");
  if (repeats_ == Repeats::kFirst)
    repeated_.note(*inputs_, file, "left out", "value",
                   "for a word and feature that already had one (vocabulary.repeats can take the "
                   "sum or mean)");
  else
    repeated_.note(*inputs_, file, repeats_ == Repeats::kSum ? "added up" : "averaged", "value",
                   "with an earlier one for the same word and feature");
  lookalikes.note(*inputs_, file, "kept", "word",
                  "apart from another that differs only in case, spacing or a final stop");
  featureless.note(*inputs_, file, "found", "word",
                   "without features, which no experiment can use");
  return std::move(vocabulary_);
}

}  // namespace deltalab
