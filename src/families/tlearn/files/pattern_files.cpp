#include "families/tlearn/files/pattern_files.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/headings.h"
#include "core/memory.h"
#include "core/text.h"

namespace deltalab::tlearn {
namespace {

// tlearn's own stand-in for `*`.
constexpr float kDontCareValue = -9999;

// Calls visit(line, words) for each line that is left and has words, and takes none.
void for_each_line(Tokens& tokens, const std::function<void(int, size_t)>& visit) {
  int line = 0;
  size_t words = 0;
  tokens.look_ahead([&](const Token& word) {
    if (word.line != line && words > 0) visit(line, std::exchange(words, 0));
    line = word.line;
    ++words;
  });
  if (words > 0) visit(line, words);
}

// A .data or a .teach file, read up to its first pattern.
class PatternReader {
 public:
  // `noun` is "input" or "output", and a pattern has `width` of them.
  PatternReader(const SourceText& source, std::string_view noun, uint32_t width,
                std::vector<std::string>& warnings)
      : tokens_(source),
        noun_(noun),
        width_(width),
        is_teach_(noun == "output"),
        warnings_(warnings) {
    localist_ = tokens_.accept("localist");
    if (!localist_ && !tokens_.accept("distributed"))
      reject(tokens_.position(),
             "the file must start with 'distributed', 'localist' or 'symbolic', not {}",
             tokens_.peek().shown());
    if (!localist_) tokens_.pass_over_trailing_commas();
    count_position_ = tokens_.position();
    count_ = tokens_.take_integer("the number of patterns", 1, kMostPatterns);
    if (count_ * width > kMostPatternValues)
      reject(count_position_, "patterns times {}s may be at most {}", noun, kMostPatternValues);
    check_layout();
  }

  size_t count() const { return count_; }
  const SourcePosition& count_position() const { return count_position_; }

  // The oldest tlearn starts each row of a .teach file with the position where it takes effect.
  bool has_stamps() const { return has_stamps_; }

  // Nothing if it is beyond the last of `patterns`.
  std::optional<size_t> take_stamp(size_t patterns) {
    const SourcePosition where = tokens_.position();
    const size_t stamp = tokens_.take_integer("a time stamp", 0, INT64_MAX);
    if (stamp < patterns) return stamp;
    warnings_.push_back(located(
        where, fmt::format("the time stamp {} is beyond the last pattern, so as in tlearn the rows "
                           "from here on are not used",
                           stamp)));
    return {};
  }

  void take_row(float* row) {
    if (!localist_) {
      std::generate_n(row, width_, [&] { return take_value(); });
      return;
    }
    const bool dont_care = is_teach_ && tokens_.accept("*");
    std::fill_n(row, width_, dont_care ? backprop::kDontCare : 0);
    if (dont_care || pass_over_absent_output()) return;
    const SourcePosition where = tokens_.position();
    const std::vector<uint32_t> units = take_list(tokens_, {noun_, 0, width_});
    if (units.size() > 1 && !first_long_list_) first_long_list_ = where;
    for (const uint32_t unit : units)
      if (unit > 0) row[unit - 1] = 1;
  }

  const std::optional<SourcePosition>& first_long_list() const { return first_long_list_; }

 private:
  size_t row_words() const { return localist_ ? 1 : width_; }

  std::string need() const {
    return localist_ ? fmt::format("one list of {}s", noun_) : counted(width_, "value");
  }

  // Line breaks mean nothing to tlearn, but rows are nearly always lines, so they are the clue to
  // what was meant.
  void check_layout() {
    size_t first_line_words = 0;
    bool flows = false;  // some line ends one pattern and leaves the next unfinished
    std::map<size_t, size_t> lines_by_length;
    const size_t row = std::max<size_t>(row_words(), 1);
    for_each_line(tokens_, [&](int /*line*/, size_t words) {
      if (words_ == 0) first_line_words = words;
      flows = flows || (words_ % row + words > row && (words_ % row != 0 || words % row != 0));
      words_ += words;
      ++lines_by_length[words];
    });
    const size_t stamped_words = count_ * (row + 1);
    has_stamps_ =
        is_teach_ && words_ >= stamped_words &&
        (words_ == stamped_words ? first_line_words != row : first_line_words == row + 1) &&
        stamps_ascend();
    const size_t needed = has_stamps_ ? stamped_words : count_ * row_words();
    if (words_ < needed) reject_too_few();
    if (!has_stamps_ && (flows || (words_ > needed && lines_by_length.size() > 1)))
      warn_of_ragged_lines(lines_by_length);
    if (words_ > needed)
      warnings_.push_back(located(
          count_position_,
          fmt::format("this announces {}, so as in tlearn the last {} of the file's {} {} not used",
                      counted(count_, "pattern"), words_ - needed, counted(words_, "value"),
                      words_ - needed == 1 ? "is" : "are")));
  }

  bool stamps_ascend() {
    size_t index = 0;
    double last = -1;
    bool ascend = true;
    tokens_.look_ahead([&](const Token& word) {
      if (index < count_ * (row_words() + 1) && index % (row_words() + 1) == 0) {
        const double stamp = parse_number(word.text).value_or(-1);
        ascend = ascend && stamp > last && stamp == std::floor(stamp);
        last = stamp;
      }
      ++index;
    });
    return ascend;
  }

  // Names the lines whose length is not the usual one, which for a picture is that of its rows.
  void warn_of_ragged_lines(const std::map<size_t, size_t>& lines_by_length) {
    constexpr size_t kMostLinesNamed = 6;
    const auto commonest =
        std::max_element(lines_by_length.begin(), lines_by_length.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    const bool is_picture = row_words() % commonest->first == 0 && commonest->second > 1 &&
                            !lines_by_length.contains(row_words());
    const size_t usual = is_picture ? commonest->first : row_words();
    std::vector<std::string> named;
    size_t odd = 0;
    size_t before = 0;
    SourcePosition first = count_position_;
    for_each_line(tokens_, [&](int line, size_t words) {
      const bool is_read = std::exchange(before, before + words) < count_ * row_words();
      if (words == usual || !is_read) return;
      if (odd++ == 0) first.line = line;
      if (named.size() < kMostLinesNamed)
        named.push_back(fmt::format("line {} has {}", line, words));
    });
    if (odd == 0) return;
    if (odd > named.size()) named.push_back(fmt::format("{} more differ", odd - named.size()));
    warnings_.push_back(located(
        first, fmt::format("a pattern needs {}, but {}. As in tlearn, line breaks are ignored, so "
                           "values flow into the next pattern",
                           need(), listed(named))));
  }

  [[noreturn]] void reject_too_few() {
    while (!tokens_.at_end()) {
      const Token first = tokens_.peek();
      size_t on_line = 0;
      for (; !tokens_.at_end() && tokens_.peek().line == first.line; ++on_line) take_any_value();
      if (on_line % row_words() != 0 || (localist_ && on_line > 1))
        reject(tokens_.position(first), "this line has {}, but a pattern needs {}",
               counted(on_line, "value"), need());
    }
    reject(count_position_, "this announces {} of {} each, but the file holds {}",
           counted(count_, "pattern"), need(), words_ / row_words());
  }

  // Takes a localist target that is beyond the last output, if the next is one.
  bool pass_over_absent_output() {
    if (!is_teach_ || parse_number(tokens_.peek().text).value_or(0) <= width_) return false;
    const Token target = tokens_.take();
    if (!std::exchange(has_absent_outputs_, true))
      warnings_.push_back(located(
          tokens_.position(target),
          fmt::format(
              "there is no output {}: a localist target counts the outputs from 1 to {}, "
              "and is not a node's number. As in tlearn, all targets of such a pattern are 0",
              target.text, width_)));
    return true;
  }

  float take_value() {
    if (is_teach_ && tokens_.peek().text.starts_with('*')) {
      tokens_.take();
      return backprop::kDontCare;
    }
    if (const std::string_view word = tokens_.peek().text;
        !word.empty() && word[0] >= 'a' && word[0] <= 'z')
      reject(tokens_.position(),
             "{} must be a number, but found {}; a file of symbols starts with 'symbolic'",
             is_teach_ ? "a target" : "an input", tokens_.peek().shown());
    const float value = tokens_.take_real(is_teach_ ? "a target" : "an input");
    return is_teach_ && value == kDontCareValue ? backprop::kDontCare : value;
  }

  void take_any_value() {
    if (localist_)
      tokens_.take();
    else
      take_value();
  }

  Tokens tokens_;
  std::string_view noun_;
  uint32_t width_;
  bool is_teach_;
  std::vector<std::string>& warnings_;
  bool localist_ = false;
  bool has_stamps_ = false;
  bool has_absent_outputs_ = false;
  size_t count_ = 0;
  size_t words_ = 0;
  SourcePosition count_position_;
  std::optional<SourcePosition> first_long_list_;
};

}  // namespace

void check_pattern_size(size_t patterns, size_t width, std::string_view noun,
                        const SourcePosition& where) {
  if (patterns > kMostPatterns)
    reject(where, "there may be at most {}", counted(kMostPatterns, "pattern"));
  if (patterns * width > kMostPatternValues)
    reject(where, "patterns times {}s may be at most {}", noun, kMostPatternValues);
  require_memory(sizeof(float) * patterns * width, where, "holding these patterns");
}

Material without_targets(size_t patterns, std::vector<float> inputs, size_t outputs,
                         const SourcePosition& where) {
  check_pattern_size(patterns, outputs, "output", where);
  return {.patterns = {patterns, std::move(inputs),
                       std::vector(patterns * outputs, backprop::kDontCare)},
          .resets = std::vector<uint8_t>(patterns)};
}

Material parse_data(const SourceText& source, const backprop::Graph& graph) {
  std::vector<std::string> warnings;
  PatternReader reader(source, "input", graph.inputs, warnings);
  Material material =
      without_targets(reader.count(), {}, graph.outputs.size(), reader.count_position());
  require_memory(sizeof(float) * reader.count() * (graph.inputs + graph.outputs.size()),
                 reader.count_position(), "holding these patterns");
  std::vector<float>& inputs = material.patterns.inputs;
  inputs.resize(reader.count() * graph.inputs);
  for (size_t row = 0; row < reader.count(); ++row)
    reader.take_row(inputs.data() + row * graph.inputs);
  material.warnings = std::move(warnings);
  return material;
}

void parse_teach(const SourceText& source, const std::string& data_name, bool in_sequence,
                 Material& material, std::vector<std::string>& notes) {
  backprop::Patterns& patterns = material.patterns;
  const size_t width = patterns.targets.size() / patterns.count;
  PatternReader reader(source, "output", width, material.warnings);
  if (reader.count() != patterns.count && !reader.has_stamps()) {
    const std::string mismatch =
        fmt::format("this file has {}, but {} has {}", counted(reader.count(), "pattern"),
                    data_name, patterns.count);
    const bool is_short = reader.count() < patterns.count;
    if (is_short && !in_sequence) reject(reader.count_position(), "{}", mismatch);
    material.warnings.push_back(
        located(reader.count_position(),
                mismatch + (is_short ? "; as in tlearn, its last pattern serves for the rest"
                                     : "; as in tlearn, the rest are not used")));
  }
  float* targets = patterns.targets.data();
  size_t filled = 0;
  const auto hold_until = [&](size_t end) {
    for (; filled < end; ++filled)
      if (filled > 0) std::copy_n(targets + (filled - 1) * width, width, targets + filled * width);
  };
  for (size_t row = 0; row < reader.count(); ++row) {
    if (reader.has_stamps()) hold_until(reader.take_stamp(patterns.count).value_or(patterns.count));
    if (filled == patterns.count) break;
    reader.take_row(targets + filled++ * width);
  }
  hold_until(patterns.count);
  if (const auto& where = reader.first_long_list())
    notes.push_back(
        located(*where, "every output in a list is turned on; xtlearn read only the first"));
}

void parse_reset(const SourceText& source, Material& material) {
  Tokens tokens(source);
  const SourcePosition count_position = tokens.position();
  const size_t count = tokens.take_integer("the number of resets", 0, kMostPatterns);
  if (const size_t found = tokens.count_left(); found != count) {
    const std::string mismatch =
        fmt::format("this announces {}, but the file holds {}", counted(count, "reset"), found);
    if (found < count) reject(count_position, "{}", mismatch);
    material.warnings.push_back(
        located(count_position, mismatch + "; as in tlearn, the rest are not used"));
  }
  bool ascend = true;
  for (int64_t index = 0, last = -1; std::cmp_less(index, count); ++index) {
    const SourcePosition where = tokens.position();
    const int64_t position =
        tokens.take_integer("a reset's position, counting patterns from 0,", 0, INT32_MAX);
    if (position <= last && std::exchange(ascend, false))
      material.warnings.push_back(located(
          where, fmt::format("resets should ascend, but {} follows {}; as in tlearn, such a "
                             "reset comes one pattern after the one before it",
                             position, last)));
    last = std::max(position, last + 1);
    if (std::cmp_greater_equal(last, material.resets.size())) {
      material.warnings.push_back(located(
          where, fmt::format("the patterns are counted from 0 to {}, so as in tlearn the reset at "
                             "{} and any after it never happen",
                             material.resets.size() - 1, last)));
      return;
    }
    material.resets[last] = 1;
  }
}

std::string project_file(std::string path, std::string_view ending) {
  // refuse_misnamed then says what to do about it.
  if (lower_case(path).ends_with(".cf.txt")) path.resize(path.rfind('.'));
  const size_t dot = std::min(path.rfind('.'), path.size());
  const std::string own = lower_case(path.substr(dot));
  if (own == ".cf" || own == ".data" || own == ".teach" || own == ".reset") path.resize(dot);
  return path.append(ending);
}

void refuse_misnamed(const std::string& name, const SourcePosition& where,
                     const std::function<bool(const std::string&)>& exists) {
  if (exists(name)) return;
  for (const std::string ending : {".txt", ".rtf"})
    if (exists(name + ending))
      reject(where,
             "there is no '{0}', but there is '{0}{1}': an editor added the ending {1}, which your "
             "computer may hide. {2} '{0}'",
             name, ending, ending == ".txt" ? "Rename it to" : "Save it as plain text, named");
  if (const std::string hint = pasted_character_hint(name); !hint.empty())
    reject(where, "there is no '{}'{}", name, hint);
}

bool is_spreadsheet(const Settings& file) {
  const std::string name = lower_case(file.text);
  return file.table || name.ends_with(".csv") || name.ends_with(".tsv") ||
         name.ends_with(".xlsx") || name.ends_with(".gz");
}

const Column* item_column(const Table& table) {
  return first_column(table, {"item", "name", "label", "word"});
}

}  // namespace deltalab::tlearn
