#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <new>
#include <system_error>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/commands.h"
#include "core/memory.h"
#include "formats/unicode.h"
#include "host/system.h"
#include "host/terminal.h"

namespace deltalab {
namespace {

enum ExitStatus { kDone = 0, kFailure = 1, kWrongInput = 2, kInterrupted = 130 };

std::vector<Command> commands() {
  return {
      init_command(),      run_command(),   norms_command(),  design_command(),  fit_command(),
      replicate_command(), merge_command(), tlearn_command(), cluster_command(), keys_command(),
  };
}

std::atomic<bool> interrupted = false;

// Work stops at its next poll. Code that cannot poll, such as a library reading a huge file, is cut
// off a moment later, which is safe because results are renamed into place.
void on_interrupt(int /*signal*/) {
  if (interrupted.exchange(true)) return;
  const itimerval deadline{.it_value = {.tv_usec = 800'000}};
  ::setitimer(ITIMER_REAL, &deadline, nullptr);
}

void handle_signals() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  std::signal(SIGALRM, [](int /*signal*/) { ::_exit(kInterrupted); });
  // A file over the size limit should be an error with a message, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
}

// A stream that the caller closed would lend its number to the next file opened, and messages would
// land in a table. Its stand-in is read-only, so that writing to it still fails.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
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
      .cancelled = [] { return interrupted.load(); },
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
#ifdef __GLIBC__
  // Every unit of work frees what the next one allocates. Handing that back to the system each
  // time costs as much as formatting the rows.
  constexpr int kKeptBytes = 16 << 20;
  mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes);
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
#endif
  deltalab::memory_allowance = deltalab::address_space_limit;
  deltalab::reserve_standard_streams();
  deltalab::handle_signals();
  return deltalab::run({words + 1, words + count});
}
