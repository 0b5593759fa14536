// The main measures of picture naming, in the unit of one model's time.
#pragma once

#include "core/table.h"
#include "core/text.h"

namespace deltalab::naming {

struct Measures {
  Measure time;  // the model's response
  std::string units = time.unit + "s";
  Measure homogeneous{"homogeneous", "Naming time among related words", time.axis, time.unit,
                      time.meaning};
  Measure heterogeneous{"heterogeneous", "Naming time among unrelated words", time.axis, time.unit,
                        time.meaning};
  Measure interference{"interference",
                       "Interference",
                       "Interference (" + units + ")",
                       time.unit,
                       "Naming time in related (homogeneous) blocks minus that in unrelated "
                       "(heterogeneous) blocks. Above 0, related words slow each other down.",
                       0};
  Measure far{"far", "Naming time among distantly related words", time.axis, time.unit,
              time.meaning};
  Measure far_interference{
      "far_interference",
      "Interference in far sets",
      interference.axis,
      time.unit,
      "Naming time in blocks of distantly related words minus that in unrelated blocks. Above 0, "
      "even distantly related words slow each other down.",
      0};
  Measure close_less_far{"close_less_far",
                         "Close less far sets",
                         interference.axis,
                         time.unit,
                         "Naming time in blocks of closely related words minus that in blocks of "
                         "distantly related ones. Above 0, closer meanings interfere more.",
                         0};
  Measure slope{"slope",
                "Slowing with each member of a set",
                capitalised(units) + " a position",
                time.unit,
                "How much slower naming gets with each further word from the same set (the slope "
                "over ordinal position). Above 0, interference is cumulative.",
                0};
  Measure step{
      "step",
      "Slowing by lag",
      "Slowing (" + units + ")",
      time.unit,
      "How much more slowly a word is named than the previous word from its set, by the number of "
      "trials between them. A flat line means that interference does not fade over those trials.",
      0};
  Measure mu{"mu",
             "Seip's μ",
             "μ",
             "",
             "How fast naming time changes over an unrelated block, divided by how fast it changes "
             "over a related one. At 1 they change alike, and if both speed up, a value above 1 "
             "means that related words gain less from repetition. It is unstable when times in "
             "related blocks hardly change, so also check the interference in " +
                 units + ".",
             1};
};

}  // namespace deltalab::naming
