// A tlearn network that is trained a little at a time, and looked at in between.
#include "core/text.h"
#include "families/tlearn/architecture.h"
#include "families/tlearn/example.h"
#include "jobs/record.h"
#include "questions.h"
#include "sweep_views.h"
#include "trees.h"

namespace deltalab::web {
namespace {

template <class Number>
void write_array(const char* name, const std::vector<Number>& numbers, FileSink& arrays) {
  arrays.write(name,
               {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

Settings units_tree(const tlearn::Project& project) {
  const backprop::Graph& graph = project.graph();
  const std::vector<std::string> roles = tlearn::slot_roles(graph);
  const std::vector<int> depths = tlearn::slot_depths(graph);
  Settings units = Settings::list();
  for (uint32_t slot = 0; slot < graph.slots(); ++slot)
    units.items.push_back(Settings::section({{"node", tlearn::slot_name(graph, slot)},
                                             {"name", project.unit_names[slot]},
                                             {"role", roles[slot]},
                                             {"depth", depths[slot]}}));
  return units;
}

class LiveTlearn final : public LiveNetwork {
 public:
  LiveTlearn(const ExperimentSource& source, int64_t participant, const Monitor& monitor)
      : monitor_(monitor), network_(source, participant, monitor) {
    constexpr size_t kMostDrawn = 200'000;
    if (const size_t count = network_.graph().connections.size(); count > kMostDrawn)
      reject({},
             "a network can be watched if it has at most {}, and this one has {}; run it instead",
             counted(kMostDrawn, "connection"), count);
    network_.record_activations();
  }

  Settings answer(const Settings& question, FileSink& arrays) override {
    const std::string asked = recorded(question, "ask");
    if (asked == "layout") return layout(arrays);
    if (asked == "test") return test(part_of(question, "pattern").integer);
    if (asked == "probe") return probe_tree(network_, recorded(question, "input"));
    if (asked == "cluster") return hidden_space();
    if (asked == "weightFile") return network_.weight_file();
    const Table curve = change(asked, question);
    write_array("weights", network_.weights(), arrays);
    const auto numbers = [&](const char* name) {
      return curve.rows() == 0 ? Settings::list() : list_of(curve.require(name).values);
    };
    return Settings::section({{"sweeps", network_.sweeps()},
                              {"curveSweeps", numbers("sweep")},
                              {"curveErrors", numbers("error")},
                              {"lostNodes", list_of(lost_nodes_)},
                              {"last", last_sweep_tree(network_)}});
  }

 private:
  const tlearn::Phase& phase() const { return network_.project().phases[0]; }

  // Returns what the error curve gained.
  Table change(const std::string& asked, const Settings& question) {
    if (asked == "train")
      return network_.train(part_of(question, "sweeps").integer, keys_of(question), monitor_);
    if (asked == "phase")
      network_.enter_phase(recorded(question, "name"), monitor_);
    else if (asked == "load")
      network_.load_weight_file({recorded(question, "file"), part_of(question, "text").text},
                                monitor_);
    else if (asked == "lesion")
      note_lost_nodes(network_.lesion(keys_of(question), monitor_));
    else
      throw std::logic_error("a tlearn network cannot answer " + asked);
    return {};
  }

  // They were typed on the screen, so a message should name no file.
  static Settings keys_of(const Settings& question) {
    return Settings(part_of(question, "keys")).placed_at({});
  }

  void note_lost_nodes(const Table& lesions) {
    const Column& nodes = lesions.require("node");
    for (size_t row = 0; row < lesions.rows(); ++row)
      if (!nodes.missing(row)) lost_nodes_.push_back(nodes.text(row));
  }

  // Connections go in two arrays, as the slots at their ends.
  Settings layout(FileSink& arrays) const {
    const backprop::Graph& graph = network_.graph();
    write_array("from", mapped(graph.connections, &backprop::Connection::from), arrays);
    write_array("to", mapped(graph.connections, [&](auto& link) { return graph.slot_of(link.to); }),
                arrays);
    const backprop::Learning& learning = phase().simulator.regime().learning;
    return Settings::section({{"units", units_tree(network_.project())},
                              {"phases", list_of(network_.phases())},
                              {"sweeps", phase().sweeps},
                              {"hasLesion", !phase().lesion.is_empty()},
                              {"learningRate", double{learning.rate}},
                              {"momentum", double{learning.momentum}},
                              {"testPatterns", static_cast<int64_t>(phase().test.size())}});
  }

  tlearn::Responses responses() const {
    return network_.responses(phase(), tlearn::Kept::kAllActivations, monitor_);
  }

  Settings test(int64_t pattern) const {
    const tlearn::Responses all = responses();
    const tlearn::Score score = tlearn::scores_of(all)[0];
    const size_t shown = std::min<size_t>(pattern, phase().test.size() - 1);
    return Settings::section({{"error", score.error},
                              {"accuracy", score.accuracy},
                              {"view", test_pattern_tree(network_.project(), all, shown)}});
  }

  Settings hidden_space() const {
    const backprop::States states = tlearn::hidden_states(phase(), responses().item_activations);
    if (states.items.size() < 2)
      reject({}, "hidden states can be clustered only if there are hidden nodes, and two items");
    return Settings::list(
        {shown_chart_tree(cluster_chart(backprop::cluster_tree("clusters", states))),
         shown_chart_tree(components_chart(backprop::principal_components("components", states)))});
  }

  const Monitor& monitor_;
  SteppedTlearn network_;
  std::vector<std::string> lost_nodes_;
};

}  // namespace

std::unique_ptr<LiveNetwork> live_tlearn(const ExperimentSource& source, int64_t participant,
                                         const Monitor& monitor) {
  return std::make_unique<LiveTlearn>(source, participant, monitor);
}

}  // namespace deltalab::web
