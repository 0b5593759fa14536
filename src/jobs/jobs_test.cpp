// Every job, in memory: this program is not linked to the host.
#include <gmock/gmock.h>

#include "formats/json.h"
#include "jobs/design.h"
#include "jobs/fit.h"
#include "jobs/replicate.h"
#include "jobs/run.h"
#include "jobs/testing.h"

namespace deltalab {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Key;

constexpr const char* kNaming = R"(participants = 60
    vocabulary.synthetic = { groups = 3, features = 3, shared = 1 }
    procedure.cycles = 2
    )";

Job naming_run(const Monitor& monitor) {
  return run_job(experiment_of(std::string(kNaming) + "seed = 1"), monitor);
}

Job small_design(const Monitor& monitor) {
  return design_job(
      experiment_of("participants = 4\nvocabulary.norms = 'builtin:everyday.csv'\ndesign = { sets "
                    "= 2, size = 2, lists = 4 }"),
      monitor);
}

Job threshold_study(const Monitor& monitor) {
  return replicate_job({.studies = {"thomas-threshold"}}, monitor);
}

Job small_fit(const Monitor& monitor) {
  ExperimentSource source = experiment_of(std::string(kNaming) + "seed = 1\nfit.networks = 4");
  std::string people = "participant,trial,word,set,rt\n";
  const Result run = naming_run({}).result();
  const Table& trials = *find_table(run.tables, "trials");
  for (size_t row = 0; trials.require("participant").values[row] <= 4; ++row) {
    for (const char* name : {"participant", "trial", "word", "set"})
      people += trials.require(name).text(row) + ",";
    people += fmt::format("{}\n", 600 + row * 37 % 101);
  }
  source.supplied["people.csv"] = std::make_shared<const std::string>(people);
  return fit_job(source, {.data = "people.csv"}, monitor);
}

class EveryJob : public testing::TestWithParam<Job (*)(const Monitor&)> {};
INSTANTIATE_TEST_SUITE_P(Jobs, EveryJob,
                         testing::Values(naming_run, small_design, threshold_study, small_fit));

TEST_P(EveryJob, TakesStepsAndGivesFilesAndJson) {
  const Monitor monitor;
  Job job = GetParam()(monitor);
  int steps = 0;
  while (job.step()) ++steps;
  EXPECT_GT(steps, 1);

  const Result result = job.result();
  EXPECT_THAT(FilesInMemory(result).files,
              IsSupersetOf({Key(std::string("report.html")), Key(result.tables[0].name + ".csv")}));
  const Settings json = parse_json(result_json(result), "result");
  EXPECT_EQ(json.find("findings")->items.at(0).text, result.findings[0]);
  EXPECT_EQ(json.find("page.title")->text, result.page.title);
  EXPECT_EQ(json.find("tables")->items.at(0).table->column_names(),
            result.tables[0].column_names());
}

TEST_P(EveryJob, CanBeCancelledOrDroppedBetweenSteps) {
  bool cancelled = false;
  const Monitor monitor{.cancelled = [&] { return cancelled; }};
  EXPECT_TRUE(GetParam()(monitor).step());

  Job job = GetParam()(monitor);
  ASSERT_TRUE(job.step());
  cancelled = true;
  EXPECT_FALSE(job.step());
  EXPECT_THROW(job.result(), Interrupted);
}

TEST(Jobs, WithoutAMachineAskForSeedsAndFiles) {
  const auto error_of = [](const std::string& toml) {
    return input_error_of([&] { run_job(experiment_of(toml), {}).result(); });
  };
  EXPECT_THAT(error_of(kNaming), HasSubstr("needs a seed"));
  // The file is there, in the folder that the tests run in.
  EXPECT_THAT(error_of("seed = 1\nvocabulary.norms = 'data/everyday.csv'"),
              HasSubstr("was not supplied"));
}

TEST(Jobs, AReplicationHasAPartForEachExperiment) {
  const Result result = threshold_study({}).result();
  ASSERT_FALSE(result.parts.empty());
  EXPECT_THAT(FilesInMemory(result).files, Contains(Key(result.parts[0].folder + "run.json")));
}

TEST(Jobs, OnlyKeysThatAreDeclaredAsFilesAreMadeRelative) {
  struct Everything final : System {
    std::filesystem::file_type type_of(const Path& /*path*/) const override {
      return std::filesystem::file_type::regular;
    }
  } const system;
  ExperimentSource source = experiment_of(R"(phases.first.sets = "/work/a.csv"
      sweep.together = [{ "vocabulary.norms" = ["/work/b.csv"] }]
      data.columns.file = "/work/c")");
  source.folder = "/work";
  source.system = &system;
  EXPECT_THAT(with_relative_files(source).to_toml(),
              testing::AllOf(HasSubstr("\"a.csv"), HasSubstr("\"b.csv"), HasSubstr("\"/work/c")));
}

}  // namespace
}  // namespace deltalab
