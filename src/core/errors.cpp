#include "core/errors.h"

namespace deltalab {

std::string located(const SourcePosition& where, const std::string& message) {
  if (where.file.empty()) return message;
  if (where.line == 0) return fmt::format("{}: {}", where.file, message);
  return fmt::format("{}:{}: {}", where.file, where.line, message);
}

}  // namespace deltalab
