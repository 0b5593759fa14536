// A study's files, built in or in a folder of the user's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "claims/study.h"
#include "jobs/source.h"

namespace deltalab {

struct StudyFiles {
  Study study;
  std::map<std::string, ExperimentSource> experiments;  // by file name, without ".toml"
  bool is_bundled = false;
};

std::vector<std::string> bundled_studies();

// `name` is that of a bundled study, or else a folder with a study.toml.
StudyFiles load_study(const std::string& name, const System& system);

}  // namespace deltalab
