#include <CLI/CLI.hpp>
#include <cmath>

#include "cli/command.h"
#include "core/text.h"
#include "core/version.h"

namespace deltalab {
namespace {

std::string key_of(const Option& option) { return split(option.names, ',').back(); }

void declare_command(CLI::App& parent, const Command& command) {
  CLI::App& app = *parent.add_subcommand(command.name, command.summary);
  app.footer(command.footer);
  for (const Option& option : command.options) {
    if (option.placeholder.empty()) {
      app.add_flag(option.names)->description(option.help);
      continue;
    }
    const bool is_positional = !option.names.starts_with('-');
    CLI::Option& added = *app.add_option(option.names)->description(option.help);
    added.type_name(is_positional ? "" : option.placeholder)->required(option.required);
    if (option.repeats) added.expected(1, -1)->allow_extra_args(is_positional)->take_all();
  }
  for (const Command& inner : command.subcommands) declare_command(app, inner);
  if (!command.subcommands.empty()) app.require_subcommand(1);
}

const Command& command_named(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  const std::string hint = pasted_character_hint(name);
  reject({}, "there is no command '{}'; there are {}{}", name, listed(names),
         hint.empty() ? did_you_mean(name, names) : hint);
}

// The parser takes such a flag for a value, and complains of something else.
void refuse_pasted_flags(const std::vector<std::string>& words) {
  constexpr size_t kLongestStart = 4;  // a hyphen, and the three bytes of a dash
  for (const std::string& word : words) {
    const std::string hint =
        pasted_character_hint(word.starts_with("--") ? word : word.substr(0, kLongestStart));
    if (!hint.empty()) reject({}, "'{}' is not understood{}", word, hint);
  }
}

void run_parsed(const CLI::App& parent, const std::vector<Command>& commands,
                const Monitor& monitor) {
  const CLI::App& app = *parent.get_subcommands().at(0);
  const Command& command = command_named(commands, app.get_name());
  if (!command.subcommands.empty()) {
    run_parsed(app, command.subcommands, monitor);
    return;
  }
  Arguments arguments;
  for (const Option& option : command.options)
    if (const CLI::Option* given = app.get_option(key_of(option)); given->count() > 0)
      arguments.values[key_of(option)] = given->results();
  command.run(arguments, monitor);
}

}  // namespace

std::string Arguments::text(const std::string& name) const {
  return has(name) ? values.at(name).back() : "";
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>{};
}

int64_t Arguments::integer(const std::string& name, int64_t fallback, int64_t least,
                           int64_t most) const {
  if (!has(name)) return fallback;
  const std::optional<double> number = parse_number(text(name));
  if (!number || *number != std::floor(*number) || *number < least || *number > most)
    reject({}, "{} must be a whole number from {} to {}, not '{}'{}", name, least, most, text(name),
           pasted_character_hint(text(name)));
  return static_cast<int64_t>(*number);
}

void dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words,
              const Monitor& monitor) {
  if (!words.empty() && words[0] == "help") {
    std::vector<std::string> topic(words.begin() + 1, words.end());
    topic.emplace_back("--help");
    dispatch(commands, topic, monitor);
    return;
  }
  const bool names_command = !words.empty() && !words[0].starts_with('-');
  if (names_command && command_named(commands, words[0]).parses_itself) {
    command_named(commands, words[0]).run({{{"FLAGS", {words.begin() + 1, words.end()}}}}, monitor);
    return;
  }
  CLI::App app("Psychology experiments on simulated participants that learn by error correction.",
               "deltalab");
  app.set_version_flag("--version", fmt::format("deltalab {}", program_version()));
  app.require_subcommand(1);
  for (const Command& command : commands) declare_command(app, command);
  app.footer(
      "To begin:\n  deltalab init blocked-cyclic\n"
      "  deltalab run blocked-cyclic/experiment.toml -o results\n\n"
      "Then open results/report.html. For more about a command, try: deltalab run --help");
  try {
    app.parse(words.empty() ? std::vector<std::string>{"--help"}
                            : std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return;
  } catch (const CLI::ParseError& error) {
    refuse_pasted_flags(words);
    reject({}, "{}; see deltalab {}--help", error.what(), names_command ? words[0] + " " : "");
  }
  run_parsed(app, commands, monitor);
}

}  // namespace deltalab
