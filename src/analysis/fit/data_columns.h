// Which column of people's data is which, and what their responses mean.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/inputs.h"

namespace deltalab::fit {

// Only participant, word and rt are never null.
struct DataColumns {
  const Column *participant, *session, *trial, *word, *rt, *correct;
  const Column *set, *block, *condition, *cycle, *error;
};

DataColumns find_columns(const Table& data, const Parameters& parameters);

// In milliseconds, for each row. Times that are 0 or less, or out of bounds, are missing.
std::vector<double> read_times(const Table& data, const Column& rt, const Parameters& parameters);

// kOther is a wrong response with a code that the user did not name.
enum class Response : uint8_t { kSemantic, kUnrelated, kOmission, kCorrect, kOther };

// The first values of Response, as in the keys data.error_codes.* and the column error_type.
inline constexpr std::array<const char*, 3> kErrorTypes{"semantic", "unrelated", "omission"};

// For each of kErrorTypes, whether the user named codes for it.
std::array<bool, 3> named_error_types(const Parameters& parameters);

// For each row.
std::vector<Response> read_responses(const Table& data, const DataColumns& columns,
                                     const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::fit
