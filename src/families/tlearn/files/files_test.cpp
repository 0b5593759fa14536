#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "core/testing.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {
namespace {

using backprop::Connection;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

const std::string kHead =
    "NODES:\nnodes = 3\ninputs = 2\noutputs = 1\noutput node is 3\nCONNECTIONS:\n";
const std::string kXor =
    kHead + "groups = 0\n1-3 from 0\n1-2 from i1-i2\n3 from 1,2\nSPECIAL:\nselected = 1-2\n";

Configuration parse(const std::string& text) {
  std::vector<std::string> notes;
  return parse_configuration({"a.cf", text}, notes);
}

std::string describe(const backprop::Graph& graph) {
  std::string text;
  for (const Connection& link : graph.connections) {
    text += fmt::format("{}<{}{}{}", link.to + 1, slot_name(graph, link.from),
                        link.fixed ? "f" : "", link.recurrent ? "r" : "");
    if (link.group != 0) text += fmt::format("g{}", link.group);
    text += link.limited ? fmt::format("[{},{}] ", link.least, link.most) : " ";
  }
  return text;
}

Material material(const std::string& data, const std::string& teach, bool in_sequence = true,
                  const std::string& reset = "0") {
  std::vector<std::string> notes;
  Material read = parse_data({"a.data", data}, backprop::layered_graph({3, 2}));
  parse_teach({"a.teach", teach}, "a.data", in_sequence, read, notes);
  parse_reset({"a.reset", reset}, read);
  return read;
}

TEST(Configuration, ReadsWhatStudentsType) {
  const std::string wiring = "1<bias 1<i1 1<i2 2<bias 2<i1 2<i2 3<bias 3<1 3<2 ";
  EXPECT_EQ(describe(parse(kXor).graph), wiring);
  const Configuration loose = parse(
      "\xef\xbb\xbfnodes:\rOutputs=1 inputs =2 Nodes=\xc2\xa0"
      "3 # all three\r\nOutput nodes are 3\n"
      "connections:1-3 from 0\n1 , 2 FROM I1-2\n3 from 2, 1\nweight_limit=.5\n\x1a");
  EXPECT_EQ(describe(loose.graph), wiring);
  EXPECT_EQ(loose.weight_limit, 0.5);
  EXPECT_THAT(loose.selected, ElementsAre(0, 1, 2));
}

TEST(Configuration, JoinsTheTraitsOfRepeatedLinks) {
  EXPECT_EQ(describe(parse(kHead + "groups = 2\n1 from i1-i2 = group 2\n1 from i1 = -1 & 2\n"
                                   "group 2 = fixed\n2 from i1 = group 2\n3 from 1 = recurrent")
                         .graph),
            "1<i1fg2[-1,2] 1<i2fg2 2<i1g2 3<1r ");
  EXPECT_EQ(describe(parse(kHead + "3 from 0-1").graph), "3<bias 3<1 ");
}

TEST(Configuration, KeepsTheQuirksOfOneToOneAndSaysSo) {
  std::vector<std::string> notes;
  const auto wiring = [&](const std::string& links) {
    return describe(parse_configuration({"a.cf", kHead + links}, notes).graph);
  };
  EXPECT_EQ(wiring("2-3 from 1-2 = 1. & 1. fixed one-to-one"), "2<1f[1,1] 3<2f[1,1] ");
  EXPECT_TRUE(notes.empty());
  EXPECT_EQ(wiring("2-3 from i2 = fixed one-to-one"), "2<i2f 3<1f ");
  EXPECT_EQ(wiring("2 from 1 = fixed one-to-one 3 from 2 = 0 & 1"), "2<1f[0,0] 3<2[0,1] ");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("a.cf:7: one-to-one takes consecutive"),
                                 HasSubstr("stay random"), HasSubstr("stay at 0")));
}

TEST(Configuration, NamesTheLineAndCauseOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a.cf:1: expected 'NODES:' at the start of a .cf file, but found the end of the file"},
      {std::string("\xff\xfeN\0O\0", 6), "not plain text"},
      {"NODES:\nnodes = 99999999999", "a.cf:2: nodes must be a whole number from 1 to 5000"},
      {"NODES:\rnodes = 2\routputs = 1\routput node is 1", "a.cf:4: expected 'inputs = NUMBER'"},
      {"NODES: nodes=5000 inputs=90000 outputs=1", "may be at most 30000000"},
      {"NODES: nodes=3 inputs=1 outputs=1\noutput nodes are 2-3", "a.cf:2: this names 2 output"},
      {kHead, "a.cf:6: no connections"},
      {kHead + "1-4 from 0", "a.cf:7: there is no node 4: the nodes are 1 to 3"},
      {kHead + "1 from i1-i3", "there is no input i3: the inputs are i1 to i2"},
      {kHead + "0 from 1", "there is no node 0"},
      {kHead + "i1 from 1", "'i1' names an input, but only node numbers"},
      {kHead + "3-1 from 0", "runs backwards"},
      {kHead + "1\xe2\x80\x93"
               "3 from 0",
       "but found '1\u20133'; '\u2013' is a typeset dash"},
      {kHead + "1 from i1\x96i2", "is a typeset dash"},
      {kHead + "1 from 0 = \ufb01xed", "type f and i in its place"},
      {kHead + "1 form 0", "expected 'from' after the receiving nodes, but found 'form'"},
      {kHead + "1 from\n\n", "a.cf:7: expected a list of nodes"},
      {kHead + "1 from 0 fixed", "'fixed' must follow '='"},
      {kHead + "1 from 0 = 2 & 1", "the lower limit 2 is above"},
      {kHead + "1 from 0 = frozen", "expected 'fixed', 'group N'"},
      {kHead + "1 from i1 = recurrent", "must come from nodes"},
      {kHead + "1-3 from 2 = 1 & 1 one-to-one", "too few"},
      {kXor + "weight_limt 1", "a.cf:13: unknown key 'weight_limt'; did you mean 'weight_limit'?"},
      {kXor + "weight_limit = 0,5", "write decimals with a point"},
      {kXor + "delayed = 1", "delayed nodes are not supported"},
  };
  for (const auto& each : cases)
    EXPECT_THAT(input_error_of([&] { parse(each.first); }), HasSubstr(each.second));
}

TEST(Configuration, WarnsOfWhatTlearnLetsPass) {
  const Configuration untied = parse(kHead + "groups = 1\n1 from 0-1 = group 2");
  EXPECT_EQ(describe(untied.graph), "1<bias 1<1 ");
  EXPECT_THAT(untied.warnings, ElementsAre(HasSubstr("a.cf:8: there is no group 2")));
  const Configuration moved = parse(kHead + "1 from 0-1 = group 1\n1 from 0-1 = group 2");
  EXPECT_EQ(describe(moved.graph), "1<biasg2 1<1g2 ");
  EXPECT_THAT(moved.warnings, ElementsAre(HasSubstr("a.cf:8: the connection to 1 from bias is")));
  const Configuration misspelt = parse(kXor + "weight_limt = 3\nlinear = 0,3");
  EXPECT_EQ(misspelt.weight_limit, 1);
  EXPECT_EQ(misspelt.graph.types[2], backprop::NodeType::kLinear);
  EXPECT_THAT(misspelt.warnings, ElementsAre(HasSubstr("did you mean 'weight_limit'?")));
}

TEST(PatternFiles, WhatIsBeyondTheCountIsLeftWithAWarning) {
  const Material first =
      material("localist\n2\n1\n2\n3", "distributed\n3\n1 0\n0 1\n1 1", false, "1\n1\n0");
  EXPECT_THAT(first.patterns.inputs, ElementsAre(1, 0, 0, 0, 1, 0));
  EXPECT_THAT(first.patterns.targets, ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(first.resets, ElementsAre(0, 1));
  EXPECT_THAT(first.warnings, ElementsAre(HasSubstr("a.data:2: this announces 2 patterns"),
                                          HasSubstr("a.teach:2: this file has 3 patterns"),
                                          HasSubstr("a.reset:1: this announces 1 reset")));
}

TEST(PatternFiles, SpareRowsAreNotTakenForTimeStamps) {
  const Material spare = material("localist 2 1 2", "localist\n2\n0\n1\n1\n2");
  EXPECT_THAT(spare.patterns.targets, ElementsAre(0, 0, 1, 0));
  EXPECT_THAT(spare.warnings, ElementsAre(HasSubstr("the last 2 of the file's 4 values")));
  const Material stamped = material("localist 2 1 2", "localist\n2\n0 1\n5 2\n7 2");
  EXPECT_THAT(stamped.patterns.targets, ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(stamped.warnings, testing::Contains(HasSubstr("a.teach:4: the time stamp 5")));
}

TEST(PatternFiles, RaggedLinesFlowOnAndAreNamed) {
  const std::string teach = "localist 2 1 2";
  const Material ragged = material("distributed\n2\n1 0\n0 0 1 0\n", teach);
  EXPECT_THAT(ragged.patterns.inputs, ElementsAre(1, 0, 0, 0, 1, 0));
  EXPECT_THAT(ragged.warnings, ElementsAre(HasSubstr("line 3 has 2 and line 4 has 4")));
  EXPECT_THAT(material("localist\n2\n1 3\n2\n", teach).warnings,
              testing::Contains(HasSubstr("one list of inputs, but line 3 has 2")));
  for (const char* tidy :
       {"1 0 0 0 1 0", "1\n0\n0\n\n0\n1\n0", "1 0\n0\n0 1\n0", "1, 0, 0,\n0, 1, 0"}) {
    const Material same = material(std::string("distributed\n2\n") + tidy, teach);
    EXPECT_EQ(same.patterns.inputs, ragged.patterns.inputs);
    EXPECT_THAT(same.warnings, testing::IsEmpty());
  }
}

TEST(PatternFiles, TargetsAndResetsOutOfPlaceDoAsInTlearn) {
  const Material odd = material("localist 4 1 2 3 1", "localist 4\n1\n3\n2\n3", true, "3\n1\n0\n9");
  EXPECT_THAT(odd.patterns.targets, ElementsAre(1, 0, 0, 0, 0, 1, 0, 0));
  EXPECT_THAT(odd.resets, ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(odd.warnings,
              ElementsAre(HasSubstr("a.teach:3: there is no output 3"),
                          HasSubstr("a.reset:3: resets should ascend"),
                          HasSubstr("a.reset:4: the patterns are counted from 0 to 3")));
}

TEST(PatternFiles, ReadBothFormsAndDontCares) {
  const Material local =
      material("localist 3\n1, 3\n1-3\n0", "Localist 3\n2\n*\n1,2", true, "2 0 2");
  EXPECT_THAT(local.patterns.inputs, ElementsAre(1, 0, 1, 1, 1, 1, 0, 0, 0));
  EXPECT_THAT(local.patterns.targets, ElementsAre(0, 1, IsNan(), IsNan(), 1, 1));
  EXPECT_THAT(local.resets, ElementsAre(1, 0, 1));
  const Material spread = material("distributed 1 .5 -0.0\n1e-1", "distributed 1 *x -9999");
  EXPECT_THAT(spread.patterns.inputs, ElementsAre(0.5F, 0, 0.1F));
  EXPECT_THAT(spread.patterns.targets, ElementsAre(IsNan(), IsNan()));
}

TEST(PatternFiles, ATargetStaysInForceUntilTheNext) {
  const std::string data = "localist 4 1 2 3 1";
  EXPECT_THAT(material(data, "distributed 2\n1 .1 .2\n3 .3 .4").patterns.targets,
              ElementsAre(IsNan(), IsNan(), 0.1F, 0.2F, 0.1F, 0.2F, 0.3F, 0.4F));
  EXPECT_THAT(material(data, "localist 2 1 2").patterns.targets,
              ElementsAre(1, 0, 0, 1, 0, 1, 0, 1));
  EXPECT_EQ(input_error_of([&] { material(data, "localist\n2 1 2", false); }),
            "a.teach:2: this file has 2 patterns, but a.data has 4");
}

TEST(PatternFiles, NameTheLineAndCauseOfAMistake) {
  const std::string data = "distributed\n2\n1 0 0\n0 1 0\n";
  const std::string teach = "distributed\n2\n1 0\n0 1\n";
  const std::vector<std::array<std::string, 4>> cases{
      {"2\n1 0 0", teach, "0", "a.data:1: the file must start with 'distributed', 'localist' or"},
      {"distributed\n2\n1 0 0\n0 1\n", teach, "0",
       "a.data:4: this line has 2 values, but a pattern needs 3"},
      {"distributed\n3\n1 0 0\n0 1 0", teach, "0",
       "a.data:2: this announces 3 patterns of 3 values each, but the file holds 2"},
      {"distributed\n9999999\n", teach, "0", "the file holds 0"},
      {"distributed\n2\n1 0 0\n0 l 0", teach, "0",
       "a.data:4: an input must be a number, but found 'l'"},
      {"distributed\n2\n1,0,0\n0,1,0", teach, "0", "put spaces between numbers"},
      {"distributed\n2\n1 0 *\n0 nan 0", teach, "0", "a.data:3: an input must be a number"},
      {"distributed\n2\n1 0 1e99\n0 1 0", teach, "0", "too large"},
      {"localist\n2\n1\n4", teach, "0", "a.data:4: there is no input 4"},
      {data, teach, "2\n0", "a.reset:1: this announces 2 resets, but the file holds 1"},
      {data, teach, "1\n-2", "a.reset:2: a reset's position, counting patterns from 0, must be"},
  };
  for (const auto& each : cases)
    EXPECT_THAT(input_error_of([&] { material(each[0], each[1], true, each[2]); }),
                HasSubstr(each[3]));
}

TEST(WeightFile, RoundTripsAndIsCheckedAgainstTheNetwork) {
  const backprop::Graph graph = parse(kXor).graph;
  const SavedWeights saved{12, {1, -2, 3, 4, 5, 6, 7, 0.125, 9}};
  const std::string text = format_weights(saved, graph);
  std::vector<std::string> notes;
  const SavedWeights read = parse_weights({"a.wts", text}, graph, notes);
  EXPECT_EQ(read.sweeps, 12);
  EXPECT_EQ(read.weights, saved.weights);
  EXPECT_TRUE(notes.empty());

  parse_weights({"a.wts", text}, parse(kHead + "1-3 from 0 1-2 from i1-i2").graph, notes);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("a.wts:22: ignoring 2 weights")));
  EXPECT_THAT(input_error_of(
                  [&] { parse_weights({"a.wts", text.substr(0, text.size() - 9)}, graph, notes); }),
              HasSubstr("a.wts:18: node 3 has 5 weights, but needs 6"));
  EXPECT_THAT(input_error_of([&] { parse_weights({"a.wts", text + "# TO NODE 4"}, graph, notes); }),
              HasSubstr("has only 3 nodes"));
}

// Whatever is cut or mangled, a reader returns or throws an InputError.
TEST(Files, DamageNeverDoesWorseThanAnInputError) {
  Random random({.seed = 1});
  const std::string alphabet = "0123456789i-,=&*#: \n\r.e";
  const auto damaged = [&](std::string text) {
    for (int edits = 1 + random.below(3); edits > 0; --edits)
      text.replace(random.below(text.size() + 1), random.below(4) == 0 ? random.below(40) : 1,
                   random.below(3), alphabet[random.below(alphabet.size())]);
    return text;
  };
  const backprop::Graph graph = parse(kXor).graph;
  const std::string weights = format_weights({0, std::vector<float>(9, 1)}, graph);
  const std::string rich = kHead +
                           "groups = 1\n1-3 from 0 = group 1\ngroup 1 = -1 & 1\n"
                           "2-3 from 1-2 = 1 & 1 fixed one-to-one\nSPECIAL:\nlinear = 2";
  std::set<std::string> outcomes;
  for (int attempt = 0; attempt < 2000; ++attempt) {
    std::vector<std::string> notes;
    outcomes.insert(input_error_of([&] { Simulator(parse(damaged(rich)), {}); }));
    outcomes.insert(
        input_error_of([&] { material(damaged("localist 2\n1,3\n2"), "localist 1 1"); }));
    outcomes.insert(input_error_of(
        [&] { material("localist 2 1 2", damaged("distributed 2\n0 1 *\n1 0 1")); }));
    outcomes.insert(
        input_error_of([&] { parse_weights({"a.wts", damaged(weights)}, graph, notes); }));
  }
  EXPECT_EQ(outcomes.erase("no error"), 1);
  EXPECT_THAT(outcomes, testing::Each(testing::ContainsRegex("^a\\.[a-z]+:[0-9]+: ")));
}

#ifdef __GLIBC__
TEST(Generator, GivesTheNumbersOfGlibc) {
  for (const uint32_t seed : {0U, 1U, 8277U, 4000000000U}) {
    Generator old(GeneratorKind::kUnix, seed);
    Generator x(GeneratorKind::kXtlearn, seed);
    srandom(seed);
    for (int draw = 0; draw < 100; ++draw) {
      const int64_t for_weight = random();
      EXPECT_NEAR(old.weight(2), 4.0 * for_weight / RAND_MAX - 2, 1e-6);
      EXPECT_NEAR(x.weight(2), 4.0 * (for_weight % 32768) / 32767 - 2, 1e-6);
      const int64_t for_pattern = random();
      EXPECT_EQ(old.below(1000), (for_pattern >> 8) % 1000);
      EXPECT_EQ(x.below(1000), (for_pattern >> 4) % 1000);
    }
  }
}
#endif

TEST(Generator, AShuffledOrderHoldsEachPatternOnceAPassInEveryArrangement) {
  Generator generator(GeneratorKind::kWindows, 1);
  PatternOrder order(Order::kShuffled, 3);
  std::map<std::vector<uint32_t>, int> passes;
  for (int pass = 0; pass < 6000; ++pass)
    ++passes[{order.next(generator), order.next(generator), order.next(generator)}];
  EXPECT_EQ(passes.size(), 6);
  for (const auto& [pass, count] : passes) {
    EXPECT_THAT(pass, testing::UnorderedElementsAre(0, 1, 2));
    EXPECT_NEAR(count, 1000, 120);
  }
}

TEST(Simulator, AFixedValueHoldsFromTheStartButUsesItsDraw) {
  const auto start = [](const std::string& traits) {
    Generator generator(GeneratorKind::kWindows, 5);
    return Simulator(parse(kHead + "1 from i1 " + traits + " 3 from 0,1"), {.bias_offset = 4})
        .random_weights(generator);
  };
  const std::vector<float> free = start("");
  EXPECT_THAT(start("= 1 & 1 fixed"), ElementsAre(1, free[1], free[2]));
  EXPECT_NEAR(free[1], 4, 0.1);
}

}  // namespace
}  // namespace deltalab::tlearn
