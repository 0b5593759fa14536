#pragma once

#include <string>
#include <vector>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

struct DesignOutcome {
  Table sets;
  Table words;
  Table distances;
  Digest prediction;
  std::vector<std::string> findings;
  std::vector<std::string> notes;
};

// What report.html shows of a stimulus design.
Page design_page(const DesignOutcome& design);

}  // namespace deltalab
