#include "families/tlearn/family.h"

#include <numeric>

#include "backprop/hidden_space.h"
#include "core/simd.h"
#include "families/tlearn/testing.h"

namespace deltalab::tlearn {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::Pointwise;

std::string network_of(int hidden, const std::string& more) {
  return fmt::format(
      "NODES: nodes={0} inputs=2 outputs=1 output node is {0} CONNECTIONS: "
      "1-{0} from 0 1-{1} from i1-i2 {0} from 1-{1} {2}",
      hidden + 1, hidden, more);
}

InputsInMemory projects() {
  InputsInMemory inputs;
  inputs.files = {{"xor.cf", network_of(2, "")},
                  {"loop.cf", network_of(2, "1-2 from 3")},
                  {"marked.cf", network_of(2, "1-2 from 1-2 = recurrent")},
                  {"wide.cf", network_of(150, "weight_limit = 0.2")},
                  {"linear.cf", network_of(2, "linear = 1-3")},
                  {"new.data", "distributed 2 .5 .5 1 1"},
                  {"two.data", "localist 2 2 1"},
                  {"other.teach", "distributed 4 1 1 1 0"},
                  {"other.reset", "1 1"},
                  {"bits.symbols", "f 0\nt 1"},
                  {"kinds.csv", "group,input,target\na,0 0,0\nb,0 1,1\nb,1 0,1"},
                  {"start.wts",
                   "NETWORK CONFIGURED BY TLEARN # weights after 0 sweeps # WEIGHTS "
                   "# TO NODE 1 -5 9 9 0 0 0 # TO NODE 2 -14 9 9 0 0 0 "
                   "# TO NODE 3 -4 0 0 9 -9 0"}};
  for (const std::string root : {"xor", "loop", "marked", "wide", "linear"}) {
    inputs.files[root + ".data"] = "distributed 4 0 0 0 1 1 0 1 1";
    inputs.files[root + ".teach"] = "distributed 4 0 1 1 0";
    inputs.files[root + ".reset"] = "1 2";
  }
  return inputs;
}

const Settings kBase = settings_of({{"participants", 20},
                                    {"seed", 1},
                                    {"model.kind", "tlearn"},
                                    {"model.project", "xor"},
                                    {"training.sweeps", 200}});

Results run(const Changes& changes, int64_t chunk = 1000) {
  return {family(), changed(kBase, changes), projects(), chunk};
}

TEST(TlearnFamily, EveryKeyChangesTheResults) {
  std::vector<Changes> probes{
      {{"model.project", "loop"}},
      {{"model.weights", "start.wts"}},
      {{"model.project", "loop"}, {"model.algorithm", "rtrl"}},
      {{"model.project", "marked"}, {"model.algorithm", "bptt"}, {"model.copies", 2}},
      {{"model.project", "loop"}, {"model.teacher_forcing", true}},
      {{"model.symbols", "bits.symbols"}},
      {{"model.node_names", Settings::list({"i1 left"})}},
      {{"training.data", "kinds.csv"}},
      {{"training.teach", "other.teach"}},
      {{"training.only", settings_of({{"pattern", "1-3"}})}},
      {{"model.project", "loop"}, {"training.reset_every", 2}},
      {{"training.test_every", 50}},
      {{"test.only", settings_of({{"pattern", 2}})}},
      {{"test.data", "kinds.csv"}, {"test.by", "group"}},
      {{"phases", settings_of({{"a.sweeps", 10}, {"b.sweeps", 20}})}},
      {{"training.sweeps", 100}},
      {{"training.order", "shuffled"}},
      {{"model.project", "loop"}, {"training.reset", true}},
      {{"training.log_every", 50}},
      {{"training.stop_below", 0.9}},
      {{"test.data", "new.data"}},
      {{"test.teach", "other.teach"}},
      {{"model.project", "loop"}, {"test.reset", "other.reset"}},
      {{"test.labels", Settings::list({"a", "b", "b", "c"})}},
      {{"test.data", "two.data"},
       {"test.labels", Settings::list({"a", "b"})},
       {"test.label_order", "units"}},
      {{"test.tolerance", 0.9}},
      {{"lesion.nodes", 1}},
      {{"lesion.connections", "3 from 0"}},
      {{"lesion.nodes", "1-2"}, {"lesion.share", 0.5}},
      {{"output.weights", true}},
      {{"output.activations", true}}};
  for (const Changes& probe : learning_probes()) probes.push_back(probe);
  // tests/test_tlearn_symbols.py and tests/test_tlearn_phases.py have the rest, which need real
  // files.
  expect_every_key_to_matter(
      family(), kBase, projects(), probes,
      {"model.kind", "model.weights_rows", "training.encoding", "training.delimiter",
       "training.decimal", "training.sheet", "training.header_line"});
}

// Published simulations must rerun. The last digit of a float shows in these sums.
TEST(TlearnFamily, SeededResultsStayAsTheyAre) {
  const std::vector<std::pair<Changes, double>> pinned{
      {{{"training.order", "random"}}, -2.183573132381},
      {{{"training.order", "shuffled"}, {"model.generator", "deltalab"}}, 0.075601343415},
      {{{"model.project", "wide"}}, -44.042777843366},
      {{{"model.project", "wide"}, {"model.update_every", 4}}, -14.649924779034},
      {{{"model.project", "loop"}, {"model.algorithm", "rtrl"}}, -7.165847589757},
      {{{"model.project", "marked"}, {"model.algorithm", "bptt"}}, -31.906416195910},
      {{{"lesion.connections", "1-3 from 0-2"}, {"lesion.share", 0.5}}, 0.644154505804},
  };
  const Settings base = changed(kBase, {{"model.momentum", 0.5}, {"output.weights", true}});
  on_every_target([&] {
    for (const auto& [changes, expected] : pinned) {
      const Results results(family(), changed(base, changes), projects());
      const std::vector<double>& weights = results.column("weights", "weight");
      EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0), expected,
                  arithmetic_class() == "fused" ? 1e-11 : 1e-4);
    }
  });
}

TEST(TlearnFamily, AParticipantDoesNotDependOnItsChunk) {
  const Changes changes{{"training.order", "random"},
                        {"training.stop_below", 0.48},
                        {"lesion.nodes", "1-2"},
                        {"lesion.share", 0.5},
                        {"output.weights", true}};
  const Results whole = run(changes);
  EXPECT_GT(whole.summary("sweeps_sd"), 0);
  for (const char* table : {"trials", "participants", "weights"})
    EXPECT_EQ(whole.text(table), run(changes, 3).text(table));
}

// Stopping early and unlike lesions both split a cohort, in ways that its members must not feel.
TEST(TlearnFamily, NorDoesItInLaterPhases) {
  const Changes changes{{"training.order", "random"},
                        {"training.test_every", 70},
                        {"output.weights", true},
                        {"phases", settings_of({{"a.stop_below", 0.48},
                                                {"a.lesion.nodes", "1-2"},
                                                {"a.lesion.share", 0.5},
                                                {"b.sweeps", 100}})}};
  const Results whole = run(changes);
  EXPECT_GT(whole.column("phases", "sweeps_sd")[0], 0);
  for (const char* table : {"trials", "participants", "weights", "tests", "lesions"})
    EXPECT_EQ(whole.text(table), run(changes, 1).text(table));
}

TEST(TlearnFamily, StoppingEarlyKeepsTheWeightsOfThatSweep) {
  const Changes fast{{"model.learning_rate", 1},
                     {"model.momentum", 0.8},
                     {"output.weights", true},
                     {"training.log_every", 40}};
  const Results stopped(
      family(),
      changed(changed(kBase, fast), {{"training.sweeps", 9000}, {"training.stop_below", 0.2}}),
      projects());
  const double sweeps = stopped.column("participants", "sweeps")[1];
  ASSERT_LT(sweeps, 9000);
  const Results exact(family(), changed(changed(kBase, fast), {{"training.sweeps", sweeps}}),
                      projects());
  for (size_t row = 9; row < 18; ++row)
    EXPECT_EQ(stopped.column("weights", "weight")[row], exact.column("weights", "weight")[row]);
}

TEST(TlearnFamily, LesioningTheAndNodeTurnsXorIntoOr) {
  Changes changes{{"model.weights", "start.wts"}, {"training.sweeps", 0}, {"output.weights", true}};
  EXPECT_EQ(run(changes).summary("solved"), 1);
  changes.emplace_back("lesion.nodes", 2);
  const Results lesioned = run(changes);
  EXPECT_EQ(lesioned.summary("accuracy"), 0.75);
  EXPECT_THAT(lesioned.column("example_weights", "weight"),
              ElementsAre(-5, 9, 9, 0, 0, 0, -4, 9, 0));
  EXPECT_THAT(lesioned.column("outputs", "activation"), Pointwise(DoubleNear(0.03), {0, 1, 1, 1}));
}

TEST(TlearnFamily, ATestWithoutTargetsHasOutputsButNoScore) {
  const Results results = run({{"test.data", "new.data"}});
  EXPECT_THAT(results.column("trials", "error"), Each(IsNan()));
  EXPECT_EQ(results.table("outputs").require("item").text(0), "0.5 0.5");
  EXPECT_NEAR(results.column("outputs", "activation")[0], 0.5, 0.1);
}

TEST(TlearnFamily, ANetworkThatDivergesLeavesTheOthersAsTheyAre) {
  const Changes changes{{"model.project", "linear"}, {"model.learning_rate", 0.6}};
  const Results together = run(changes);
  const double diverged = together.column("divergence", "diverged")[0];
  EXPECT_GT(diverged, 0);
  EXPECT_LT(diverged, 20);
  EXPECT_EQ(together.summary("participants"), 20 - diverged);
  EXPECT_EQ(together.table("participants").rows_with("error").rows(), 20 - diverged);
  EXPECT_EQ(together.text("participants"), run(changes, 1).text("participants"));
}

TEST(TlearnFamily, MistakesAreNamed) {
  const std::vector<std::pair<Changes, std::string>> cases{
      {{{"model.algorithm", "bptt"}}, "needs links marked '= recurrent'"},
      {{{"model.algorithm", "rtrl"}, {"model.rule", "cross-entropy"}}, "cannot use cross-entropy"},
      {{{"lesion.nodes", "2-4"}}, "test.toml:99: there is no node 4"},
      {{{"lesion.connections", "1 from 3"}}, "has no connection \"1 from 3\""},
      {{{"lesion.share", 0.5}}, "needs lesion.nodes or lesion.connections"},
      {{{"test.labels", Settings::list({"a"})}}, "has 1 name, but the test has 4 patterns"},
      {{{"output.example", 21}}, "participants is only 20"},
      {{{"training.sweeps", 1e9}, {"training.log_every", 1}}, "more than 100,000 points"}};
  for (const auto& each : cases)
    EXPECT_THAT(input_error_of([&] { run(each.first); }), HasSubstr(each.second));
}

TEST(HiddenSpace, ComponentsOfARectangleAreItsSides) {
  const Table table = backprop::principal_components(
      "", {{"a", "b", "c", "d"}, {{0, 0, 7}, {3, 4, 7}, {0, 0, 9}, {3, 4, 9}}});
  EXPECT_THAT(table.require("pc1").values, Pointwise(DoubleNear(1e-9), {2.5, -2.5, 2.5, -2.5}));
  EXPECT_THAT(table.require("pc2").values, Pointwise(DoubleNear(1e-9), {1, 1, -1, -1}));
  EXPECT_THAT(table.require("pc3").values, Each(0));
  EXPECT_NEAR(table.require("pc1_share").values[0], 25.0 / 29, 1e-9);
}

TEST(HiddenSpace, ClustersJoinAtTheirMeanDistance) {
  const Table tree = backprop::cluster_tree("", {{"a", "b", "c", "d"}, {{0}, {20}, {1}, {5}}});
  EXPECT_THAT(tree.require("distance").values, ElementsAre(0, 0, 0, 0, 1, 4.5, 18));
  EXPECT_THAT(tree.require("parent").values, ElementsAre(5, 7, 5, 6, 6, 7, IsNan()));
  EXPECT_THAT(tree.require("position").values, ElementsAre(3, 1, 4, 2, 3.5, 2.75, 1.875));
}

}  // namespace
}  // namespace deltalab::tlearn
