#include "habituation/measures.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace deltalab::habituation {
namespace {

// A shift index above this is nearer to the correlational pattern than to the featural.
constexpr double kMidway = 0.5;

double mean_of(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// Each series is looked up once for all the records.
class Tallier {
 public:
  Tallier(const Arm& arm, std::span<const Record> records, Tally& tally)
      : arm_(arm), records_(records), tally_(tally), last_(arm.last_checkpoint()) {}

  void add_all() {
    add_familiarisation();
    add_looking();
    for (const Contrast& contrast : arm_.comparisons.contrasts) add_contrast(contrast);
    if (arm_.comparisons.shift) add_shift(*arm_.comparisons.shift);
    for (size_t stage = 0; stage < kStages; ++stage)
      if (!records_[0].insides[stage].outputs.empty()) add_insides(stage);
  }

 private:
  // Adds value(record, index) to each of `size` cells.
  template <class Value>
  void add(std::string_view what, size_t size, const Value& value) {
    const std::span<Moments> cells = tally_.cells(arm_.series(what), size);
    for (const Record& record : records_)
      for (size_t index = 0; index < size; ++index) cells[index].add(value(record, index));
  }
  template <class Value>
  void add(std::string_view what, const Value& value) {
    add(what, 1, [&](const Record& record, size_t /*index*/) { return value(record); });
  }

  void add_familiarisation() {
    size_t trials = 0;
    for (const Record& record : records_) trials = std::max(trials, record.familiarisation.size());
    add("curve", std::min(trials, kMostTrialsSummarised), [](const Record& record, size_t trial) {
      return trial < record.familiarisation.size() ? record.familiarisation[trial].looking
                                                   : kMissing;
    });
    add("trials", [](const Record& record) { return record.trials; });
    add("habituated", [](const Record& record) { return record.habituated; });
  }

  void add_looking() {
    add("looking", records_[0].looking.size(),
        [](const Record& record, size_t index) { return record.looking[index]; });
    add("mean looking", last_ + 1, [&](const Record& record, size_t checkpoint) {
      return mean_of(arm_.looking(record, checkpoint));
    });
    if (const auto earlier = arm_.procedure.checkpoint_of[kEarlier])
      add("looking falls", [&](const Record& record) {
        return mean_of(arm_.looking(record, last_)) < mean_of(arm_.looking(record, *earlier));
      });
  }

  void add_contrast(const Contrast& contrast) {
    const auto at = [&](const Record& record, size_t checkpoint) {
      return contrast.of(arm_.looking(record, checkpoint));
    };
    add("contrast " + contrast.name, last_ + 1, at);
    add("learnt " + contrast.name,
        [&](const Record& record) { return at(record, last_) - at(record, 0); });
    add("positive " + contrast.name, [&](const Record& record) { return at(record, last_) > 0; });
  }

  void add_shift(const ShiftItems& shift) {
    const auto rise = [&](const Record& record, size_t checkpoint) {
      return shift.rise(arm_.looking(record, checkpoint));
    };
    const auto range = [&](const Record& record, size_t checkpoint) {
      return shift.range(arm_.looking(record, checkpoint));
    };
    add("rise", last_ + 1, rise);
    add("range", last_ + 1, range);
    add("rise - range", last_ + 1, [&](const Record& record, size_t checkpoint) {
      return rise(record, checkpoint) - range(record, checkpoint);
    });
    const auto earlier = arm_.procedure.checkpoint_of[kEarlier];
    if (!earlier) return;
    const auto before = [&](const Record& r) { return shift.index(arm_.looking(r, *earlier)); };
    const auto after = [&](const Record& r) { return shift.index(arm_.looking(r, last_)); };
    add("index rises", [&](const Record& r) { return after(r) > before(r); });
    add("index crosses",
        [&](const Record& r) { return before(r) < kMidway && after(r) > kMidway; });
  }

  void add_insides(size_t stage) {
    const std::string prefix = std::string(kStageNames[stage]) + " ";
    const size_t units = std::min(arm_.units.size(), kMostUnitsSummarised);
    const auto unit = [&](const Record& record, size_t index) -> const OutputUnit& {
      return record.insides[stage].outputs[index];
    };
    add(prefix + "bias", units, [&](const Record& r, size_t index) { return unit(r, index).bias; });
    add(prefix + "bias positive", units,
        [&](const Record& r, size_t index) { return unit(r, index).bias > 0; });
    add(prefix + "cuts", units,
        [&](const Record& r, size_t index) { return unit(r, index).cuts_space; });
    add(prefix + "distance", [&](const Record& record) { return record.hidden_distance[stage]; });
    for (const Record& record : records_)
      if (record.participant == arm_.procedure.example)
        add_example(prefix, record.insides[stage], units);
  }

  void add_example(const std::string& prefix, const Insides& insides, size_t units) {
    const auto keep = [&](const char* what, size_t index, double value) {
      tally_.cells(arm_.series(prefix + what), index + 1)[index].add(value);
    };
    const size_t shown =
        std::min(insides.hidden.size(), kMostItemsShown * arm_.model.hidden_units());
    for (size_t index = 0; index < shown; ++index)
      keep("example hidden", index, insides.hidden[index]);
    for (size_t unit = 0; unit < units; ++unit) {
      keep("example bias", unit, insides.outputs[unit].bias);
      keep("example cuts", unit, insides.outputs[unit].cuts_space);
      for (size_t axis = 0; axis < kMostAxes; ++axis)
        keep("example weights", unit * kMostAxes + axis, insides.outputs[unit].weights[axis]);
    }
  }

  const Arm& arm_;
  std::span<const Record> records_;
  Tally& tally_;
  size_t last_;
};

}  // namespace

void measure_hidden_distance(const Arm& arm, Record& record) {
  const size_t width = arm.model.hidden_units();
  const auto& shift = arm.comparisons.shift;
  for (size_t stage = 0; stage < kStages && shift; ++stage) {
    const std::vector<float>& hidden = record.insides[stage].hidden;
    if (hidden.empty()) continue;
    double sum = 0;
    for (size_t unit = 0; unit < width; ++unit) {
      const double gap =
          hidden[shift->correlated * width + unit] - hidden[shift->uncorrelated * width + unit];
      sum += gap * gap;
    }
    record.hidden_distance[stage] = std::sqrt(sum);
  }
}

void add_to_tally(const Arm& arm, std::span<const Record> records, Tally& tally) {
  Tallier(arm, records, tally).add_all();
}

}  // namespace deltalab::habituation
