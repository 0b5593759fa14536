#pragma once

#include "core/family.h"
#include "core/sweep.h"

namespace deltalab {

// An experiment's settings as the points of its sweep, which all have the family of the first.
class Experiment {
 public:
  // `families` must outlive it, and the parameters that it gives.
  Experiment(Settings written, Families families);

  const Sweep& sweep() const { return sweep_; }
  const Family& family() const { return *family_; }
  Parameters at(int64_t point) const;

 private:
  Settings written_at(int64_t point) const;

  Settings written_;  // without its [sweep]
  Sweep sweep_;
  const Family* family_ = nullptr;
};

}  // namespace deltalab
