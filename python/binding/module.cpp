// deltalab._core. python/deltalab/_core.pyi describes it, and only that package uses it.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <system_error>

#include "core/memory.h"
#include "core/simd.h"
#include "core/text.h"
#include "core/version.h"
#include "formats/json.h"
#include "formats/sha256.h"
#include "formats/wire.h"
#include "host/init.h"
#include "host/os/process.h"
#include "host/save.h"
#include "host/system.h"
#include "host/threads.h"
#include "host/work_files.h"
#include "jobs/cluster.h"
#include "jobs/design.h"
#include "jobs/fit.h"
#include "jobs/norms.h"
#include "jobs/packed_result.h"
#include "jobs/record.h"
#include "jobs/stepped_network.h"
#include "page/chart_json.h"
#include "tlearn_network.h"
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
  return mapped(words, [&](const std::string& word) -> Mention { return {word}; });
}

void bind_basics(nb::module_& module) {
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*unused*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::system_error& error) {
      const int number = error.code().default_error_condition().value();  // as errno has it
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(number, error.what()).ptr());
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
      .def_static(
          "blank",
          [] { return anchored({.settings = Settings::section(), .system = &this_machine()}); })
      .def_static(
          "load",
          [](const fs::path& file) { return anchored(load_experiment(file, this_machine())); })
      .def_static("unpack",
                  [](const std::string& json, const nb::dict& files) {
                    ExperimentSource source{parse_json(json, "the experiment")};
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

// An experiment that is ready to run.
struct Run {
  // With one, the rows go there as they come, and an unfinished run there is resumed.
  std::optional<Destination> destination;
  std::shared_ptr<const PreparedRun> prepared;

  Result result(const Execution& execution, int threads, const Monitor& monitor) const {
    Result done = destination ? run_to_folder(*prepared, *destination, execution, threads, monitor)
                              : finish(run_job(*prepared, execution, monitor), threads);
    note_input_folder(done.record, done.experiment,
                      fs::absolute(destination ? destination->folder : "."));
    return done;
  }
};

void bind_run(nb::module_& module) {
  nb::class_<Run>(module, "Run")
      .def_static(
          "prepare",
          [](const ExperimentSource& source, const std::optional<Destination>& destination,
             const Watch& watch) {
            return Run{destination, std::make_shared<const PreparedRun>(
                                        source, watch.monitor(),
                                        destination ? spare_seed_for(*destination) : std::nullopt)};
          },
          nb::arg(), nb::arg().none(), nb::arg(), WithoutGil())
      .def("chunk_count", [](const Run& run) { return run.prepared->plan().chunk_count(); })
      // Without the checksums of the inputs, since "pack" sends only the needed word vectors.
      .def("fingerprint",
           [](const Run& run) {
             Settings record = run.prepared->record();
             record.erase_entry("inputs");
             return sha256(to_json(record));
           })
      .def("pack",
           [](const Run& run) {
             nb::dict files;
             for (const auto& [name, contents] : run.prepared->inputs().used())
               files[nb::cast(name)] = bytes_of(*contents);
             return nb::make_tuple(to_json(run.prepared->experiment().settings), files);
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
            return run.result({}, threads, watch.monitor());
          },
          WithoutGil())
      .def("gather", [](const Run& run, const nb::callable& fetch, const Watch& watch) {
        const nb::gil_scoped_release release;
        return run.result({.source =
                               [&](int64_t chunk, const Monitor& monitor) {
                                 return fetched_chunk(fetch, chunk, monitor);
                               }},
                          1, watch.monitor());
      });
}

void bind_jobs(nb::module_& module) {
  module.def(
      "design",
      [](const ExperimentSource& request, int threads, const Watch& watch) {
        return finish(design_job(request, watch.monitor()), threads);
      },
      WithoutGil());
  module.def(
      "cluster",
      [](const ExperimentSource& request, const Watch& watch) {
        return cluster_vectors(request, watch.monitor());
      },
      WithoutGil());
  module.def(
      "fit",
      [](const ExperimentSource& source, const Words& free, const Words& by_group, int threads,
         const Watch& watch) {
        Words understood;
        const FitRequest request{
            .free = free, .free_by_group = by_group, .on_understood = [&](const Words& sentences) {
              understood = sentences;
            }};
        Result result = finish(fit_job(source, request, watch.monitor()), threads);
        result.findings.insert(result.findings.end(), understood.begin(), understood.end());
        return result;
      },
      WithoutGil());
  module.def(
      "replicate",
      [](const Words& studies, nb::handle norms, nb::handle data, const nb::dict& changes,
         const std::optional<Destination>& destination, int threads, const Watch& watch) {
        ReplicationRequest request{.studies = studies,
                                   .norms = settings_from(norms),
                                   .data = settings_from(data),
                                   .system = &this_machine()};
        for (const Settings& change : settings_from(changes).items)
          request.changes.emplace_back(change.key, change);
        const nb::gil_scoped_release release;
        return destination ? replicate_to_folder(request, *destination, threads, watch.monitor())
                           : finish(replicate_job(request, watch.monitor()), threads);
      },
      nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg(),
      nb::arg());
}

// With those of its parts, each under the name that its file would have.
std::vector<std::pair<std::string, const Table*>> tables_of(const Result& result) {
  auto tables = mapped(result.tables, [&](const Table& table) {
    return std::pair(result.folder + table.name, &table);
  });
  for (const Result& part : result.parts)
    for (const auto& table : tables_of(part)) tables.push_back(table);
  return tables;
}

void bind_result(nb::module_& module) {
  nb::class_<Chart>(module, "Chart")
      .def_ro("title", &Chart::title)
      .def_ro("data", &Chart::data)
      .def("json", chart_json)
      .def_static("script", chart_script)
      .def("html",
           [](const Chart& chart) { return render_html({.sections = {{.charts = {chart}}}}); });
  nb::class_<Result>(module, "Result")
      .def_ro("findings", &Result::findings)
      .def_ro("has_rows", &Result::has_rows)
      .def_ro("methods", &Result::methods)
      .def("__getstate__", [](const Result& result) { return bytes_of(pack_result(result)); })
      .def("__setstate__",
           [](Result& result, const nb::bytes& state) {
             new (&result) Result(unpack_result(string_of(state), this_machine()));
           })
      .def("headline", [](const Result& result) { return result.overview.column_names(); })
      .def("experiment",
           [](const Result& result) {
             return result.experiment.settings.given() ? std::optional(result.experiment)
                                                       : std::nullopt;
           })
      .def("json", result_json, WithoutGil())
      .def("record", [](const Result& result) { return to_json(result.record); })
      .def("html", [](const Result& result) { return render_html(result.page); })
      .def("charts",
           [](const Result& result) {
             std::vector<Chart> charts;
             for (const Section& section : result.page.sections)
               charts.insert(charts.end(), section.charts.begin(), section.charts.end());
             return charts;
           })
      .def("table_names",
           [](const Result& result) {
             Words names;
             for (const auto& [name, table] : tables_of(result)) names.push_back(name);
             return names;
           })
      .def("columns",
           [](const Result& result, size_t table) {
             return columns_of(*tables_of(result).at(table).second, nb::find(result));
           })
      .def(
          "save",
          [](const Result& result, const Destination& destination, const Watch& watch) {
            OutputFolder folder(destination);
            save(result, folder, watch.monitor());
          },
          WithoutGil());
}

void bind_vocabulary(nb::module_& module) {
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def_ro("features", &Vocabulary::features)
      .def_prop_ro("words", [](const Vocabulary& vocabulary) {
        return mapped(vocabulary.words, &Word::name);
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
                    outcome.time, outcome.activation});
  }
  return array_of(std::move(cells));
}

// As name_words, for one trial. The word is -1 if there is none.
nb::object name_input(SteppedNetwork& network, const std::vector<double>& input,
                      const std::optional<std::string>& word, const nb::dict& test) {
  const std::optional<int> target =
      word ? std::optional(network.find({&*word, 1})[0]) : std::nullopt;
  const naming::Outcome outcome = network.name_input(input, target, settings_from(test));
  return array_of({static_cast<double>(target.value_or(-1)), static_cast<double>(outcome.response),
                   outcome.time, outcome.activation});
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
      .def("name_input", name_input, nb::arg(), nb::arg().none(), nb::arg())
      .def(
          "pause",
          [](SteppedNetwork& network, nb::handle trials, const nb::dict& test) {
            network.pause(settings_from(trials), settings_from(test));
          },
          nb::arg().none(), nb::arg())
      .def("set_weights", &SteppedNetwork::set_weights)
      .def("clear_residual", &SteppedNetwork::clear_residual)
      .def("weights", [](SteppedNetwork& network) { return array_of(network.weights()); })
      .def("inputs", [](const SteppedNetwork& network) { return array_of(network.inputs()); });
}

}  // namespace
}  // namespace deltalab::python

NB_MODULE(_core, module) {
  using namespace deltalab::python;
  deltalab::memory_allowance = deltalab::os::address_space_limit;
  for (const auto bind : {bind_basics, bind_source, bind_result, bind_run, bind_jobs,
                          bind_vocabulary, bind_network, bind_tlearn_network})
    bind(module);
}
