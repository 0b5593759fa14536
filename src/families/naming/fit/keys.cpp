#include "families/naming/fit/fit.h"

#include "core/inputs.h"
#include "families/naming/forgetting.h"
#include "fitting/data_table.h"
#include "fitting/free_keys.h"
#include "fitting/trend.h"

namespace deltalab::naming::fit {
namespace {

constexpr unsigned kCodes = kTextList | kNumberList;

std::vector<Parameter> column_parameters() {
  const auto column = [](const char* name, const char* help, const char* label = "") {
    return Parameter{.key = std::string("data.") + name,
                     .accepts = kText | kTextList,
                     .help = help,
                     .label = label};
  };
  return {
      column("participant",
             "The column that tells people apart. Unset: participant, subject or subject_nr, or "
             "else each file is a person."),
      column("session", "The column of sittings, if there were several. Unset: session."),
      column("trial",
             "The column of trial numbers within a session. Unset: trial or trial_number, or else "
             "the order of the rows."),
      column("word", "The column with the picture's intended name. Unset: word or item.",
             "Column of words"),
      column(
          "rt",
          "The column of naming times. Unset: rt, or else the only other column of times, such "
          "as voice.rt or response_time. Like the other columns, it may be a list of several that "
          "each hold a part of the trials.",
          "Column of times"),
      column("correct",
             "The column that says whether the response was right. Unset: correct or accuracy, or "
             "else voice.corr or voice.ACC beside the times in voice.rt."),
      column("set",
             "The column of semantic sets. Unset: set, set_name or category, or else the "
             "experiment's own sets.",
             "Column of sets"),
      column("block",
             "The column of blocks, between which residual activation is cleared. "
             "Unset: block."),
      column("condition", "A column by which to plot people and model. Unset: condition."),
      column("cycle", "The column of cycles, for that plot. Unset: cycle."),
      column("presentation",
             "A column, such as the block, at each of whose values positions are counted afresh. "
             "Unset: they are whenever the list or cycle is named again."),
      column("ordinal_position",
             "A column of ordinal positions to use as they are, for data from which trials were "
             "removed. Unset: they are counted."),
      column("error", "The column of error codes. Unset: error_type or error."),
      {.key = "data.meaning",
       .accepts = kText,
       .help = "The column with the name under which each word is found in vocabulary.vectors or "
               "vocabulary.similarity. Unset: meaning."},
      {.key = "data.group",
       .accepts = kText | kSection,
       .help = "Groups of people whose slopes are contrasted: a column, or lists of participants, "
               "as in { patients = [1, 2, 3], controls = [4, 5, 6] }."},
  };
}

std::vector<Parameter> comparison_parameters() {
  return {
      pause_parameter("fit.session_pause", "between a person's sessions. Unset: long."),
      fitting::trend_parameter(),
      {.key = "fit.scale",
       .choices = {"ms", "log"},
       .help = "Whether times are fitted as they are, or as logarithms, whose slopes are in per "
               "cent. Unset: ms."},
      {.key = "fit.summed_similarity",
       .accepts = kBoolean | kNumber,
       .range = {0, 1e9, true},
       .help = "Compare with a sum of each word's similarity to the earlier ones. It fades as the "
               "model does, or by this constant. Unset: true with vectors, similarities or "
               "forgetting."},
      {.key = "fit.shuffles",
       .accepts = kInteger,
       .range = {0, 1000},
       .help = "How often to deal the meanings out to the wrong words, as a control. Unset: 0."},
      {.key = "fit.rivals",
       .accepts = kSection,
       .help = "Other models to compare, as [fit.rivals.NAME] tables. Each has the keys of "
               "[model], [training], [test], [procedure] and fit.free in which it differs, and may "
               "have a [vocabulary] of its own."}};
}

std::vector<Parameter> scoring_parameters() {
  std::vector<Parameter> declared{
      {.key = "data.correct_codes",
       .accepts = kCodes,
       .help = "The values of the column `correct` that mean a right response. Unset: 1, true, "
               "yes or correct."},
      {.key = "data.fillers",
       .accepts = kCodes,
       .help = "Sets whose trials are replayed but not scored, beside \"filler\" and none."},
      {.key = "data.include",
       .accepts = kCodes,
       .help = "Fit only these participants, such as one group. Unset: everyone."},
      {.key = "data.keep",
       .accepts = kSection,
       .help = "Only rows with these values are trials, as in { task = \"naming\" }. Each entry is "
               "a column with a value or a list of them."},
      {.key = "data.drop",
       .accepts = kSection,
       .help = "Rows with these values are no trials, as in { block = [0, 9] }."},
      {.key = "data.order",
       .choices = {"rows", "numbers"},
       .help = "Whether the order of the rows, or the numbers of blocks and trials, say when each "
               "trial happened. Unset: the numbers, and it is asked for where that is in doubt."},
      {.key = "data.rt_unit",
       .choices = {"ms", "s"},
       .help = "The unit of the column `rt`. Unset: milliseconds, unless the times are too small."},
      {.key = "data.min_rt",
       .accepts = kNumber,
       .range = {0},
       .help = "Trials faster than this many milliseconds are replayed but not scored."},
      {.key = "data.max_rt",
       .accepts = kNumber,
       .range = {0},
       .help = "Trials slower than this many milliseconds are replayed but not scored."},
  };
  for (const char* kind : {"semantic", "unrelated", "omission"})
    declared.push_back(
        {.key = fmt::format("data.error_codes.{}", kind),
         .accepts = kCodes,
         .help = fmt::format("The values of the column `error` that match the model's error type "
                             "\"{}\". Free noise is then fitted to their rate.",
                             kind)});
  return declared;
}

}  // namespace

std::vector<Parameter> data_parameters() {
  std::vector<Parameter> declared{fitting::data_file_parameter("People's trials")};
  declare(declared, column_parameters());
  declare(declared, scoring_parameters());
  declare(declared, table_parameters("data"));
  declare(declared, fitting::fit_parameters());
  declare(declared,
          {{.key = "fit.sessions",
            .choices = {"carry-over", "independent"},
            .fallback = "carry-over",
            .help = "Whether what a network learns in one session lasts into the next."}});
  declare(declared, comparison_parameters());
  return declared;
}

}  // namespace deltalab::naming::fit
