#include "families/naming/fit/fit.h"

#include "core/inputs.h"
#include "families/naming/forgetting.h"
#include "fitting/data_table.h"
#include "fitting/free_keys.h"
#include "fitting/trend.h"

namespace deltalab::naming::fit {
namespace {

constexpr unsigned kCodes = kTextList | kNumberList;

Parameter column_key(const char* name, const char* help, const char* label = "") {
  return {.key = std::string("data.") + name,
          .accepts = kText | kTextList,
          .help = help,
          .label = label,
          .holds = Holds::kDataColumn};
}

std::vector<Parameter> column_parameters() {
  return {
      column_key(
          "participant",
          "The column that identifies each participant. If left out, a column such as participant, "
          "subject or subject_nr is used, or else each file is taken as one person."),
      column_key(
          "session",
          "The column that says which session a trial was in, if people came more than once. If "
          "left out, a column called session is used, if there is one."),
      column_key(
          "trial",
          "The column that numbers the trials within a session. If left out, a column called "
          "trial or trial_number is used, or else the order of the rows."),
      column_key(
          "word",
          "The column with each picture's intended name, which may differ from what the person "
          "said. If left out, a column called word or item is used.",
          "Column of words"),
      column_key(
          "rt",
          "The column of naming latencies; if each part of your experiment has its own, list "
          "them all. If left out, a column called rt is used, or else the only one with a name "
          "like voice.rt or response_time.",
          "Column of times"),
      column_key(
          "correct",
          "The column that says whether each response was correct. If left out, a column called "
          "correct, accuracy or acc is used, or one like voice.corr that goes with voice.rt. "
          "Without any, all responses count as correct."),
      column_key("set",
                 "The column with each word's semantic set, such as animals. If left out, a column "
                 "called set, set_name or category is used, or else the experiment's own sets.",
                 "Column of sets"),
      column_key(
          "block",
          "The column that says which block a trial was in. Between blocks, the model loses any "
          "lingering activation, and pauses for procedure.block_pause. If left out, a column "
          "called block is used, if there is one."),
      column_key(
          "condition",
          "The column of conditions, such as related and mixed, by which the report compares "
          "people with the model. If left out, a column called condition is used, if there is "
          "one."),
      column_key(
          "cycle",
          "The column with the cycle of each trial in blocked-cyclic naming, by which the "
          "report compares people with the model. If left out, a column called cycle is used, "
          "if there is one."),
      column_key("presentation",
                 "A column, such as the block, that says when to start counting ordinal positions "
                 "(first animal, second animal and so on) from 1 again. If left out, the count "
                 "restarts whenever the list or cycle comes round again."),
      column_key("ordinal_position",
                 "The column with each word's ordinal position in its set: 1 for the first animal "
                 "named, 2 for the second and so on. Give it if trials have been removed from your "
                 "data. If left out, positions are counted from the trials in the data."),
      column_key(
          "error",
          "The column that says what type of error each wrong response was; data.error_codes "
          "says what its codes mean. If left out, a column called error_type or error is used."),
  };
}

// These describe words and people, and not single trials.
std::vector<Parameter> property_parameters() {
  return {
      {.key = "data.meaning",
       .accepts = kText,
       .help = "The column that gives the name to look up for each word in the vectors or "
               "similarities, such as its English translation. If left out, a column called "
               "meaning is used, if there is one.",
       .holds = Holds::kDataColumn},
      {.key = "data.group",
       .accepts = kText | kSection,
       .help = "The column that puts people into groups, such as patients and controls, so that "
               "the sizes of their effects can be compared. You can instead list each group's "
               "participants, as in { patients = [1, 2, 3], controls = [4, 5, 6] }. If left out, "
               "no groups are compared.",
       .holds = Holds::kDataColumn},
  };
}

std::vector<Parameter> comparison_parameters() {
  return {
      pause_parameter(
          "fit.session_pause",
          "This is the pause between a person's sessions. If left out, it is \"long\"."),
      fitting::trend_parameter(),
      {.key = "fit.scale",
       .choices = {"ms", "log"},
       .help = "Whether to fit naming times in milliseconds or as logarithms. \"log\" gives very "
               "slow responses less weight, and reports effects as percentages. If left out, "
               "milliseconds are used."},
      {.key = "fit.summed_similarity",
       .accepts = kBoolean | kNumber,
       .range = {0, 1e9, true},
       .help = "Whether to compare the model with a simpler account, which just adds up how "
               "similar each word is to those named before it. Earlier words fade from that sum as "
               "in test.forgetting, or over the number of trials that you give here. If left out, "
               "the comparison is made when the model uses vectors, similarities or forgetting."},
      {.key = "fit.shuffles",
       .accepts = kInteger,
       .range = {0, 1000},
       .help = "How many times to repeat the fit with the meanings shuffled among the words, as a "
               "control. If none of 19 shuffles fits as well as the true meanings, that gives p = "
               "0.05. If left out, this control is not run."},
      {.key = "fit.rivals",
       .accepts = kSection,
       .help =
           "Other models to compare with yours on the same data, each with a name and the settings "
           "in which it differs. For example, quiet.test.noise = 0 adds a rival called quiet that "
           "has no noise after training. A rival may differ in its vocabulary, model, training, "
           "test, ageing, familiarisation and pauses, and in which settings are estimated."}};
}

std::vector<Parameter> scoring_parameters() {
  std::vector<Parameter> declared{
      {.key = "data.correct_codes",
       .accepts = kCodes,
       .help = "The codes that mean a correct response, in your column of accuracy. If left out, "
               "they are 1, true, yes and correct."},
      {.key = "data.fillers",
       .accepts = kCodes,
       .help = "The names of any sets in your data that are really fillers. The model names these "
               "pictures and learns from them, but their times are not fitted. Trials whose set is "
               "empty or \"filler\" count as fillers anyway."},
      {.key = "data.include",
       .accepts = kCodes,
       .help = "The participants to fit, such as those of one group. If left out, everyone is "
               "included."},
      {.key = "data.keep",
       .accepts = kSection,
       .help = "Keeps only the rows of your data that have certain values, given as a column and a "
               "value or list of values. For example, task = \"naming\" keeps the rows whose "
               "column task says naming."},
      {.key = "data.drop",
       .accepts = kSection,
       .help = "Removes the rows of your data that have certain values, so that the model never "
               "sees those trials. For example, block = [0, 9] removes blocks 0 and 9."},
      {.key = "data.order",
       .choices = {"rows", "numbers"},
       .help = "What gives the order in which the trials were run: the order of the \"rows\" in "
               "the file, or the \"numbers\" of blocks and trials. If left out, the numbers are "
               "normally used, and you are asked if the file leaves it in doubt."},
      {.key = "data.rt_unit",
       .choices = {"ms", "s"},
       .help = "Whether your naming times are in milliseconds or seconds. If left out, they are "
               "taken as milliseconds. If they are too small for that, PsychoPy's are read as "
               "seconds, and for others you are asked."},
      {.key = "data.min_rt",
       .accepts = kNumber,
       .range = {0},
       .help =
           "The shortest naming time to fit, in milliseconds. The model still names the picture on "
           "a faster trial, but that time is ignored. If left out, no fast responses are trimmed."},
      {.key = "data.max_rt",
       .accepts = kNumber,
       .range = {0},
       .help =
           "The longest naming time to fit, in milliseconds. The model still names the picture on "
           "a slower trial, but that time is ignored. If left out, no slow responses are trimmed."},
  };
  for (const char* kind : {"semantic", "unrelated", "omission"})
    declared.push_back(
        {.key = fmt::format("data.error_codes.{}", kind),
         .accepts = kCodes,
         .help = fmt::format(
             "The codes that mark {} errors, in your column of error types. People's rate of these "
             "errors is then compared with the model's. If you estimate the model's noise, it is "
             "fitted to the error rates rather than to the times.",
             kind)});
  return declared;
}

}  // namespace

std::vector<Parameter> data_parameters() {
  std::vector<Parameter> declared{fitting::data_file_parameter("People's trials")};
  declare(declared, column_parameters());
  declare(declared, property_parameters());
  declare(declared, scoring_parameters());
  declare(declared, table_parameters("data"));
  declare(declared, fitting::fit_parameters());
  declare(
      declared,
      {{.key = "fit.sessions",
        .choices = {"carry-over", "independent"},
        .fallback = "carry-over",
        .help =
            "Whether what the model learns in one of a person's sessions carries over to the next. "
            "With \"independent\", every session starts afresh from the trained speaker."}});
  declare(declared, comparison_parameters());
  return declared;
}

}  // namespace deltalab::naming::fit
