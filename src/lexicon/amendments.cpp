#include "lexicon/amendments.h"

#include <map>

namespace deltalab {

void add_words(Vocabulary& vocabulary, const Vocabulary& added, Inputs& inputs) {
  std::unordered_map<std::string, int> known;
  for (const std::string& feature : vocabulary.features)
    known.emplace(loose_name(vocabulary, feature), known.size());
  Incidents new_features;
  std::vector<int> renumbered;
  for (const std::string& feature : added.features) {
    const auto [entry, is_new] =
        known.emplace(loose_name(vocabulary, feature), vocabulary.features.size());
    renumbered.push_back(entry->second);
    if (!is_new) continue;
    constexpr size_t kMostCompared = 1000;
    const std::vector<std::string> near = renumbered.size() > kMostCompared
                                              ? std::vector<std::string>()
                                              : near_spellings(feature, vocabulary.features, 1);
    new_features.add(near.empty() ? fmt::format("'{}'", feature)
                                  : fmt::format("'{}' (near '{}')", feature, near[0]));
    vocabulary.features.push_back(feature);
  }
  const WordIndex index(vocabulary);
  Incidents new_words;
  for (Word word : added.words) {
    if (index.find(word.name))
      reject(word.where, "'{}' is already in {}; vocabulary.add is for words that it lacks",
             word.name, vocabulary.source);
    for (FeatureValue& entry : word.features) entry.feature = renumbered[entry.feature];
    sort_features(word);
    word.origin = "added";
    new_words.add(fmt::format("'{}'", word.name));
    vocabulary.words.push_back(std::move(word));
  }
  new_words.note(inputs, added.source, "added", "word", "to the vocabulary");
  new_features.note(inputs, added.source, "found", "feature",
                    fmt::format("that no word of {} has", vocabulary.source));
}

void apply_aliases(Vocabulary& vocabulary, const Settings& aliases, Inputs& inputs) {
  std::vector<Mention> originals;
  for (const Settings& alias : aliases.items) {
    if (!alias.is(Settings::Kind::kText) || alias.key.empty())
      reject(alias.where,
             "an alias needs a name and a word in quotes, as in snake = \"rattlesnake\"");
    originals.push_back({alias.text, alias.where});
  }
  const std::vector<int> found = find_words(vocabulary, originals);
  const WordIndex index(vocabulary);
  std::map<int, std::string> renamed;
  Incidents taken;
  for (size_t i = 0; i < found.size(); ++i) {
    const Settings& alias = aliases.items[i];
    if (index.find(alias.key).value_or(found[i]) != found[i])
      reject(alias.where, "'{}' is already in {}, so it cannot be an alias of '{}'", alias.key,
             vocabulary.source, alias.text);
    if (const auto [first, is_new] = renamed.emplace(found[i], alias.key); !is_new)
      reject(alias.where,
             "'{}' and '{}' are both aliases of '{}', so no network could tell them "
             "apart; give one its own features with vocabulary.add",
             first->second, alias.key, alias.text);
    Word& word = vocabulary.words[found[i]];
    taken.add(fmt::format("'{}' as '{}'", word.name, alias.key));
    word.origin = "alias of " + std::exchange(word.name, alias.key);
  }
  taken.note(inputs, vocabulary.source, "renamed", "word", "by vocabulary.aliases");
}

}  // namespace deltalab
