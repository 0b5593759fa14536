#include "families/habituation/family.h"

#include "core/sweep.h"
#include "families/habituation/fit/fit.h"
#include "families/habituation/group_contrasts.h"
#include "families/habituation/methods.h"
#include "families/habituation/page.h"
#include "families/habituation/simulation.h"

namespace deltalab::habituation {
namespace {

std::vector<std::string> learners_among(const std::vector<ModelKind>& kinds) {
  std::vector<std::string> learners;
  for (const ModelKind& kind : kinds)
    if (kind.learns) learners.push_back(kind.about.name);
  return learners;
}

std::vector<Parameter> all_parameters(const std::vector<ModelKind>& kinds) {
  std::vector<Parameter> declared = common_parameters();
  declared.push_back(
      {.key = "model.kind",
       .help = "The model of the infant. \"autoencoder\", \"cascade-correlation\" and "
               "\"receptive-fields\" learn to reproduce what they see, and look longer at items "
               "that they reproduce badly; \"sustain\" sorts items into clusters, and looks longer "
               "at those that fit none. \"threshold\" learns nothing, and needs just one number "
               "for each item: how different it is from the familiar ones.",
       .label = "Model"});
  for (const auto& part : {stimulus_parameters(learners_among(kinds)),
                           procedure_parameters(),
                           item_choice_parameters(),
                           comparison_parameters(),
                           {group_contrasts_parameter()},
                           scope_parameters(),
                           fit::data_parameters()})
    declare(declared, part);
  return declared;
}

// Models are compared fairly only if their infants see the same trials.
void share_order(const std::vector<std::string>& learners, const Sweep& sweep, Settings& written) {
  std::vector<std::string> swept = mapped(sweep.values_of("model.kind"), &Settings::text);
  std::erase_if(swept, [&](const std::string& kind) { return !is_among(learners, kind); });
  sort_distinct(swept);
  if (swept.size() > 1 && written.find("procedure.same_order") == nullptr)
    written.set("procedure.same_order", Settings(true).placed_at(written.where));
}

std::vector<const ModelKind*> kinds_in(const RunSummary& run, const std::vector<ModelKind>& kinds) {
  return mapped(run.models, [&](const ModelDescription* model) {
    return &kinds[model - run.family->models.data()];
  });
}

}  // namespace

Family family(const std::vector<ModelKind>& kinds) {
  return Family{.name = "habituation",
                .title = "Infant habituation",
                .keys = all_parameters(kinds),
                .prepare =
                    [kinds](const Parameters& parameters, Inputs& inputs) {
                      return prepare_simulation(kind_of(parameters, kinds), parameters, inputs);
                    },
                .sections =
                    [kinds](const RunSummary& run) {
                      return habituation_sections(run, kinds_in(run, kinds));
                    },
                .methods =
                    [kinds](const RunSummary& run, Methods& methods) {
                      std::vector<ModelUsed> models;
                      for (const ModelKind* kind : kinds_in(run, kinds))
                        models.push_back({kind, &run.first_points[models.size()]});
                      describe_experiment(models, run.swept, methods);
                    },
                .refine_sweep = refine_habituation_sweep,
                .fit = std::bind_front(fit::fit_to_infants, kinds),
                .fit_page = fit::fit_page,
                .adapt_to_sweep = std::bind_front(share_order, learners_among(kinds))}
      .with_models(kinds);
}

}  // namespace deltalab::habituation
