#include "formats/eprime_log.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/text.h"
#include "formats/records.h"

namespace deltalab {
namespace {

constexpr std::string_view kLogStart = "*** Header Start ***";

// The header is level 1. A frame is written when it ends, so after those within it.
class LogReader {
 public:
  explicit LogReader(const std::string& name) : name_(name), records_(name) {}

  Sheet read(std::string_view text) && {
    for (std::string& line : split(text, '\n')) {
      ++line_;
      tidy_cell(line);
      read_line(line);
    }
    for (size_t row = 0; row < records_.size(); ++row)
      for (const auto& [name, value] : header_)
        if (!records_.has(row, name)) records_.set(row, name, value);
    return std::move(records_).sheet();
  }

 private:
  using Values = std::vector<std::pair<std::string, std::string>>;

  void read_line(const std::string& line) {
    const size_t colon = line.find(':');
    if (line == kLogStart && line_ > 1)
      reject({name_, line_}, "a second log starts here; give E-Prime's logs as separate files");
    if (line == "*** Header End ***") header_ = std::exchange(values_, {});
    if (line == "*** LogFrame Start ***") frame_line_ = line_;
    if (line == "*** LogFrame End ***") end_frame();
    if (colon == std::string::npos) return;
    const std::string name = line.substr(0, colon);
    const std::string value = line.substr(std::min(colon + 2, line.size()));
    if (name == "LevelName")
      levels_.push_back(value);
    else if (name == "Level" && frame_line_ == 0)
      start_frame(value);
    else
      values_.emplace_back(name, value);
  }

  void start_frame(const std::string& level) {
    const double number = parse_number(level).value_or(0);
    if (number < 1 || number > levels_.size())
      reject({name_, line_}, "'{}' is not one of the {} that the header names", level,
             counted(levels_.size(), "level"));
    level_ = static_cast<size_t>(number);
    values_.clear();
  }

  void end_frame() {
    if (level_ == 0) reject({name_, line_}, "this frame has no line 'Level:' before it");
    finished_.resize(levels_.size());
    if (level_ > 1 && (row_levels_.empty() || row_levels_.back() <= level_)) add_row();
    size_t first = records_.size();
    while (first > 0 && row_levels_[first - 1] > level_) --first;
    for (size_t row = first; row < records_.size(); ++row) {
      row_levels_[row] = level_;
      for (const auto& [name, value] : values_)
        records_.set(
            row, records_.has(row, name) ? fmt::format("{}[{}]", name, levels_[level_ - 1]) : name,
            value);
    }
    ++finished_[level_ - 1];
    std::fill(finished_.begin() + level_, finished_.end(), 0);
    level_ = 0;
    frame_line_ = 0;
  }

  void add_row() {
    records_.add_row(frame_line_);
    row_levels_.push_back(level_ + 1);
    for (size_t level = 1; level < level_; ++level)
      records_.set(records_.size() - 1, levels_[level], fmt::format("{}", finished_[level] + 1));
  }

  const std::string& name_;
  Records records_;
  std::vector<std::string> levels_;
  std::vector<size_t> finished_;    // frames of each level, within the frame around them
  std::vector<size_t> row_levels_;  // the outermost whose values each row has
  Values header_;
  Values values_;
  size_t level_ = 0;
  int line_ = 0;
  int frame_line_ = 0;  // 0 between frames
};

}  // namespace

bool is_eprime_log(std::string_view text) { return text.starts_with(kLogStart); }

Sheet read_eprime_log(const std::string& name, std::string_view text) {
  return LogReader(name).read(text);
}

}  // namespace deltalab
