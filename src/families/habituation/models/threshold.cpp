// Thomas (2004), section 1: one logistic unit decides whether an item is new. Nothing is learnt.
#include <cmath>

#include "families/habituation/model.h"

namespace deltalab::habituation {
namespace {

struct ThresholdInfant final : Infant {
  explicit ThresholdInfant(const Parameters& parameters)
      : hidden_bias(parameters.number("model.hidden_bias")),
        output_bias(parameters.number("model.output_bias")),
        temperature(parameters.number("model.temperature")) {}

  double look(const Item& item) const override {
    return 1 / (1 + std::exp(-(item.units[0] + hidden_bias) / temperature)) + output_bias;
  }

  double hidden_bias, output_bias, temperature;
};

std::unique_ptr<Model> make_threshold(const ModelMaterials& materials) {
  return std::make_unique<OneByOne>(
      materials, [infant = ThresholdInfant(materials.parameters)](Random /*unused*/) {
        return std::make_unique<ThresholdInfant>(infant);
      });
}

std::vector<Parameter> threshold_parameters() {
  return {
      {.key = "model.hidden_bias",
       .accepts = kNumber,
       .range = {-1e9, 1e9},
       .fallback = -6.0,
       .help = "How different an item must be from the familiar ones to count as new, written with "
               "a minus sign: at -6, looking rises around a dissimilarity of 6. Raising it towards "
               "0 lets the infant notice smaller differences, which stands for being older.",
       .search = SearchRange{-10, 0},
       .label = "Hidden bias"},
      {.key = "model.output_bias",
       .accepts = kNumber,
       .range = {-1e9, 1e9},
       .fallback = 0.6,
       .help = "The baseline looking time, which even a completely familiar item gets. A "
               "completely new item gets 1 more than this.",
       .search = SearchRange{-1, 3}},
      {.key = "model.temperature",
       .accepts = kNumber,
       .range = {.least = 0, .above_least = true},
       .fallback = 0.3,
       .help = "How gradually looking rises as items go from familiar to new. Near 0 it jumps in "
               "one step, and raising it gives a gentler slope.",
       .search = SearchRange{0.03, 10}},
  };
}

void describe_threshold(const StatedValues& stated, Methods& methods) {
  methods.say(
      "Looking time was simulated with the threshold model of {}, with a hidden bias of {}, an "
      "output bias of {} and a temperature of {}.",
      methods.cite(kThomas), stated["model.hidden_bias"], stated["model.output_bias"],
      stated["model.temperature"]);
}

}  // namespace

ModelKind threshold() {
  return {.about = {.name = "threshold",
                    .citation = "Thomas (2004), section 1",
                    .keys = threshold_parameters(),
                    .response = looking_time(
                        "Looking time rises from a baseline as the item differs more from the "
                        "familiar ones, and then levels off. Its units are arbitrary.")},
          .make = make_threshold,
          .learns = false,
          .describe = describe_threshold,
          .offset_key = "model.output_bias"};
}

}  // namespace deltalab::habituation
