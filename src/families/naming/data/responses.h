// What people's responses were: right, or some type of error.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "families/naming/data/data_columns.h"

namespace deltalab::naming::fit {

// kOther is a wrong response with a code that the user did not name.
enum class Response : uint8_t { kSemantic, kUnrelated, kOmission, kCorrect, kOther };

// The first values of Response, as in the keys data.error_codes.* and the column error_type.
inline constexpr std::array<const char*, 3> kErrorTypes{"semantic", "unrelated", "omission"};

// For each of kErrorTypes, whether the user named codes for it.
std::array<bool, 3> named_error_types(const Parameters& parameters);

// For each row.
std::vector<Response> read_responses(const DataTable& data, const DataColumns& columns,
                                     const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::naming::fit
