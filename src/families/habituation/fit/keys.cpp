#include "families/habituation/fit/fit.h"
#include "fitting/data_table.h"
#include "fitting/free_keys.h"

namespace deltalab::habituation::fit {
namespace {

std::vector<Parameter> column_parameters() {
  const auto column = [](const char* name, const char* help) {
    return Parameter{.key = std::string("data.") + name,
                     .accepts = kText,
                     .help = help,
                     .holds = Holds::kDataColumn};
  };
  const auto sides = [&](const char* name, const char* help) {
    Parameter parameter = column(name, help);
    parameter.accepts |= kTextList;
    return parameter;
  };
  return {
      column("participant",
             "The column that tells infants apart. Unset: participant, infant, subject or a like "
             "name, or else each of several files is an infant. With none, rows are means."),
      column("group", "The column of groups, such as ages. Unset: group or age_group."),
      column("condition",
             "The column that says which of the experiment's groups an infant was in, where that "
             "is not data.group. Unset: a column that has their names."),
      column("list",
             "The column of counterbalancing lists. Unset: list, if the stimuli have lists."),
      column("phase",
             "The column that says familiarisation or test, or has the names of [phases]. Unset: "
             "phase."),
      column("part",
             "Beside names of phases, the column that says familiarisation or test. Unset: "
             "part."),
      column("trial",
             "The column of trial numbers. Unset: trial or trial_number, or else the order of each "
             "infant's rows."),
      sides("item",
            "The column with what was shown, as the stimuli name it, or a list of one for each "
            "side. Unset: item or stimulus, or else a column that has their names."),
      sides("looking",
            "The column of looking times, or a list of one for each side. Unset: looking, "
            "looking_time or a like name."),
      column("n", "Beside means, the column with the number of infants in each. Unset: n."),
      column("se",
             "Beside means, the column of their standard errors. Unset: se or sem, or else they "
             "follow from sd and n."),
  };
}

std::vector<Parameter> row_parameters() {
  return {{.key = "data.looking_unit",
           .choices = {"s", "ms"},
           .help = "The unit of the looking times. Unset: seconds, unless they are too long."},
          {.key = "data.first_trial",
           .accepts = kInteger,
           .range = {0, 1e6},
           .help = "The number that the first familiarisation trial has in the data. Unset: 1, or "
                   "0 if there is a trial 0."},
          {.key = "data.keep",
           .accepts = kSection,
           .help = "Only rows with these values count, as in { included = \"yes\" }. Each entry is "
                   "a column with a value or a list of them."},
          {.key = "data.drop",
           .accepts = kSection,
           .help = "Rows with these values do not count, as in { phase = \"pretest\" }."}};
}

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared = fitting::fit_parameters();
  // A default would be among every run's parameters, and so orphan the first release's shards.
  declared.back().fallback = {};
  declared.back().help =
      "How many simulated infants go through each sequence of trials in the data. Unset: \"auto\", "
      "which is from "
      "32 to 1,024: the fewer, the more sequences there are.";
  declare(declared,
          {{.key = "fit.free_by_group",
            .accepts = kTextList,
            .help = "As fit.free, but each group of the data gets its own value. --free-by-group "
                    "replaces it."},
           {.key = "fit.link",
            .choices = {"shared", "by-group", "proportional"},
            .help = "The straight line from a model's looking to seconds: one for all groups, one "
                    "for each, or one through 0. Unset: shared, but proportional if "
                    "model.output_bias is free."},
           {.key = "fit.rivals",
            .accepts = kSection,
            .help = "Other models to compare, as [fit.rivals.NAME] tables. Each has the keys of "
                    "[model], [stimuli], [procedure], [groups], [phases] and [fit] in which it "
                    "differs."}});
  return declared;
}

}  // namespace

std::vector<Parameter> data_parameters() {
  std::vector<Parameter> declared{fitting::data_file_parameter("Looking times")};
  for (const auto& part :
       {column_parameters(), row_parameters(), table_parameters("data"), model_parameters()})
    declare(declared, part);
  return declared;
}

}  // namespace deltalab::habituation::fit
