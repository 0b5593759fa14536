// SUSTAIN without a teacher, after Gureckis and Love (2004): an infant sorts what it sees into
// clusters, and looks for as long as no cluster fits. docs/infant-models.md has the equations.
#include <algorithm>
#include <cmath>

#include "core/portable_maths.h"
#include "families/habituation/model.h"

namespace deltalab::habituation {
namespace {

class ClusteringInfant final : public Infant {
 public:
  explicit ClusteringInfant(const ModelMaterials& materials)
      : features_(materials.stimuli.features),
        recruit_below_(materials.parameters.number("model.recruit_below")),
        rate_(materials.parameters.number("model.cluster_rate")),
        focus_(materials.parameters.number("model.attention_focus")),
        competition_(materials.parameters.number("model.competition")),
        tunings_(features_.size(), 1),
        attention_(features_.size(), 1) {}

  double look(const Item& item) const override {
    if (clusters_.empty()) return 1;
    const size_t winner = activate(item, true);
    const double best = activations_[winner];
    double weighted = best;
    double weights = 1;
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      if (cluster == winner) continue;
      // Relative to the winner's, so that no power vanishes.
      const double weight = portable_pow(activations_[cluster] / best, competition_);
      weighted += weight * activations_[cluster];
      weights += weight;
    }
    return 1 - weighted / weights;
  }

  void learn(const Item& item) override {
    size_t winner = activate(item, false);
    if (clusters_.empty() || activations_[winner] < recruit_below_) {
      clusters_.emplace_back(item.units.begin(), item.units.end());
      winner = activate(item, false);
    }
    std::vector<double>& position = clusters_[winner];
    for (size_t index = 0; index < features_.size(); ++index) {
      if (item.is_absent[index]) continue;
      const Feature& feature = features_[index];
      const double reach = tunings_[index] * distance(feature, item, position);
      tunings_[index] += rate_ * portable_exp(-reach) * (1 - reach);
      attention_[index] = portable_pow(tunings_[index], focus_);
      for (size_t unit = feature.first_unit; unit < feature.end_unit; ++unit)
        position[unit] += rate_ * (item.units[unit] - position[unit]);
    }
  }

  std::vector<double> extras() const override { return {static_cast<double>(clusters_.size())}; }

 private:
  static double distance(const Feature& feature, const Item& item,
                         const std::vector<double>& position) {
    double sum = 0;
    for (size_t unit = feature.first_unit; unit < feature.end_unit; ++unit)
      sum += std::abs(item.units[unit] - position[unit]);
    return feature.is_categorical ? sum / 2 : sum;
  }

  // Fills in the activations, and returns the winner. A feature that is absent has no say.
  size_t activate(const Item& item, bool is_looking) const {
    activations_.clear();
    for (const std::vector<double>& position : clusters_) {
      double match = 0;
      double attention = 0;
      for (size_t index = 0; index < features_.size(); ++index) {
        const Feature& feature = features_[index];
        if (item.is_absent[index] || (is_looking && !feature.counts_as_looking)) continue;
        match +=
            attention_[index] * portable_exp(-tunings_[index] * distance(feature, item, position));
        attention += attention_[index];
      }
      activations_.push_back(attention > 0 ? match / attention : 1);
    }
    return std::max_element(activations_.begin(), activations_.end()) - activations_.begin();
  }

  std::span<const Feature> features_;
  double recruit_below_, rate_, focus_, competition_;
  std::vector<double> tunings_;    // of each feature
  std::vector<double> attention_;  // each tuning to the power of the focus
  std::vector<std::vector<double>> clusters_;
  mutable std::vector<double> activations_;
};

std::unique_ptr<Model> make_sustain(const ModelMaterials& materials) {
  return std::make_unique<OneByOne>(materials,
                                    [newborn = ClusteringInfant(materials)](Random /*unused*/) {
                                      return std::make_unique<ClusteringInfant>(newborn);
                                    });
}

std::vector<Parameter> sustain_parameters() {
  return {
      {.key = "model.recruit_below",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 0.5,
       .help = "How well an item must match an existing cluster to be put into it; a poorer match "
               "starts a new cluster. Raising it gives more and finer clusters, which stands for "
               "an older infant.",
       .search = SearchRange{0, 1},
       .label = "Threshold for a new cluster"},
      {.key = "model.cluster_rate",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 0.09361126,
       .help = "The learning rate: how far the best-matching cluster moves towards each item, and "
               "how fast attention to the features changes. At 0, each cluster stays at the item "
               "that started it.",
       .search = SearchRange{0.005, 1}},
      {.key = "model.attention_focus",
       .accepts = kNumber,
       .range = {0, 20},
       .fallback = 2.844642,
       .help = "How strongly attention favours the features that have been most consistent within "
               "clusters. At 0 all features count equally, and raising it lets the most consistent "
               "ones dominate.",
       .search = SearchRange{0, 20}},
      {.key = "model.competition",
       .accepts = kNumber,
       .range = {0, 100},
       .fallback = 2.386305,
       .help = "How far the best-matching cluster alone decides how familiar an item seems. At 0 "
               "all clusters count equally, and raising it lets the best match dominate.",
       .search = SearchRange{0, 20}},
  };
}

void describe_sustain(const StatedValues& stated, Methods& methods) {
  constexpr Reference kSource{"Gureckis and Love (2004)",
                              "Gureckis, T. M., & Love, B. C. (2004). Common mechanisms in infant "
                              "and adult category learning. Infancy, 5(2), 173-198."};
  methods.say(
      "Infants were simulated with a reconstruction of SUSTAIN, after {}, with a recruitment "
      "threshold of {}, a learning rate of {}, an attentional focus of {} and a cluster "
      "competition of {}; 1 minus its recognition of a stimulus stood for looking time.",
      methods.cite(kSource), stated["model.recruit_below"], stated["model.cluster_rate"],
      stated["model.attention_focus"], stated["model.competition"]);
}

}  // namespace

ModelKind sustain() {
  return {
      .about =
          {.name = "sustain",
           .citation = "A reconstruction, after Gureckis and Love (2004)",
           .keys = sustain_parameters(),
           .response =
               looking_time("Looking time is 1 minus how well the item matches the infant's "
                            "clusters, so it runs from 0 for a perfect match to 1 for none."),
           .extras =
               {{.name = "clusters",
                 .title = "Clusters",
                 .axis = "Clusters",
                 .meaning =
                     "How many clusters an infant has sorted the familiarisation items into."}}},
      .make = make_sustain,
      .describe = describe_sustain,
      .reconstruction =
          "it follows SUSTAIN's general equations, but its values for infants "
          "and its link to looking are ours"};
}

}  // namespace deltalab::habituation
