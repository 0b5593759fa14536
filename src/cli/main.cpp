#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include "cli/commands.h"
#include "core/memory.h"
#include "formats/unicode.h"
#include "host/os/process.h"
#include "host/terminal.h"

namespace deltalab {
namespace {

enum ExitStatus { kDone = 0, kFailure = 1, kWrongInput = 2, kInterrupted = os::kInterruptedStatus };

std::vector<Command> commands() {
  return {
      init_command(),      run_command(),   norms_command(),  design_command(),  fit_command(),
      replicate_command(), merge_command(), tlearn_command(), cluster_command(), keys_command(),
  };
}

void require_output_delivered() {
  const int cause = std::fflush(stdout) != 0 ? errno : EIO;
  if (std::ferror(stdout) != 0)
    throw std::system_error(cause, std::generic_category(), "cannot write to standard output");
}

ExitStatus run(const std::vector<std::string>& words) {
  ProgressBar bar;
  const auto say = [&](std::string_view kind, std::string_view message) {
    bar.erase();
    print_message(kind, message);
  };
  const Monitor monitor{
      .cancelled = os::is_interrupted,
      .on_progress = [&](const std::string& task, double done) { bar.show(task, done); },
      .on_warning = [&](const std::string& message) { say("warning", legible(message)); },
      .on_note = [&](const std::string& message) { say("note", legible(message)); }};
  try {
    dispatch(commands(), words, monitor);
    require_output_delivered();
    return kDone;
  } catch (const InputError& error) {
    say("error", error.what());
    return kWrongInput;
  } catch (const Interrupted&) {
    say("interrupted", "earlier results are untouched; `run` and `merge` resume if given again");
    return kInterrupted;
  } catch (const std::bad_alloc&) {
    say("error", "out of memory; fewer --threads need less");
  } catch (const std::system_error& error) {
    say("error", error.what());
  } catch (const std::exception& error) {
    say("internal error", error.what());
  }
  return kFailure;
}

}  // namespace
}  // namespace deltalab

int main(int count, char** words) {
  deltalab::memory_allowance = deltalab::os::address_space_limit;
  return deltalab::run(deltalab::os::start_program(count, words));
}
