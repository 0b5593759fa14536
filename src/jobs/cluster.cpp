#include "jobs/cluster.h"

#include "backprop/hidden_space.h"
#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/names_file.h"
#include "families/tlearn/items.h"
#include "jobs/record.h"
#include "jobs/vector_rows.h"

namespace deltalab {
namespace {

const std::vector<Parameter>& cluster_keys() {
  static const std::vector<Parameter> kKeys = [] {
    std::vector<Parameter> keys{{.key = "vectors", .accepts = kFile},
                                {.key = "names", .accepts = kFile | kTextList},
                                {.key = "items", .accepts = kTextList}};
    declare(keys, table_parameters("file"));
    return keys;
  }();
  return kKeys;
}

void name_rows(const Parameters& parameters, VectorRows& rows, Inputs& inputs) {
  if (parameters.has("names")) {
    const Settings names =
        tlearn::read_names(parameters["names"], table_options(parameters, "file"), inputs);
    if (names.items.size() != rows.points.size())
      reject(names.where, "there are {}, but {} has {}", counted(names.items.size(), "name"),
             parameters["vectors"].label(), counted(rows.points.size(), "vector"));
    for (const Settings& name : names.items)
      if (name.text.empty()) reject(name.where, "a name is empty");
    rows.names = mapped(names.items, &Settings::text);
  }
  while (rows.names.size() < rows.points.size())
    rows.names.push_back(std::to_string(rows.names.size() + 1));
}

// The mean of each name's vectors.
backprop::States states_of(const VectorRows& rows, const std::vector<std::string>& wanted,
                           Inputs& inputs) {
  const auto loose = [&](const std::string& name) { return loose_name(inputs.fold, name); };
  const tlearn::Items items =
      tlearn::grouped(rows.names.size(), [&](size_t row) { return rows.names[row]; });
  std::vector<bool> is_kept(items.labels.size(), wanted.empty());
  for (const std::string& name : wanted) {
    auto found = std::find(items.labels.begin(), items.labels.end(), name);
    if (found == items.labels.end())
      found = std::find_if(items.labels.begin(), items.labels.end(),
                           [&](const std::string& label) { return loose(label) == loose(name); });
    if (found == items.labels.end())
      reject({}, "no vector is called '{}'{}", name, did_you_mean(name, items.labels));
    is_kept[found - items.labels.begin()] = true;
  }
  std::vector<std::vector<Average>> means(items.labels.size());
  for (size_t row = 0; row < rows.points.size(); ++row) {
    std::vector<Average>& mean = means[items.of_pattern[row]];
    mean.resize(rows.points[row].size());
    for (size_t axis = 0; axis < mean.size(); ++axis) mean[axis].add(rows.points[row][axis]);
  }
  backprop::States states;
  for (size_t item = 0; item < means.size(); ++item) {
    if (!is_kept[item]) continue;
    states.items.push_back(items.labels[item]);
    states.points.push_back(mapped(means[item], &Average::mean));
  }
  return states;
}

std::vector<std::string> cluster_findings(const VectorRows& rows, const backprop::States& states,
                                          const Table& components) {
  std::vector<std::string> findings{fmt::format(
      "Clustered {} of {} each{}.", counted(states.items.size(), "item"),
      counted(rows.points[0].size(), "number"),
      rows.columns.empty() ? "" : ", from the columns " + listed(rows.columns, "and", 12))};
  std::vector<std::string> names = rows.names;
  sort_distinct(names);
  if (names.size() < rows.names.size())
    findings.emplace_back("Vectors with one name were averaged.");
  const double shown =
      components.require("pc1_share").values[0] + components.require("pc2_share").values[0];
  findings.push_back(
      shown == 0 ? "They are all the same."
                 : fmt::format("The first two principal components hold {:.0f}% of the variance.",
                               100 * shown));
  return findings;
}

Page cluster_page(const Result& result, const Inputs& inputs) {
  Chart tree = cluster_chart(result.tables[0]);
  tree.title = "Cluster tree";
  tree.caption =
      "Items that join early have similar vectors (average linkage, Euclidean distance).";
  Chart components = components_chart(result.tables[1]);
  components.title = "Principal components";
  components.caption = "The two directions in which the vectors differ most.";
  return {.title = "Cluster analysis",
          .lead = result.findings,
          .warnings = inputs.warnings(),
          .sections = {{.title = "The items", .charts = {tree, components}},
                       {.title = "Notes on the inputs", .text = inputs.notes()}}};
}

}  // namespace

Result cluster_vectors(const ExperimentSource& request, const Monitor& monitor) {
  const Parameters parameters(request.settings, cluster_keys());
  FileInputs inputs = checked_inputs(request, monitor);
  inputs.is_recorded = false;
  const Settings& file = parameters.require("vectors");
  const std::vector<std::string> wanted = mapped(parameters["items"].items, &Settings::text);
  VectorRows rows =
      read_vector_rows(file, table_options(parameters, "file"),
                       parameters.has("names") ? std::vector<std::string>() : wanted, inputs);
  name_rows(parameters, rows, inputs);
  const backprop::States states = states_of(rows, wanted, inputs);
  if (states.items.size() < 2) reject({file.label()}, "it takes at least two items to cluster");
  if (states.items.size() > kMostClustered)
    reject({file.label()},
           "this has {}, and at most {} can be clustered. Choose some with --items, or give them "
           "names with --names: those with one name are averaged",
           counted(states.items.size(), "item"), kMostClustered);
  for (const std::string& note : inputs.notes()) monitor.note(note);
  for (const std::string& warning : inputs.warnings()) monitor.warn(warning);

  Result result{.tables = {backprop::cluster_tree("clusters", states),
                           backprop::principal_components("components", states)},
                .record = record_heading(),
                .inputs = files_read(request, inputs)};
  result.findings = cluster_findings(rows, states, result.tables[1]);
  result.page = cluster_page(result, inputs);
  return result;
}

}  // namespace deltalab
