#include "tlearn_network.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "host/files.h"
#include "jobs/stepped_tlearn.h"
#include "values.h"
#include "watch.h"

namespace deltalab::python {
namespace {

// Converts the keys, and then lets other threads run.
template <class Work>
Table with_keys(const nb::dict& keys, const Work& work) {
  const Settings changes = settings_from(keys);
  const nb::gil_scoped_release release;
  return work(changes);
}

}  // namespace

void bind_tlearn_network(nb::module_& module) {
  using ReleasesGil = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<SteppedTlearn>(module, "TlearnNetwork")
      .def_static(
          "make",
          [](const ExperimentSource& source, int64_t participant, const Watch& watch) {
            return SteppedTlearn(source, participant, watch.monitor());
          },
          ReleasesGil())
      .def("copy", [](const SteppedTlearn& network) { return network; })
      .def_prop_ro("seed", &SteppedTlearn::seed)
      .def_prop_ro("sweeps", &SteppedTlearn::sweeps)
      .def_prop_ro("phases", &SteppedTlearn::phases)
      .def(
          "enter_phase",
          [](SteppedTlearn& network, const std::string& name, const Watch& watch) {
            network.enter_phase(name, watch.monitor());
          },
          ReleasesGil())
      .def("units", &SteppedTlearn::units)
      .def("wiring", &SteppedTlearn::wiring)
      .def("connections", &SteppedTlearn::connections)
      .def("set_weights", [](SteppedTlearn& network,
                             const std::vector<double>& weights) { network.set_weights(weights); })
      .def("save_weights",
           [](const SteppedTlearn& network, const std::filesystem::path& file) {
             write_file(file, network.weight_file());
           })
      .def(
          "train",
          [](SteppedTlearn& network, std::optional<int64_t> sweeps, const nb::dict& keys,
             const Watch& watch) {
            return with_keys(keys, [&](const Settings& own) {
              return network.train(sweeps, own, watch.monitor());
            });
          },
          nb::arg().none(), nb::arg(), nb::arg())
      .def("lesion",
           [](SteppedTlearn& network, const nb::dict& keys, const Watch& watch) {
             return with_keys(
                 keys, [&](const Settings& own) { return network.lesion(own, watch.monitor()); });
           })
      .def("test",
           [](SteppedTlearn& network, const std::string& table, const nb::dict& keys,
              const Watch& watch) {
             return with_keys(keys, [&](const Settings& own) {
               return network.test(table, own, watch.monitor());
             });
           })
      .def(
          "present",
          [](SteppedTlearn& network, const std::string& input,
             const std::optional<std::string>& target) {
            SteppedTlearn::Presentation sweep = network.present(input, target);
            return nb::make_tuple(array_of(std::move(sweep.activations)), sweep.response,
                                  sweep.error);
          },
          nb::arg(), nb::arg().none())
      .def("reset", &SteppedTlearn::reset);
}

}  // namespace deltalab::python
