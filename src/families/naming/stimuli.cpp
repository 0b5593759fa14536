#include "families/naming/stimuli.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/text.h"

namespace deltalab::naming {
namespace {

using Kind = Settings::Kind;

bool is_fillers(const NamedMentions& set) { return is_filler_set(set.name); }

NamedMentions mentions_of(const WordSet& group, const Vocabulary& source) {
  NamedMentions set{group.name};
  for (const int word : group.words)
    set.words.push_back({source.words[word].name, source.words[word].where});
  return set;
}

// The vocabulary's own groups: all, the first so many, or those named.
std::vector<NamedMentions> chosen_groups(const Settings& choice, const Vocabulary& source) {
  if (source.groups.empty())
    reject(choice.where,
           "{} has no sets of its own; list them under [procedure.sets], as in "
           "animals = [\"horse\", \"pig\"], or name a table of words and their categories as "
           "procedure.sets",
           source.source);
  if (choice.is_number() && choice.integer > source.groups.size())
    reject<ImpossibleDesign>(choice.where, "procedure.sets asks for {} sets, and {} has {}",
                             choice.integer, source.source, source.groups.size());
  std::vector<NamedMentions> sets;
  std::vector<std::string> names;
  for (const WordSet& group : source.groups) {
    sets.push_back(mentions_of(group, source));
    names.push_back(group.name);
  }
  if (choice.is_number()) sets.resize(choice.integer);
  if (!choice.is(Kind::kList)) return sets;
  std::vector<NamedMentions> named;
  for (const Settings& name : choice.items) {
    const auto found = std::find_if(names.begin(), names.end(), [&](const std::string& known) {
      return loose_name(source, known) == loose_name(source, name.text);
    });
    if (found == names.end())
      reject(name.where, "{} has no set '{}'; its sets are {}", source.source, name.text,
             listed(names));
    named.push_back(sets[found - names.begin()]);
  }
  return named;
}

void keep_members(NamedMentions& set, const Settings& members) {
  std::vector<Mention> kept;
  for (const Settings& member : members.items) {
    if (member.integer > set.words.size())
      reject<ImpossibleDesign>(members.where, "members asks for word {} of '{}', which has {}",
                               member.integer, set.name, set.words.size());
    kept.push_back({set.words[member.integer - 1].name, members.where});
  }
  set.words = kept;
}

// Takes the sets' words from the front of `indices`.
std::vector<WordSet> take_sets(std::span<const NamedMentions> sets, std::span<const int>& indices,
                               bool exclusive) {
  std::vector<WordSet> taken;
  std::map<int, const std::string*> holders;
  for (const NamedMentions& set : sets) {
    if (!exclusive) holders.clear();
    for (size_t i = 0; i < set.words.size(); ++i) {
      const auto [holder, is_first] = holders.emplace(indices[i], &set.name);
      if (!is_first)
        reject(set.words[i].where,
               "'{}' is already in the set '{}'; a word may be listed only once", set.words[i].name,
               *holder->second);
    }
    taken.push_back({set.name, {indices.begin(), indices.begin() + set.words.size()}});
    indices = indices.subspan(set.words.size());
  }
  return taken;
}

}  // namespace

std::vector<int32_t> Stimuli::distinct_words() const {
  std::vector<int> words = others;
  for (const auto* group : {&sets, &mixed_sets, &far_sets})
    for (const WordSet& set : *group) words.insert(words.end(), set.words.begin(), set.words.end());
  sort_distinct(words);
  return words;
}

std::vector<Parameter> set_parameters() {
  const Condition uses_sets{"procedure.kind", {"blocked-cyclic", "continuous"}};
  return {
      {.key = "procedure.sets",
       .accepts = kSection | kFile | kInteger | kTextList,
       .range = {1, 1e6},
       .only_when = uses_sets,
       .help = "The sets of semantically related words, such as animals and vehicles: write them "
               "out, or give a file with the columns word and set. A vocabulary of categories or "
               "of made-up words has its own sets, which you can choose by name, or by a number "
               "for the first few. If left out, all the vocabulary's own sets are used.",
       .label = "Sets of related words",
       .holds = Holds::kNamedLists},
      {.key = "procedure.members",
       .accepts = kIntegerList,
       .range = {1, 1e6},
       .only_when = uses_sets,
       .help = "Which words of each set are named, by their place in the set. For example, use [1, "
               "2, 3] in one phase and [4, 5, 6] in the next, to see whether interference carries "
               "over to new words. If left out, all are named."},
  };
}

std::vector<NamedMentions> read_written_sets(const Parameters& parameters, const char* key,
                                             Inputs& inputs) {
  const Settings& written = parameters[key];
  std::vector<NamedMentions> sets;
  if (!written.is(Kind::kSection)) {
    const auto table = inputs.table(written, table_options(parameters, "procedure"));
    sets = sets_from_table(*table, inputs);
    const bool has_fillers = std::erase_if(sets, is_fillers) > 0;
    remark_on_doubtful_sets(sets, table->name, inputs);
    if (has_fillers &&
        (parameters.text("procedure.kind") != "continuous" || parameters.has("procedure.fillers")))
      inputs.note({table->name},
                  "the words without a set are fillers, which only continuous naming "
                  "takes, and only if procedure.fillers is unset");
    return sets;
  }
  for (const Settings& set : written.items) {
    if (!set.is(Kind::kList) || set.items.empty())
      reject(set.where, R"(the set '{}' must be a list of words, such as ["horse", "pig"])",
             set.key);
    sets.push_back({set.key, mentions_in(set)});
  }
  return sets;
}

std::vector<Mention> fillers_beside_sets(const Parameters& parameters, Inputs& inputs) {
  const Settings& written = parameters["procedure.sets"];
  if (written.is(Kind::kSection)) return {};
  const auto sets =
      sets_from_table(*inputs.table(written, table_options(parameters, "procedure")), inputs);
  const auto fillers = std::find_if(sets.begin(), sets.end(), is_fillers);
  return fillers == sets.end() ? std::vector<Mention>() : fillers->words;
}

bool sets_are_written(const Parameters& parameters) {
  const Settings& given = parameters["procedure.sets"];
  return given.is(Kind::kSection) || given.is(Kind::kText) || given.is(Kind::kTable);
}

std::vector<NamedMentions> read_whole_sets(const Parameters& parameters, Inputs& inputs,
                                           const Vocabulary& source) {
  const Settings& given = parameters["procedure.sets"];
  if (!sets_are_written(parameters)) return chosen_groups(given, source);
  if (!given.is(Kind::kSection))
    warn_if_headed_by_words(*inputs.table(given, table_options(parameters, "procedure")), source,
                            inputs);
  return read_written_sets(parameters, "procedure.sets", inputs);
}

std::vector<NamedMentions> read_sets(const Parameters& parameters, Inputs& inputs,
                                     const Vocabulary& source) {
  std::vector<NamedMentions> sets = read_whole_sets(parameters, inputs, source);
  if (sets.empty()) reject(parameters.where("procedure.sets"), "procedure.sets holds no set");
  if (const Settings& members = parameters["procedure.members"]; members.given()) {
    if (members.items.empty()) reject(members.where, "members must name at least one word");
    for (NamedMentions& set : sets) keep_members(set, members);
  }
  constexpr size_t kMostWordsInSets = 10'000;  // sets.csv compares every pair
  size_t words = 0;
  for (const NamedMentions& set : sets) words += set.words.size();
  if (words > kMostWordsInSets)
    reject(parameters.where("procedure.sets"),
           "the sets hold {}, and the limit is {}; choose fewer with procedure.sets",
           counted(words, "word"), counted(kMostWordsInSets, "word"));
  return sets;
}

std::vector<Mention> all_mentions(std::span<const StimulusNames> phases) {
  std::vector<Mention> all;
  for (const StimulusNames& phase : phases) {
    for (const auto* sets : {&phase.sets, &phase.mixed_sets, &phase.far_sets})
      for (const NamedMentions& set : *sets)
        all.insert(all.end(), set.words.begin(), set.words.end());
    all.insert(all.end(), phase.others.begin(), phase.others.end());
  }
  return all;
}

WantedWords wanted_words(std::span<const StimulusNames> phases) {
  WantedWords wanted;
  for (Mention& word : all_mentions(phases)) wanted.names.push_back(std::move(word.name));
  return wanted;
}

Parameter learned_words_parameter() {
  return {.key = "vocabulary.words",
          .accepts = kTextList,
          .choices = {"used", "all"},
          .fallback = "used",
          .help =
              "Which words the simulated speakers know: \"used\" is only those in the experiment, "
              "and \"all\" is every word in the norms or vectors. A list of words adds those to "
              "the ones in the experiment, as competitors that are never tested. Synthetic and "
              "grid vocabularies are always learnt whole."};
}

LearnedWords choose_learned_words(const Parameters& parameters, const Vocabulary& source,
                                  std::span<const StimulusNames> phases) {
  const Settings& wanted = parameters["vocabulary.words"];
  std::vector<Mention> mentions = all_mentions(phases);
  for (Mention& extra : mentions_in(wanted)) mentions.push_back(std::move(extra));
  std::vector<int> indices = find_words(source, mentions);

  std::vector<int> kept = indices;
  if (source.is_generated || wanted.text == "all") {
    kept.resize(source.words.size());
    std::iota(kept.begin(), kept.end(), 0);
  }
  sort_distinct(kept);
  if (kept.size() < 2)
    reject<ImpossibleDesign>(wanted.where,
                             "the network would know {}, and naming needs at least "
                             "2 to choose from",
                             counted(kept.size(), "word"));
  for (int& index : indices)
    index = std::lower_bound(kept.begin(), kept.end(), index) - kept.begin();

  LearnedWords learned{learnable_subset(source, kept)};
  std::span<const int> unread = indices;
  for (const StimulusNames& phase : phases) {
    Stimuli& stimuli = learned.phases.emplace_back();
    stimuli.sets = take_sets(phase.sets, unread, true);
    stimuli.mixed_sets = take_sets(phase.mixed_sets, unread, false);
    stimuli.far_sets = take_sets(phase.far_sets, unread, false);
    stimuli.others.assign(unread.begin(), unread.begin() + phase.others.size());
    unread = unread.subspan(phase.others.size());
  }
  return learned;
}

}  // namespace deltalab::naming
