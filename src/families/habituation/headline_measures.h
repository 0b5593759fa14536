// How the charts of a sweep describe the main columns of summary.csv.
#pragma once

#include <string>

#include "core/table.h"

namespace deltalab::habituation {

// `items` says which: "item C".
inline Measure looking_at(const std::string& items, Measure response) {
  response.title = "Looking at " + items;
  return response;
}

inline Measure shift_index_measure() {
  return {.title = "Shift index",
          .axis = "Shift index",
          .meaning =
              "(U - C) / (N - C) of the mean looking times. Near 0, the uncorrelated item (U) is "
              "treated like the correlated one (C), and near 1 like the novel one (N). There is "
              "no index where N and C do not clearly differ.",
          .no_effect = 0.5};
}

inline Measure share_of_infants(const std::string& who) {
  return {.title = "Infants " + who, .axis = "Share of infants"};
}

inline Measure contrast_measure(const std::string& name) {
  return {.title = "The contrast " + name,
          .axis = "Difference in looking",
          .meaning = "Looking at the contrast's first side, less looking at its second.",
          .no_effect = 0};
}

inline Measure preference_measure(const std::string& name) {
  return {.title = "The preference " + name,
          .axis = "Share of looking",
          .meaning =
              "The share of looking that goes to the first item of each pair. At 0.5 there is no "
              "preference.",
          .no_effect = 0.5};
}

}  // namespace deltalab::habituation
