#pragma once

#include <map>
#include <string>
#include <vector>

#include "claims/study.h"

namespace deltalab {

// The tables of each of a study's experiments, by the experiment's name.
using StudyResults = std::map<std::string, std::vector<Table>>;

enum class Verdict { kHolds, kFails, kNotRun };

const char* verdict_name(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::kNotRun;
  Estimate measured;
  std::string note;

  void remark(const std::string& sentence);
};

// The selected rows. A name that the results lack is an InputError at `named_at`.
Table selected_table(const StudyResults& results, const Selection& selection,
                     const SourcePosition& named_at);

// "not run" if the results give no value to judge.
Judgement judge(const Claim& claim, const StudyResults& results);

// The claim's test, in words.
std::string describe_test(const Claim& claim);

}  // namespace deltalab
