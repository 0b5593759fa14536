// Python's values as deltalab's, and back. Callers hold the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <vector>

#include "core/settings.h"
#include "core/table.h"

namespace deltalab::python {

namespace nb = nanobind;

// From None, bool, int, float, str, Table, and lists and dicts of them.
Settings settings_from(nb::handle value);

// A column crosses as (name, type, values, levels): "integer", "real" or "text", and the rest as in
// Column. Text is tidied as a file's is.
Table table_from(const std::string& name, const nb::list& columns);
// The arrays are views of `table`, and keep `owner` alive; with no owner they are copies.
nb::list columns_of(const Table& table, nb::handle owner = {});

// A NumPy array that owns `values`.
nb::object array_of(std::vector<double> values);

}  // namespace deltalab::python
