#include "products.h"

#include "app/design.h"
#include "app/record.h"
#include "app/work_files.h"
#include "report/fit_page.h"
#include "report/replication_page.h"
#include "report/run_page.h"

namespace deltalab::python {
namespace {

// Shares the tables with `owner`, of which they are a part.
void add_tables(Product& product, const std::shared_ptr<const void>& owner,
                std::span<const Table> tables) {
  for (const Table& table : tables) product.tables.emplace_back(owner, &table);
}

Product digest_product(const Digest& digest, const Monitor& monitor) {
  for (const std::string& warning : digest.warnings) monitor.warn(warning);
  Product product{.page = run_page(digest), .findings = digest.findings, .headline = digest.swept};
  if (!digest.swept.empty())
    product.headline.insert(product.headline.end(), digest.headline.begin(), digest.headline.end());
  return product;
}

}  // namespace

Run::Run(ExperimentSource given, std::optional<Destination> where, const Monitor& monitor)
    : source(std::move(given)),
      destination(std::move(where)),
      prepared(std::make_shared<const PreparedRun>(
          source, destination ? spare_seed_for(*destination) : draw_seed(), monitor)) {}

Product run_product(const Run& run, const Execution& execution, const Monitor& monitor) {
  const std::shared_ptr<const PreparedRun> prepared = run.prepared;
  Product product;
  if (run.destination) {
    product =
        digest_product(run_to_folder(*prepared, *run.destination, execution, monitor), monitor);
    add_tables(product, prepared, prepared->plan().headers());
    product.rows_are_on_disk = true;
  } else {
    const auto result =
        std::make_shared<const RunResult>(run_in_memory(*prepared, execution, monitor));
    product = digest_product(result->digest, monitor);
    add_tables(product, result, result->tables);
    product.save = [prepared, result](const Destination& destination, const Monitor& saving) {
      OutputFolder folder(destination);
      write_result(*prepared, *result, "", folder, saving);
      folder.publish(saving);
    };
  }
  product.record =
      prepared->record(std::filesystem::absolute(run.destination ? run.destination->folder : "."));
  product.experiment = {prepared->settings(), run.source.folder, run.source.supplied};
  return product;
}

Product design_product(const ExperimentSource& request, int threads, const Monitor& monitor) {
  const auto design = std::make_shared<const Design>(make_design(request, threads, monitor));
  Product product{.page = design_report(*design),
                  .findings = design->findings,
                  .record = design->record,
                  .experiment = design->experiment};
  const auto tables = std::make_shared<const std::vector<Table>>(design_tables(*design));
  add_tables(product, tables, *tables);
  product.save = [design](const Destination& destination, const Monitor& saving) {
    OutputFolder folder(destination);
    write_design(*design, folder, saving);
  };
  return product;
}

Product fit_product(const ExperimentSource& source, const FitRequest& request,
                    const Monitor& monitor) {
  const auto fit = std::make_shared<const FitResult>(fit_in_memory(source, request, monitor));
  for (const std::string& warning : fit->digest.warnings) monitor.warn(warning);
  Product product{.page = fit_page(fit->digest, fit->understood),
                  .findings = fit->digest.findings,
                  .record = fit->record};
  product.findings.insert(product.findings.end(), fit->understood.begin(), fit->understood.end());
  add_tables(product, fit, fit->digest.tables);
  product.save = [fit, inputs = source.folder](const Destination& destination,
                                               const Monitor& saving) {
    OutputFolder folder(destination);
    write_fit(*fit, inputs, folder, saving);
  };
  return product;
}

Product replication_product(const ReplicationRequest& request,
                            const std::optional<Destination>& destination, const Monitor& monitor) {
  const auto done = std::make_shared<const Replication>(replicate(request, destination, monitor));
  Product product{
      .page = done->report, .findings = {verdict_counts(done->claims)}, .record = record_heading()};
  add_tables(product, done, {&done->claims, 1});
  add_tables(product, done, done->tables);
  return product;
}

}  // namespace deltalab::python
