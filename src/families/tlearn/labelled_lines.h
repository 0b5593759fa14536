// What `deltalab tlearn` prints for each sweep, when it is to be labelled.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "families/tlearn/items.h"
#include "families/tlearn/materials.h"

namespace deltalab::tlearn {

struct LabelRequest {
  PatternSource source;
  Settings names, node_names;  // files, if given
  bool shows_outputs = false;  // else the selected nodes
};

class LabelledLines {
 public:
  // `simulator` must outlive this.
  LabelledLines(const LabelRequest& request, const Simulator& simulator, const Notation& notation,
                Inputs& inputs);

  const std::vector<std::string>& heading() const { return heading_; }
  // The item; for outputs with symbols, the target and the response; then the activations. With
  // BPTT they are the newest copy's, which has that item as its input.
  std::vector<std::string> cells(const Run& run, size_t sweep) const;

 private:
  const Simulator& simulator_;
  std::shared_ptr<const Material> material_;
  Items items_;  // of the file's patterns, without repeats
  Code code_;
  std::vector<uint32_t> nodes_;
  std::vector<std::string> heading_{"item"};
};

}  // namespace deltalab::tlearn
