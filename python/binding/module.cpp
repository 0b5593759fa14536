// deltalab._core. python/deltalab/_core.pyi describes it, and only that package uses it.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <system_error>

#include "app/init.h"
#include "app/norms.h"
#include "app/stepped_network.h"
#include "base/simd.h"
#include "base/version.h"
#include "formats/files.h"
#include "formats/json.h"
#include "formats/wire.h"
#include "products.h"
#include "values.h"
#include "watch.h"

namespace deltalab::python {
namespace {

namespace fs = std::filesystem;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using Words = std::vector<std::string>;

// Python gives whatever folder it is in later, and a result must still find its inputs.
ExperimentSource anchored(ExperimentSource source) {
  source.folder = fs::absolute(source.folder.empty() ? "." : source.folder);
  return source;
}

std::string string_of(nb::handle bytes) {
  const auto checked = nb::cast<nb::bytes>(bytes);
  return {checked.c_str(), checked.size()};
}

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

std::vector<Mention> mentions_of(const Words& words) {
  std::vector<Mention> mentions;
  mentions.reserve(words.size());
  for (const std::string& word : words) mentions.push_back({word});
  return mentions;
}

void bind_basics(nb::module_& module) {
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*unused*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
    }
  });
  module.def("version", [] { return std::string(program_version()); });
  module.def("arithmetic_class", arithmetic_class);
  module.def("write_template", write_template);

  nb::class_<Watch>(module, "Watch")
      .def(nb::init())
      .def("cancel", &Watch::cancel)
      .def("progress", &Watch::progress)
      .def("take_warnings", &Watch::take_warnings);
  nb::class_<Table>(module, "Table")
      .def(nb::new_(&table_from))
      .def("columns", [](const Table& table) { return columns_of(table); });
  nb::class_<Destination>(module, "Destination")
      .def(nb::new_(
          [](const fs::path& folder, bool replace) { return Destination{folder, replace}; }));
}

void bind_source(nb::module_& module) {
  nb::class_<ExperimentSource>(module, "Source")
      .def_static("blank", [] { return anchored({Settings::section()}); })
      .def_static("load", [](const fs::path& file) { return anchored(load_experiment(file)); })
      .def_static("unpack",
                  [](const std::string& json, const nb::dict& files) {
                    // No file can lie under this folder, so the disk has no say.
                    ExperimentSource source{parse_json(json, "the experiment"), "/dev/null"};
                    for (const auto [name, contents] : files)
                      source.supplied[nb::cast<std::string>(name)] =
                          std::make_shared<const std::string>(string_of(contents));
                    return source;
                  })
      .def("changed", [](ExperimentSource source, const nb::dict& changes) {
        override_settings(source, settings_from(changes));
        return source;
      });
}

// `fetch(chunk)` waits a moment for the chunk's bytes, and returns None if they have not come.
ChunkResult fetched_chunk(const nb::callable& fetch, int64_t chunk, const Monitor& monitor) {
  std::string bytes;
  while (bytes.empty()) {
    monitor.throw_if_cancelled();
    const nb::gil_scoped_acquire gil;
    if (const nb::object answer = fetch(chunk); !answer.is_none()) bytes = string_of(answer);
  }
  return decode_chunk(bytes, fmt::format("chunk {} from the cluster", chunk + 1));
}

void bind_run(nb::module_& module) {
  nb::class_<Run>(module, "Run")
      .def_static(
          "prepare",
          [](const ExperimentSource& source, std::optional<Destination> destination,
             const Watch& watch) { return Run(source, std::move(destination), watch.monitor()); },
          nb::arg(), nb::arg().none(), nb::arg(), WithoutGil())
      .def("chunk_count", [](const Run& run) { return run.prepared->plan().chunk_count(); })
      // Without the checksums of the inputs, since "pack" sends only the needed word vectors.
      .def("fingerprint",
           [](const Run& run) {
             Settings record = run.prepared->record(".");
             for (const char* key : {"inputs", "input_folder"}) record.erase_entry(key);
             return sha256(to_json(record));
           })
      .def("pack",
           [](const Run& run) {
             nb::dict files;
             for (const auto& [name, contents] : run.prepared->inputs().used())
               files[nb::cast(name)] = bytes_of(*contents);
             return nb::make_tuple(to_json(run.prepared->settings()), files);
           })
      .def("simulate",
           [](const Run& run, int64_t chunk, const Watch& watch) {
             std::string bytes;
             {
               const nb::gil_scoped_release release;
               bytes = encode_chunk(run.prepared->plan().simulate(chunk, watch.monitor()));
             }
             return bytes_of(bytes);
           })
      .def(
          "here",
          [](const Run& run, int threads, const Watch& watch) {
            return run_product(run, {threads}, watch.monitor());
          },
          WithoutGil())
      .def("gather", [](const Run& run, const nb::callable& fetch, const Watch& watch) {
        const nb::gil_scoped_release release;
        return run_product(run,
                           {.source =
                                [&](int64_t chunk, const Monitor& monitor) {
                                  return fetched_chunk(fetch, chunk, monitor);
                                }},
                           watch.monitor());
      });
}

void bind_jobs(nb::module_& module) {
  module.def(
      "design",
      [](const ExperimentSource& request, int threads, const Watch& watch) {
        return design_product(request, threads, watch.monitor());
      },
      WithoutGil());
  module.def(
      "fit",
      [](const ExperimentSource& source, const Words& free, int threads, const Watch& watch) {
        return fit_product(source, {.free = free, .threads = threads}, watch.monitor());
      },
      WithoutGil());
  module.def(
      "replicate",
      [](const Words& studies, nb::handle norms, const nb::dict& changes,
         const std::optional<Destination>& destination, int threads, const Watch& watch) {
        ReplicationRequest request{
            .studies = studies, .norms = settings_from(norms), .threads = threads};
        for (const Settings& change : settings_from(changes).items)
          request.changes.emplace_back(change.key, change);
        const nb::gil_scoped_release release;
        return replication_product(request, destination, watch.monitor());
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

void bind_product(nb::module_& module) {
  nb::class_<Chart>(module, "Chart")
      .def_ro("title", &Chart::title)
      .def_ro("data", &Chart::data)
      .def("html",
           [](const Chart& chart) { return render_html({.sections = {{.charts = {chart}}}}); });
  nb::class_<Product>(module, "Product")
      .def_ro("findings", &Product::findings)
      .def_ro("rows_are_on_disk", &Product::rows_are_on_disk)
      .def_prop_ro("can_be_saved", [](const Product& product) { return product.save != nullptr; })
      .def_ro("headline", &Product::headline)
      .def("experiment", [](const Product& product) { return product.experiment; })
      .def("record", [](const Product& product) { return to_json(product.record); })
      .def("html", [](const Product& product) { return render_html(product.page); })
      .def("charts",
           [](const Product& product) {
             std::vector<Chart> charts;
             for (const Section& section : product.page.sections)
               charts.insert(charts.end(), section.charts.begin(), section.charts.end());
             return charts;
           })
      .def("table_names",
           [](const Product& product) {
             Words names;
             for (const auto& table : product.tables) names.push_back(table->name);
             return names;
           })
      .def("columns",
           [](const Product& product, size_t table) {
             return columns_of(*product.tables.at(table), nb::find(product));
           })
      .def(
          "save",
          [](const Product& product, const Destination& destination, const Watch& watch) {
            product.save(destination, watch.monitor());
          },
          WithoutGil());
}

void bind_vocabulary(nb::module_& module) {
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def_ro("features", &Vocabulary::features)
      .def_prop_ro("words", [](const Vocabulary& vocabulary) {
        Words names;
        for (const Word& word : vocabulary.words) names.push_back(word.name);
        return names;
      });

  nb::class_<Norms>(module, "Norms")
      .def_static(
          "open",
          [](const ExperimentSource& source, const Watch& watch) {
            return Norms(source, {}, watch.monitor());
          },
          WithoutGil())
      .def_prop_ro("features", &Norms::features)
      .def("word_count", &Norms::word_count)
      .def("words",
           [](const Norms& norms) {
             nb::list names;
             norms.for_each_word(
                 [&](std::string_view word) { names.append(nb::str(word.data(), word.size())); });
             return names;
           })
      .def(
          "summary",
          [](const Norms& norms, const Watch& watch) {
            return norms.census(watch.monitor()).summary;
          },
          WithoutGil())
      .def(
          "near",
          [](const Norms& norms, const std::string& word, size_t count, const Watch& watch) {
            return norms.nearest_words({word}, count, watch.monitor());
          },
          WithoutGil())
      .def(
          "distance",
          [](const Norms& norms, const Words& first, const Words& second, const Watch& watch) {
            return norms.distance_between(mentions_of(first), mentions_of(second), watch.monitor());
          },
          WithoutGil());
}

// Four numbers a trial: the word, the response, the boosts and the activation.
nb::object name_words(SteppedNetwork& network, const Words& words, const nb::dict& test,
                      const Watch& watch) {
  const Settings changes = settings_from(test);
  std::vector<double> cells;
  {
    const nb::gil_scoped_release release;
    const std::vector<int> targets = network.find(words);
    auto target = targets.begin();
    for (const naming::Outcome& outcome : network.name(targets, changes, watch.monitor()))
      cells.insert(cells.end(),
                   {static_cast<double>(*target++), static_cast<double>(outcome.response),
                    outcome.boosts, outcome.activation});
  }
  return array_of(std::move(cells));
}

void bind_network(nb::module_& module) {
  nb::class_<SteppedNetwork>(module, "Network")
      .def_static(
          "make",
          [](const ExperimentSource& source, int64_t participant, const Watch& watch) {
            return SteppedNetwork(source, participant, watch.monitor());
          },
          WithoutGil())
      .def("copy", [](const SteppedNetwork& network) { return network; })
      .def_prop_ro("vocabulary", &SteppedNetwork::vocabulary)
      .def_prop_ro("seed", &SteppedNetwork::seed)
      .def(
          "train",
          [](SteppedNetwork& network, nb::handle epochs, const Watch& watch) {
            const Settings count = settings_from(epochs);
            const nb::gil_scoped_release release;
            return network.train(count, watch.monitor());
          },
          nb::arg().none(), nb::arg())
      .def("name", name_words)
      .def("clear_residual", &SteppedNetwork::clear_residual)
      .def("weights", [](SteppedNetwork& network) { return array_of(network.weights()); })
      .def("inputs", [](const SteppedNetwork& network) { return array_of(network.inputs()); });
}

}  // namespace
}  // namespace deltalab::python

NB_MODULE(_core, module) {
  using namespace deltalab::python;
  for (const auto bind :
       {bind_basics, bind_source, bind_product, bind_run, bind_jobs, bind_vocabulary, bind_network})
    bind(module);
}
