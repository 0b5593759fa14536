// The sections of a tlearn project's report.
#pragma once

#include "page/page.h"
#include "page/sweep_charts.h"

namespace deltalab::tlearn {

Section learning_section(const RunSummary& run, const ShownPoints& points);
Section test_section(const RunSummary& run, const ShownPoints& points);
Section network_section(const ShownPoints& first);
Section example_section(const RunSummary& run, const ShownPoints& first);

// The rows of the last phase; all of them if there are no phases.
Table last_phase_of(const ShownPoints& points, std::string_view name);

// "error", or where that suits the task, "accuracy".
std::string main_measure(const RunSummary& run);
std::string measure_title(const std::string& measure);

// Whether the column "example" has values, and they are not just those of `mean`, as they are when
// there is one network.
bool example_differs(const Table& table, const char* mean);

// With the column "unit": each row's node, and its name if it has one.
Table with_unit_names(Table table);

// A small network, node by node. `units` and `weights` are the example's tables.
bool is_small_network(const Table& units, const Table& weights);
bool fits_in_panels(const Table& units);
Chart weights_picture(const Table& units, const Table& weights);
Chart activations_picture(const Table& units, const Table& weights);

}  // namespace deltalab::tlearn
