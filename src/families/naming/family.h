#pragma once

#include "families/naming/model.h"
#include "families/naming/stimuli.h"

namespace deltalab::naming {

// Picture naming: Oppenheim, Dell and Schwartz's network, and Seip's two extensions.
Family family(const std::vector<ModelKind>& kinds = model_kinds());

// The words that the networks of this experiment learn, and those that they are tested on.
LearnedWords learned_words(const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::naming
