#include "jobs/families.h"

#include "families/habituation/family.h"
#include "families/naming/family.h"
#include "families/tlearn/family.h"

namespace deltalab {

Families built_in_families() {
  static const std::vector<Family> all{
      naming::family(),
      habituation::family(),
      tlearn::family(),
  };
  return all;
}

}  // namespace deltalab
