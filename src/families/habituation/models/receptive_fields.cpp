// After Westermann and Mareschal (2004): an item excites the receptive fields that lie near it, and
// is rebuilt from them by the delta rule. Broad fields blur items together, and narrow ones tell
// them apart. docs/infant-models.md has the equations.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/portable_maths.h"
#include "core/simd.h"
#include "families/habituation/model.h"

namespace deltalab::habituation {
namespace {

// Fields are kept in blocks of a fixed size, which the compiler turns into vectors. Each lane has
// its own sum, so the vectors' width changes nothing.
using FieldBlock = std::array<float, 8>;

struct FieldSettings {
  std::span<const Item> items;
  std::vector<bool> looking_units;
  size_t fields;
  double width;
  float rate;
};

void add_scaled(FieldBlock& sum, float scale, FieldBlock values) {
  for (size_t lane = 0; lane < sum.size(); ++lane) sum[lane] += scale * values[lane];
}

float dot_product(const FieldBlock* a, std::span<const FieldBlock> b) {
  FieldBlock sums{};
  for (size_t block = 0; block < b.size(); ++block)
    for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[block][lane] * b[block][lane];
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

class FieldInfant final : public Infant {
 public:
  FieldInfant(const FieldSettings& settings, Random random)
      : settings_(settings),
        units_(settings.looking_units.size()),
        blocks_((settings.fields + kBlock - 1) / kBlock),
        centres_(units_ * blocks_),
        weights_(units_ * blocks_),
        hidden_(settings.items.size()),
        errors_(units_) {
    for (size_t unit = 0; unit < units_; ++unit)
      for (size_t field = 0; field < settings.fields; ++field)
        centres_[unit * blocks_ + field / kBlock][field % kBlock] = random.uniform();
  }

  double look(const Item& item) const override {
    find_errors(item);
    double sum = 0;
    for (size_t unit = 0; unit < units_; ++unit)
      if (settings_.looking_units[unit]) sum += errors_[unit] * errors_[unit];
    return sum;
  }

  void learn(const Item& item) override {
    find_errors(item);
    const FlushToZero flushing;
    const std::span<const FieldBlock> hidden = hidden_for(item);
    for (size_t unit = 0; unit < units_; ++unit)
      for (size_t block = 0; block < blocks_; ++block)
        add_scaled(weights_[unit * blocks_ + block], settings_.rate * errors_[unit], hidden[block]);
    errors_of_ = nullptr;
  }

 private:
  static constexpr size_t kBlock = FieldBlock().size();

  void find_errors(const Item& item) const {
    if (std::exchange(errors_of_, &item) == &item) return;
    const FlushToZero flushing;
    const std::span<const FieldBlock> hidden = hidden_for(item);
    for (size_t unit = 0; unit < units_; ++unit)
      errors_[unit] = item.units[unit] - dot_product(&weights_[unit * blocks_], hidden);
  }

  std::vector<FieldBlock> squared_distances(const Item& item) const {
    std::vector<FieldBlock> sums(blocks_);
    for (size_t unit = 0; unit < units_; ++unit)
      for (size_t block = 0; block < blocks_; ++block) {
        FieldBlock gaps = centres_[unit * blocks_ + block];
        const float value = item.units[unit];
        for (float& gap : gaps) gap = (gap - value) * (gap - value);
        add_scaled(sums[block], 1, gaps);
      }
    return sums;
  }

  // The fields do not move, so each item's values are worked out once.
  std::span<const FieldBlock> hidden_for(const Item& item) const {
    std::vector<FieldBlock>& hidden = hidden_[&item - settings_.items.data()];
    if (!hidden.empty()) return hidden;
    hidden = squared_distances(item);
    const auto at = [&](size_t field) -> float& { return hidden[field / kBlock][field % kBlock]; };
    // Scaling cancels the nearest field's value, and without it narrow fields cannot all vanish.
    float nearest = at(0);
    for (size_t field = 0; field < settings_.fields; ++field)
      nearest = std::min(nearest, at(field));
    const double sharpness = 1 / (2 * settings_.width * settings_.width);
    for (size_t field = 0; field < blocks_ * kBlock; ++field)
      at(field) = field < settings_.fields ? portable_exp((nearest - at(field)) * sharpness) : 0;
    const float scale = 1 / std::sqrt(dot_product(hidden.data(), hidden));
    for (FieldBlock& block : hidden)
      for (float& value : block) value *= scale;
    return hidden;
  }

  const FieldSettings& settings_;
  size_t units_, blocks_;
  std::vector<FieldBlock> centres_, weights_;            // [unit][block]
  mutable std::vector<std::vector<FieldBlock>> hidden_;  // of each item that has been met
  mutable std::vector<float> errors_;                    // target less output
  mutable const Item* errors_of_ = nullptr;              // null once the weights have moved
};

std::unique_ptr<Model> make_receptive_fields(const ModelMaterials& materials) {
  const Parameters& parameters = materials.parameters;
  const FieldSettings settings{.items = materials.items,
                               .looking_units = materials.stimuli.looking_units(),
                               .fields = static_cast<size_t>(parameters.integer("model.fields")),
                               .width = parameters.number("model.width"),
                               .rate = static_cast<float>(parameters.number("model.output_rate"))};
  return std::make_unique<OneByOne>(
      materials, [settings](Random own) { return std::make_unique<FieldInfant>(settings, own); });
}

std::vector<Parameter> field_parameters() {
  return {
      {.key = "model.width",
       .accepts = kNumber,
       .range = {0.001, 1000},
       .fallback = 0.8,
       .help = "How broadly each receptive field responds, on the scale of the features, which run "
               "from 0 to 1. Broad fields blur items together and narrow ones tell them apart, so "
               "lowering it stands for an older infant.",
       .search = SearchRange{0.1, 10},
       .label = "Width of a field"},
      {.key = "model.output_rate",
       .accepts = kNumber,
       .range = {0, 1, true},
       .fallback = 0.2,
       .help = "The learning rate: the proportion of the error on an item that one presentation of "
               "it removes. Raising it makes infants habituate faster.",
       .search = SearchRange{0.005, 1}},
      {.key = "model.fields",
       .accepts = kInteger,
       .range = {1, 2000},
       .fallback = 100,
       .help = "How many receptive fields each infant has. Each is centred at random among the "
               "possible items, so more fields cover them more evenly."},
  };
}

void describe_fields(const StatedValues& stated, Methods& methods) {
  constexpr Reference kSource{
      "Westermann and Mareschal (2004)",
      "Westermann, G., & Mareschal, D. (2004). From parts to wholes: Mechanisms of development in "
      "infant visual object processing. Infancy, 5(2), 131-151."};
  methods.say(
      "Infants were simulated with a reconstruction of the model of {}, with {} of width {} and a "
      "learning rate of {}; its summed squared error in reproducing a stimulus stood for looking "
      "time.",
      methods.cite(kSource), stated.count("model.fields", "fixed receptive field"),
      stated["model.width"], stated["model.output_rate"]);
}

}  // namespace

ModelKind receptive_fields() {
  return {.about = {.name = "receptive-fields",
                    .citation = "A reconstruction, after Westermann and Mareschal (2004)",
                    .keys = field_parameters(),
                    .response = looking_time(
                        "Looking time is the error in reproducing the item from the receptive "
                        "fields, so unfamiliar items get longer looks. Its units are arbitrary.")},
          .make = make_receptive_fields,
          .describe = describe_fields,
          .reconstruction =
              "its values are ours, and its fields stay fixed, where the published "
              "model tunes them"};
}

}  // namespace deltalab::habituation
