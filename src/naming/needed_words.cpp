#include "naming/needed_words.h"

#include "naming/phases.h"
#include "naming/procedure.h"

namespace deltalab::naming {

WantedWords needed_words(const Parameters& experiment, Inputs& inputs) {
  // A procedure asks the source only for its own sets, which vectors lack, and for "the rest".
  const Vocabulary unread{.source = experiment["vocabulary.norms"].text, .fold = inputs.fold};
  std::vector<StimulusNames> names;
  for (const PhaseParameters& phase : read_phases(experiment)) {
    if (phase.parameters["procedure.fillers"].text == "rest") return every_word();
    names.push_back(procedure_kind(phase.parameters).read_words(phase.parameters, inputs, unread));
  }
  return wanted_words(names);
}

}  // namespace deltalab::naming
