#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <limits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "host/os/process.h"

namespace deltalab::os {
namespace {

std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) {
  if (interrupted.exchange(true)) return;
  const itimerval deadline{.it_value = {.tv_usec = 1000L * kGraceMilliseconds}};
  ::setitimer(ITIMER_REAL, &deadline, nullptr);
}

void handle_signals() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  std::signal(SIGALRM, [](int /*signal*/) { ::_exit(kInterruptedStatus); });
  // A file over the size limit should be an error with a message, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
}

// A stream that the caller closed would lend its number to the next file opened, and messages would
// land in a table. Its stand-in is read-only, so that writing to it still fails.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
}

}  // namespace

std::vector<std::string> start_program(int count, char** words) {
#ifdef __GLIBC__
  // Every unit of work frees what the next one allocates. Handing that back to the system each
  // time costs as much as formatting the rows.
  constexpr int kKeptBytes = 16 << 20;
  mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes);
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
#endif
  reserve_standard_streams();
  handle_signals();
  return {words + 1, words + count};
}

bool is_interrupted() { return interrupted; }

size_t terminal_width(int descriptor) {
  if (::isatty(descriptor) == 0) return 0;
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print_to_standard_error(std::string_view text) {
  const auto on_broken_pipe = std::signal(SIGPIPE, SIG_IGN);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::signal(SIGPIPE, on_broken_pipe);
}

double address_space_limit() {
  rlimit limit{};
  const bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return is_limited ? limit.rlim_cur : std::numeric_limits<double>::infinity();
}

}  // namespace deltalab::os
