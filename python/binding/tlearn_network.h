#pragma once

#include <nanobind/nanobind.h>

namespace deltalab::python {

// The class TlearnNetwork. Source, Table and Watch must be bound already.
void bind_tlearn_network(nanobind::module_& module);

}  // namespace deltalab::python
