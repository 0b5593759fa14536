#include "app/run.h"

#include "app/work_files.h"
#include "base/memory.h"
#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/run_page.h"

namespace deltalab {
namespace {

class CsvSink final : public Sink {
 public:
  CsvSink(const PreparedRun& run, WorkFiles& files, const Monitor& monitor)
      : files_(files), monitor_(monitor), verbatim_(run.verbatim()) {
    if (files.state().next_chunk > 0) return;
    for (const Table& header : run.plan().headers())
      store(header.name, csv_header(header, verbatim_));
  }

  Commit accept(std::vector<Table> tables) override {
    std::vector<std::pair<std::string, CsvText>> formatted;
    formatted.reserve(tables.size());
    for (const Table& table : tables)
      formatted.emplace_back(table.name, csv_rows(table, verbatim_));
    return [this, formatted = std::move(formatted)] {
      for (const auto& [name, csv] : formatted) store(name, csv);
    };
  }

  void reached(const RunState& state) override { files_.reached(state); }

 private:
  void store(const std::string& table, const CsvText& csv) {
    files_.append(table + ".csv", csv.bytes);
    if (csv.guarded_example.empty() || told_of_guards_) return;
    monitor_.note(guarded_note(csv.guarded_example));
    told_of_guards_ = true;
  }

  WorkFiles& files_;
  const Monitor& monitor_;
  bool verbatim_;
  bool told_of_guards_ = false;
};

WorkFiles::Openings first_rows(const PreparedRun& run, const Monitor& monitor) {
  WorkFiles::Openings openings;
  for (const Table& header : run.plan().headers())
    openings[header.name + ".csv"] = csv_header(header, run.verbatim()).bytes;
  ChunkResult first = run.plan().simulate(0, monitor);
  run.plan().conform(run.plan().chunk(0).point, first.tables);
  for (const Table& table : first.tables)
    openings[table.name + ".csv"] += csv_rows(table, run.verbatim()).bytes;
  return openings;
}

void write_report_and_record(const PreparedRun& run, const Digest& digest,
                             const std::string& prefix, const OutputFolder& folder) {
  folder.write(prefix + "report.html", render_html(run_page(digest)));
  folder.write(prefix + "run.json", to_json(run.record(folder.folder() / prefix)));
}

// Stops a run as soon as its first rows show that all of them would not fit.
class BoundedSink final : public Sink {
 public:
  explicit BoundedSink(const Plan& plan) : memory(plan), chunks_(plan.chunk_count()) {}

  Commit accept(std::vector<Table> tables) override { return memory.accept(std::move(tables)); }

  void reached(const RunState& state) override {
    double cells = 0;
    for (const Table& table : memory.tables)
      if (table.name == "trials" || table.name == "participants")
        cells += table.rows() * table.columns.size();
    require_memory(
        sizeof(double) * cells * chunks_ / state.next_chunk, {},
        "keeping every row, rather than writing to a folder or setting output.trials to false,");
  }

  MemorySink memory;

 private:
  int64_t chunks_;
};

}  // namespace

Digest run_to_folder(const ExperimentSource& source, const Destination& destination,
                     const Execution& execution, const Monitor& monitor) {
  const PreparedRun run(source, spare_seed_for(destination), monitor);
  return run_to_folder(run, destination, execution, monitor);
}

Digest run_to_folder(const PreparedRun& run, const Destination& destination,
                     const Execution& execution, const Monitor& monitor) {
  run.require_inputs_spared(destination.folder);
  WorkFiles files(destination, run, "", [&] { return first_rows(run, monitor); }, monitor);
  CsvSink sink(run, files, monitor);
  Digest digest = run_plan(run.plan(), files.state(), execution, sink, monitor);
  write_report_and_record(run, digest, "", files.folder());
  files.publish(monitor);
  return digest;
}

RunResult run_in_memory(const PreparedRun& run, const Execution& execution,
                        const Monitor& monitor) {
  return run_in_memory(run.plan(), execution, monitor);
}

RunResult run_in_memory(const Plan& plan, const Execution& execution, const Monitor& monitor) {
  BoundedSink sink(plan);
  Digest digest = run_plan(plan, {.digest = plan.outline()}, execution, sink, monitor);
  return {std::move(digest), std::move(sink.memory.tables)};
}

void write_result(const PreparedRun& run, const RunResult& result, const std::string& prefix,
                  OutputFolder& folder, const Monitor& monitor) {
  run.require_inputs_spared(folder.folder());
  for (Table table : result.tables) {
    table.name = prefix + table.name;
    folder.write_table(table, monitor, run.verbatim());
  }
  write_report_and_record(run, result.digest, prefix, folder);
}

}  // namespace deltalab
