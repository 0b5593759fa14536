// A trained naming network that names one picture at a time, and shows what that did to it.
#include <numeric>

#include "jobs/record.h"
#include "jobs/stepped_network.h"
#include "questions.h"
#include "trees.h"

namespace deltalab::web {
namespace {

// The procedure's sets, and then its other words, as far as a screen can show them.
std::vector<WordSet> shown_sets(const SteppedNetwork& network) {
  constexpr size_t kMostWords = 200;
  std::vector<WordSet> all;
  WordSet others;
  for (const naming::Stimuli& phase : network.stimuli()) {
    all.insert(all.end(), phase.sets.begin(), phase.sets.end());
    others.words.insert(others.words.end(), phase.others.begin(), phase.others.end());
  }
  for (int word = 0; word < std::ssize(network.vocabulary().words); ++word)
    others.words.push_back(word);
  all.push_back(std::move(others));
  std::vector<int> seen;
  for (WordSet& set : all)
    std::erase_if(set.words, [&](int word) {
      if (seen.size() == kMostWords || is_among(seen, word)) return true;
      seen.push_back(word);
      return false;
    });
  std::erase_if(all, [](const WordSet& set) { return set.words.empty(); });
  return all;
}

class LiveSpeaker final : public LiveNetwork {
 public:
  LiveSpeaker(const ExperimentSource& source, int64_t participant, const Monitor& monitor)
      : monitor_(monitor), network_(source, participant, monitor), sets_(shown_sets(network_)) {
    network_.train({}, monitor);
  }

  Settings answer(const Settings& question, FileSink& /*arrays*/) override {
    const std::string asked = recorded(question, "ask");
    if (asked == "times") return times();
    if (asked == "name") return name(network_.find(std::array{recorded(question, "word")})[0]);
    if (asked != "words") throw std::logic_error("a speaker cannot answer " + asked);
    const auto set_tree = [&](const WordSet& set) {
      const Settings words = list_of(set.words, [&](int word) { return spelling(word); });
      return Settings::section({{"name", set.name}, {"words", words}});
    };
    return Settings::section(
        {{"sets", list_of(sets_, set_tree)}, {"unit", network_.model().response.unit}});
  }

 private:
  std::string spelling(int word) const {
    return word == naming::kOmission ? "" : network_.vocabulary().words[word].name;
  }

  // How long each word would take if it were named next, without noise. Missing if it would be
  // misnamed. The network itself is left as it is.
  Settings times() const {
    Settings quiet = Settings::section();
    if (find_parameter(network_.model().keys, "test.noise") != nullptr) quiet.set("noise", 0);
    Settings all = Settings::list();
    for (const WordSet& set : sets_)
      for (const int word : set.words) {
        const naming::Outcome outcome = SteppedNetwork(network_).name({&word, 1}, quiet, {})[0];
        all.items.emplace_back(outcome.response == word ? double{outcome.time} : kMissing);
      }
    return all;
  }

  // With what the picture gave its own word and its strongest rivals, before and after.
  Settings name(int picture) {
    constexpr size_t kMostShown = 7;
    const std::vector<double> before = network_.net_inputs(picture);
    const naming::Outcome outcome = network_.name({&picture, 1}, Settings::section(), monitor_)[0];
    const std::vector<double> after = network_.net_inputs(picture);
    std::vector<int> words(before.size());
    std::iota(words.begin(), words.end(), 0);
    std::stable_sort(words.begin(), words.end(), [&](int a, int b) {
      return std::pair(a == picture, before[a]) > std::pair(b == picture, before[b]);
    });
    words.resize(std::min(words.size(), kMostShown));
    const auto input_tree = [&](int word) {
      return Settings::section(
          {{"word", spelling(word)}, {"before", before[word]}, {"after", after[word]}});
    };
    return Settings::section({{"picture", spelling(picture)},
                              {"response", spelling(outcome.response)},
                              {"time", double{outcome.time}},
                              {"inputs", list_of(words, input_tree)}});
  }

  const Monitor& monitor_;
  SteppedNetwork network_;
  std::vector<WordSet> sets_;
};

}  // namespace

std::unique_ptr<LiveNetwork> live_speaker(const ExperimentSource& source, int64_t participant,
                                          const Monitor& monitor) {
  return std::make_unique<LiveSpeaker>(source, participant, monitor);
}

}  // namespace deltalab::web
