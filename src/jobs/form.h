// The keys that a form should offer for an experiment as it stands, mistakes and all.
#pragma once

#include "jobs/source.h"

namespace deltalab {

struct Field {
  Parameter key;        // its fallback is the default that holds here
  std::string mistake;  // in the value that is written; empty if there is none
};

struct Form {
  const Family* family = nullptr;
  // The keys that apply at the sweep's first point, and any others that are written.
  std::vector<Field> fields;
};

// With a [design] section it is a request for stimuli, and gets the keys that choose them. Only
// single values are checked, and no file is read.
Form form_of(const ExperimentSource& source);

// As the workbench gets it: the key as in `deltalab keys --json`, and what only a form needs.
Settings field_tree(const Field& field);

}  // namespace deltalab
