#include "host/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/text.h"
#include "formats/unicode.h"
#include "host/os/process.h"

namespace deltalab {
namespace {

// Broken at spaces if `descriptor` is a terminal. Later lines begin with `indent`.
std::string broken(const std::string& paragraph, int descriptor, const std::string& indent) {
  const size_t width = std::min<size_t>(os::terminal_width(descriptor), 100);
  if (width == 0) return paragraph + "\n";
  std::string text;
  size_t used = 0;
  for (const std::string& word : split(paragraph, ' ')) {
    if (used > indent.size() && !word.empty() && used + display_width(word) >= width) {
      text.back() = '\n';
      text += indent;
      used = indent.size();
    }
    text += word + ' ';
    used += display_width(word) + 1;
  }
  text.back() = '\n';
  return text;
}

std::string time_left(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s left", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min left", seconds / 60);
  return fmt::format("{:.1f} h left", seconds / 3600);
}

std::string cell_text(const Column& column, size_t row, int decimals) {
  if (column.type != ColumnType::kReal || column.missing(row)) return column.text(row);
  const bool is_swept = column.meaning.role == ColumnRole::kSweptKey;
  return is_swept ? column.text(row) : fmt::format("{:.{}f}", column.values[row], decimals);
}

}  // namespace

void ProgressBar::show(const std::string& task, double done) {
  const Clock::time_point now = Clock::now();
  if (task != task_) {
    task_ = task;
    started_ = now;
    done_at_start_ = done;
  }
  const double seconds = std::chrono::duration<double>(now - started_).count();
  if (done >= 1) erase();
  if (done >= 1 || seconds < 0.2 || now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  const size_t width = os::terminal_width(STDERR_FILENO);
  if (width == 0) return;
  constexpr size_t kBarWidth = 24;
  const double gained = done - done_at_start_;
  const std::string line = fmt::format("{} [{:-<{}}] {:3.0f}%  {}", legible(task),
                                       std::string(static_cast<size_t>(done * kBarWidth), '#'),
                                       kBarWidth, std::floor(100 * done),
                                       gained > 0 ? time_left(seconds * (1 - done) / gained) : "");
  os::print_to_standard_error("\r" + line.substr(0, width - 1) + "\033[K");
  visible_ = true;
}

void ProgressBar::erase() {
  if (visible_) os::print_to_standard_error("\r\033[K");
  visible_ = false;
}

std::string wrapped(const std::string& paragraph) {
  return broken(legible(paragraph), STDOUT_FILENO, "");
}

void print_message(std::string_view kind, std::string_view message) {
  std::fflush(stdout);
  for (const std::string& line : split(fmt::format("{}: {}", kind, message), '\n'))
    os::print_to_standard_error(broken(legible(line), STDERR_FILENO, "  "));
}

std::string aligned(const Table& table, std::span<const std::string> columns, size_t most_rows,
                    int decimals) {
  const std::vector<std::string> all = table.column_names();
  std::vector<std::string> lines(std::min(table.rows(), most_rows) + 1);
  for (const std::string& name : columns.empty() ? all : columns) {
    const Column& column = table.require(name);
    std::vector<std::string> cells{legible(name)};
    for (size_t row = 0; row + 1 < lines.size(); ++row)
      cells.push_back(legible(cell_text(column, row, decimals)));
    size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, display_width(cell));
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::string gap(width - display_width(cells[line]), ' ');
      lines[line] +=
          "  " + (column.type == ColumnType::kText ? cells[line] + gap : gap + cells[line]);
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

}  // namespace deltalab
