// A command is described as data, so that only parser.cpp pays for compiling CLI11.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "core/settings.h"

namespace deltalab {

struct Option {
  std::string names;        // "-o,--output"; without a dash, a positional argument
  std::string placeholder;  // "DIR"; empty for a flag that takes no value
  std::string help;
  bool required = false;
  bool repeats = false;
};

// What was typed, under each option's last name: "--output", "EXPERIMENT".
struct Arguments {
  std::map<std::string, std::vector<std::string>> values;

  bool has(const std::string& name) const { return values.contains(name); }
  // Empty if absent.
  std::string text(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  // `fallback` if absent; an InputError unless a whole number from `least` to `most`.
  int64_t integer(const std::string& name, int64_t fallback, int64_t least, int64_t most) const;
};

struct Command {
  std::string name;
  std::string summary;  // one line
  std::string footer;   // examples, shown under the options
  std::vector<Option> options;
  std::vector<Command> subcommands;
  // The command parses its own flags, which arrive untouched as all("FLAGS").
  bool parses_itself = false;
  // Does the job and prints. Failure is an exception.
  std::function<void(const Arguments&, const Monitor&)> run;
};

// Parses the command line and runs the command that it names. A usage error is an InputError.
void dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words,
              const Monitor& monitor);

}  // namespace deltalab
