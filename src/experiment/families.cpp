#include "experiment/families.h"

#include <algorithm>

#include "base/text.h"
#include "habituation/family.h"
#include "naming/family.h"
#include "tlearn/family.h"

namespace deltalab {

std::span<const Family> families() {
  static const std::vector<Family> all{
      naming::family(),
      habituation::family(),
      tlearn::family(),
  };
  return all;
}

const Family& family_of(const Settings* kind) {
  if (kind == nullptr) return families()[0];
  std::vector<std::string> known;
  for (const Family& family : families()) {
    const auto declared = std::find_if(family.parameters.begin(), family.parameters.end(),
                                       [](const Parameter& p) { return p.key == "model.kind"; });
    for (const std::string& choice : declared->choices) {
      if (choice == kind->text) return family;
      known.push_back(choice);
    }
  }
  reject(kind->where, "model.kind must be {}, not {}{}", listed(known, "or"), kind->to_toml(),
         did_you_mean(kind->text, known));
}

}  // namespace deltalab
