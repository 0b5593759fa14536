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
             "The column that identifies each infant. If left out, a column such as participant, "
             "infant or subject is used, or else each of several files is taken as one infant. "
             "Failing both, each row is taken as a mean over infants."),
      column("group",
             "The column that puts the infants into groups, such as ages. If left out, a column "
             "called group or age_group is used, if there is one."),
      column("condition",
             "The column that says which of the experiment's groups each infant was in, for when "
             "data.group holds something else, such as age. If left out, a column that contains "
             "those groups' names is used."),
      column("list",
             "The column that says which counterbalancing list each infant saw. If left out, a "
             "column called list is used, provided that the stimuli have lists."),
      column("phase",
             "The column that says whether a trial was familiarisation or test, or which phase it "
             "was in if the experiment has named phases. If left out, a column called phase is "
             "used, or else one that contains such values."),
      column("part",
             "The column that says whether a trial was familiarisation or test, for when "
             "data.phase holds the names of several phases. If left out, a column called part is "
             "used, or else one that contains such values."),
      column("trial",
             "The column that numbers each infant's trials. If left out, a column such as trial or "
             "trial_number is used, or else the order of the rows."),
      sides("item",
            "The column that says which item was shown, by its name in your stimuli. If a row "
            "holds both sides of a pair, list the two columns. If left out, a column called item "
            "or stimulus is used, or else one that contains the items' names."),
      sides("looking",
            "The column of looking times. If a row holds both sides of a pair, list the two "
            "columns. If left out, a column such as looking or looking_time is used."),
      column("n",
             "The column that says how many infants each mean is based on, if your data are means. "
             "If left out, a column called n is used, if there is one."),
      column("se",
             "The column with each mean's standard error, if your data are means; more precise "
             "means count for more in the fit. If left out, a column called se or sem is used, or "
             "else they are worked out from columns sd and n."),
  };
}

std::vector<Parameter> row_parameters() {
  return {{.key = "data.looking_unit",
           .choices = {"s", "ms"},
           .help = "Whether your looking times are in seconds or milliseconds. If left out, they "
                   "are taken as seconds unless their median is above 200."},
          {.key = "data.first_trial",
           .accepts = kInteger,
           .range = {0, 1e6},
           .help = "The number that the first familiarisation trial has in your data, such as 2 if "
                   "trial 1 was a pretest. If left out, it is 1, or 0 if the data have a trial 0."},
          {.key = "data.keep",
           .accepts = kSection,
           .help = "Keeps only the rows of your data that have certain values, given as a column "
                   "and a value or list of values. For example, included = \"yes\" keeps the rows "
                   "whose column included says yes."},
          {.key = "data.drop",
           .accepts = kSection,
           .help = "Removes the rows of your data that have certain values. For example, phase = "
                   "\"pretest\" removes the rows whose column phase says pretest."}};
}

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared = fitting::fit_parameters();
  // A default would be among every run's parameters, and so orphan the first release's shards.
  declared.back().fallback = {};
  declared.back().help =
      "How many simulated infants go through each different sequence of trials in your data; their "
      "mean is the model's prediction. More of them give a steadier prediction and a slower fit. "
      "If left out, it is \"auto\", which uses from 32 to 1,024, and fewer when there are many "
      "sequences.";
  declare(
      declared,
      {{.key = "fit.free_by_group",
        .accepts = kTextList,
        .help = "Settings of the model to estimate separately for each group of infants, written "
                "as in fit.free. For example, \"model.learning_rate\" with groups of different "
                "ages shows whether the learning rate changes with age."},
       {.key = "fit.link",
        .choices = {"shared", "by-group", "proportional"},
        .help = "How the model's looking is converted into seconds. \"shared\" fits one straight "
                "line for all groups, \"by-group\" fits one for each so that groups may differ in "
                "overall looking, and \"proportional\" fits one line through 0. If left out, it is "
                "shared, or proportional when model.output_bias is being estimated."},
       {.key = "fit.rivals",
        .accepts = kSection,
        .help = "Other models to compare with yours on the same data, each with a name and the "
                "settings in which it differs. For example, clusters.model.kind = \"sustain\" adds "
                "a rival called clusters that uses SUSTAIN. A rival may have its own model, "
                "stimuli, procedure, groups, phases and fit settings."}});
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
