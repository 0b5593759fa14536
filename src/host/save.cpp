#include "host/save.h"

#include "formats/csv_writer.h"
#include "host/threads.h"
#include "host/work_files.h"

namespace deltalab {
namespace {

class CsvSink final : public Sink {
 public:
  CsvSink(const PreparedRun& run, WorkFiles& files, const Monitor& monitor)
      : files_(files), monitor_(monitor), verbatim_(run.verbatim()) {
    for (const Table& header : run.plan().headers())
      if (!files.has(header.name + ".csv")) store(header.name, csv_header(header, verbatim_));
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

}  // namespace

void save(const Result& result, OutputFolder& folder, const Monitor& monitor) {
  write_files(result, folder, monitor);
  folder.publish(monitor);
}

Result run_to_folder(const PreparedRun& run, const Destination& destination,
                     const Execution& execution, int threads, const Monitor& monitor) {
  WorkFiles files(destination, run, "", [&] { return first_rows(run, monitor); }, monitor);
  CsvSink sink(run, files, monitor);
  Result result =
      run.result({finish(run_plan(run.plan(), files.state(), execution, sink, monitor), threads),
                  run.plan().headers()},
                 monitor);
  result.has_rows = false;
  write_files(result, files.folder(), monitor);
  files.publish(monitor);
  return result;
}

Result replicate_to_folder(ReplicationRequest request, const Destination& destination, int threads,
                           const Monitor& monitor) {
  std::unique_ptr<OutputFolder> folder;
  request.on_checked = [&] { folder = std::make_unique<OutputFolder>(destination); };
  request.on_part = [&](const Result& part) { write_files(part, *folder, monitor); };
  Result result = finish(replicate_job(request, monitor), threads);
  save(result, *folder, monitor);
  return result;
}

}  // namespace deltalab
