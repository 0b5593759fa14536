#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <set>
#include <span>

#include <fmt/format.h>

#include "host/os/process.h"

namespace deltalab::os {
namespace {

std::atomic<bool> interrupted = false;

// Windows calls this on a thread of its own.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
  interrupted = true;
  Sleep(kGraceMilliseconds);
  return TerminateProcess(GetCurrentProcess(), kInterruptedStatus);
}

HANDLE handle_of(int descriptor) {
  return GetStdHandle(descriptor == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// Windows's shells leave wildcards to the program. A word that matches no file stays as it is.
std::set<std::string> expanded(const std::filesystem::path& word) {
  std::set<std::string> names;
  WIN32_FIND_DATAW found{};
  const bool has_wildcard = word.native().find_first_of(L"*?") != std::wstring::npos;
  HANDLE search = has_wildcard ? FindFirstFileW(word.c_str(), &found) : INVALID_HANDLE_VALUE;
  if (search != INVALID_HANDLE_VALUE) {
    do {
      if (found.cFileName[0] != L'.') names.insert((word.parent_path() / found.cFileName).string());
    } while (FindNextFileW(search, &found) != 0);
    FindClose(search);
  }
  if (names.empty()) names.insert(word.string());
  return names;
}

}  // namespace

std::vector<std::string> start_program(int count, char** /*words*/) {
  SetConsoleCtrlHandler(on_interrupt, TRUE);
  for (const int stream : {1, 2}) {
    _setmode(stream, _O_BINARY);  // so that what is redirected has the same bytes everywhere
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0)
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // main's own words have lost any letter that the computer's language lacks.
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, count).subspan(1))
    for (const std::string& name : expanded(word)) words.push_back(name);
  LocalFree(static_cast<void*>(wide));
  return words;
}

bool is_interrupted() { return interrupted; }

size_t terminal_width(int descriptor) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(descriptor), &screen) == 0) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void print_to_standard_error(std::string_view text) {
  // fmt knows how to show UTF-8 on a console, but throws if it cannot write.
  if (terminal_width(2) > 0)
    fmt::print(stderr, "{}", text);
  else
    std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);
}

double address_space_limit() { return std::numeric_limits<double>::infinity(); }

}  // namespace deltalab::os
