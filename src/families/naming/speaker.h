// Where naming models meet procedures: a speaker names a sequence of pictures.
#pragma once

#include <any>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/noise.h"
#include "core/statistics.h"

namespace deltalab::naming {

// Whatever of a model's values may differ between training and test, in a type of its own.
using Dynamics = std::any;

inline constexpr int32_t kOmission = -1;

struct Outcome {
  int32_t response = kOmission;  // a word's index
  float time = kMissing;         // in the model's unit; missing for an omission
  float activation = kMissing;   // of the target
};

// What a network of one layer holds. The weights are words by features, row after row.
struct Memory {
  std::vector<double> weights;
  std::vector<double> fading;    // the part of them that will be forgotten; empty if none
  std::vector<double> residual;  // the last input, where it lingers; else empty
};

// All that one participant knows of the words. Callers hold a FlushToZero.
class Speaker {
 public:
  virtual ~Speaker() = default;

  // One trial for each of `words`, learning as it goes. Its only randomness must be `noise`.
  virtual void name(std::span<const int32_t> words, const Dynamics& dynamics, NoiseStream& noise,
                    std::span<Outcome> outcomes) = 0;
  virtual std::unique_ptr<Speaker> copy() const = 0;

  // The rest is optional. This forgets the previous trial, as at the start of a block.
  virtual void clear_residual() {}
  // Lets as much time pass as `trials` would take, which may be infinite.
  virtual void pause(double /*trials*/, const Dynamics& /*dynamics*/) {}
  // A value for each of the model's extras. It is asked when training ends.
  virtual std::vector<double> extras() const { return {}; }
  // It is asked only of an inspectable model.
  virtual Memory memory() const { return {}; }

  // Short cuts, which return false or 0 if the speaker has none. This one makes it untrained again.
  virtual bool forget() { return false; }
  // restore() undoes all learning since save(), provided that only `words` were named, from a
  // cleared residual. It may be called again and again. This spares a block the copy of a large
  // network.
  virtual bool save(std::span<const int32_t> /*words*/) { return false; }
  virtual void restore() {}
  // `words` holds blocks_at_once() blocks of one length, and name_apart gives the same bits as a
  // fresh copy would for each in turn.
  virtual size_t blocks_at_once(const Dynamics& /*dynamics*/) const { return 0; }
  virtual void name_apart(std::span<const int32_t> /*words*/, const Dynamics& /*dynamics*/,
                          NoiseStream& /*noise*/, std::span<Outcome> /*outcomes*/) {}
};

// A speaker that can be given any weights and any input. Fast networks cannot, since they keep
// one weight for features that always go together.
class EditableSpeaker : public Speaker {
 public:
  virtual void set_memory(const Memory& memory) = 0;
  // One trial on a value for each feature. Without a `word` to aim at, nothing is learnt.
  virtual Outcome name_input(std::span<const double> input, std::optional<int32_t> word,
                             const Dynamics& dynamics, NoiseStream& noise) = 0;
};

// A kind of model, made for one vocabulary. It must outlive its speakers.
class Model {
 public:
  virtual ~Model() = default;
  virtual std::unique_ptr<Speaker> untrained() const = 0;
  // Roughly the multiply-adds in a trial, for sizing units of work.
  virtual double trial_cost() const = 0;
};

// The usual Model: it owns a `Shape` that all its speakers are made from, and may refer to.
template <class SpeakerType, class Shape>
class ModelOf final : public Model {
 public:
  ModelOf(Shape shape, double trial_cost) : shape_(std::move(shape)), trial_cost_(trial_cost) {}
  std::unique_ptr<Speaker> untrained() const override {
    return std::make_unique<SpeakerType>(shape_);
  }
  double trial_cost() const override { return trial_cost_; }

 private:
  Shape shape_;
  double trial_cost_;
};

}  // namespace deltalab::naming
