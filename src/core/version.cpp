#include "core/version.h"

namespace deltalab {

std::string_view program_version() { return DELTALAB_VERSION; }

}  // namespace deltalab
