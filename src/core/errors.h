#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace deltalab {

// Where a user wrote something. `file` may also be "--set" or empty; line 0 means unknown.
struct SourcePosition {
  std::string file;
  int line = 0;
};

// "file:line: message", leaving out what is unknown.
std::string located(const SourcePosition& where, const std::string& message);

// The user's mistake (exit status 2). Any other exception is ours or the system's.
class InputError : public std::runtime_error {
 public:
  InputError(const SourcePosition& where, const std::string& message)
      : std::runtime_error(located(where, message)),
        file_size_(where.file.size()),
        line_(where.line),
        cause_begins_(located(where, "").size()) {}

  SourcePosition where() const { return {std::string(what(), file_size_), line_}; }

  // The message without its position. Results quote this, since a rerun's position would differ.
  const char* cause() const { return what() + cause_begins_; }

 private:
  size_t file_size_;  // no string is kept, since copying an exception must not throw
  int line_;
  size_t cause_begins_;
};

// More than this machine or browser can hold. Another may manage.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

// Values that are each valid but cannot go together. A sweep skips and counts such points.
class ImpossibleDesign : public InputError {
 public:
  using InputError::InputError;
};

// The user asked to stop (exit status 130).
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

// The message should name the offending thing, the rule it broke and, if there is one, the remedy.
template <class Error = InputError, class... Args>
[[noreturn]] void reject(const SourcePosition& where, fmt::format_string<Args...> message,
                         Args&&... args) {
  throw Error(where, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace deltalab
