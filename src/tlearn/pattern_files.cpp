#include "tlearn/pattern_files.h"

#include <algorithm>

#include "base/memory.h"
#include "base/text.h"

namespace deltalab::tlearn {
namespace {

// tlearn's own stand-in for `*`.
constexpr float kDontCareValue = -9999;

// A .data or a .teach file, read up to its first pattern.
class PatternReader {
 public:
  // `noun` is "input" or "output", and a pattern has `width` of them.
  PatternReader(const SourceText& source, std::string_view noun, uint32_t width)
      : tokens_(source), noun_(noun), width_(width), is_teach_(noun == "output") {
    localist_ = tokens_.accept("localist");
    if (!localist_ && !tokens_.accept("distributed"))
      reject(tokens_.position(), "the file must start with 'distributed' or 'localist', not {}",
             tokens_.peek().shown());
    count_position_ = tokens_.position();
    count_ = tokens_.take_integer("the number of patterns", 1, kMostPatterns);
    if (count_ * width > kMostPatternValues)
      reject(count_position_, "patterns times {}s may be at most {}", noun, kMostPatternValues);
    words_ = tokens_.count_left();
  }

  size_t count() const { return count_; }
  const SourcePosition& count_position() const { return count_position_; }

  // The oldest tlearn starts each row of a .teach file with the position where it takes effect.
  bool has_stamps() const { return is_teach_ && words_ == count_ * (row_words() + 1); }

  size_t take_stamp(size_t least, size_t patterns) {
    const std::string what =
        fmt::format("each row has one value too many for {}, so its first, taken as a time stamp,",
                    counted(width_, noun_));
    if (least >= patterns) reject(tokens_.position(), "{} is beyond the last pattern", what);
    return tokens_.take_integer(what, least, patterns - 1);
  }

  void check_length() {
    if (words_ == count_ * row_words() || has_stamps()) return;
    const std::string need =
        localist_ ? fmt::format("one list of {}s", noun_) : counted(width_, "value");
    // Rows need not be lines, but they nearly always are, so a line of another length is the clue.
    while (!tokens_.at_end()) {
      const Token first = tokens_.peek();
      size_t on_line = 0;
      for (; !tokens_.at_end() && tokens_.peek().line == first.line; ++on_line) take_any_value();
      if (row_words() == 0 || on_line % row_words() != 0 || (localist_ && on_line > 1))
        reject(tokens_.position(first), "this line has {}, but a pattern needs {}",
               counted(on_line, "value"), need);
    }
    reject(count_position_, "this announces {} of {} each, but the file holds {}",
           counted(count_, "pattern"), need, words_ / row_words());
  }

  void take_row(float* row) {
    if (!localist_) {
      std::generate_n(row, width_, [&] { return take_value(); });
      return;
    }
    const bool dont_care = is_teach_ && tokens_.accept("*");
    std::fill_n(row, width_, dont_care ? network::kDontCare : 0);
    if (dont_care) return;
    const SourcePosition where = tokens_.position();
    const std::vector<uint32_t> units = take_list(tokens_, {noun_, 0, width_});
    if (units.size() > 1 && !first_long_list_) first_long_list_ = where;
    for (const uint32_t unit : units)
      if (unit > 0) row[unit - 1] = 1;
  }

  const std::optional<SourcePosition>& first_long_list() const { return first_long_list_; }

 private:
  size_t row_words() const { return localist_ ? 1 : width_; }

  float take_value() {
    if (is_teach_ && tokens_.peek().text.starts_with('*')) {
      tokens_.take();
      return network::kDontCare;
    }
    const float value = tokens_.take_real(is_teach_ ? "a target" : "an input");
    return is_teach_ && value == kDontCareValue ? network::kDontCare : value;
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
  bool localist_ = false;
  size_t count_ = 0;
  size_t words_ = 0;
  SourcePosition count_position_;
  std::optional<SourcePosition> first_long_list_;
};

network::Patterns parse_data(const SourceText& source, const network::Graph& graph) {
  PatternReader reader(source, "input", graph.inputs);
  reader.check_length();
  if (reader.count() * graph.outputs.size() > kMostPatternValues)
    reject(reader.count_position(), "patterns times outputs may be at most {}", kMostPatternValues);
  require_memory(sizeof(float) * reader.count() * (graph.inputs + graph.outputs.size()),
                 reader.count_position(), "holding these patterns");
  network::Patterns patterns{reader.count()};
  patterns.inputs.resize(patterns.count * graph.inputs);
  for (size_t row = 0; row < patterns.count; ++row)
    reader.take_row(patterns.inputs.data() + row * graph.inputs);
  patterns.targets.resize(patterns.count * graph.outputs.size(), network::kDontCare);
  return patterns;
}

void parse_teach(const SourceText& source, const std::string& data_name, bool in_sequence,
                 network::Patterns& patterns, std::vector<std::string>& notes) {
  const size_t width = patterns.targets.size() / patterns.count;
  PatternReader reader(source, "output", width);
  reader.check_length();
  if (reader.count() != patterns.count && !reader.has_stamps()) {
    const std::string mismatch =
        fmt::format("this file has {}, but {} has {}", counted(reader.count(), "pattern"),
                    data_name, patterns.count);
    if (reader.count() > patterns.count || !in_sequence)
      reject(reader.count_position(), "{}", mismatch);
    notes.push_back(located(reader.count_position(),
                            mismatch + "; as in tlearn, its last pattern serves for the rest"));
  }
  float* targets = patterns.targets.data();
  size_t filled = 0;
  const auto hold_until = [&](size_t end) {
    for (; filled < end; ++filled)
      if (filled > 0) std::copy_n(targets + (filled - 1) * width, width, targets + filled * width);
  };
  for (size_t row = 0; row < reader.count(); ++row) {
    if (reader.has_stamps()) hold_until(reader.take_stamp(filled, patterns.count));
    reader.take_row(targets + filled++ * width);
  }
  hold_until(patterns.count);
  if (const auto& where = reader.first_long_list())
    notes.push_back(
        located(*where, "every output in a list is turned on; xtlearn read only the first"));
}

void parse_reset(const SourceText& source, std::vector<uint8_t>& resets) {
  Tokens tokens(source);
  const SourcePosition count_position = tokens.position();
  const size_t count = tokens.take_integer("the number of resets", 0, kMostPatterns);
  if (const size_t found = tokens.count_left(); found != count)
    reject(count_position, "this announces {}, but the file holds {}", counted(count, "reset"),
           found);
  for (int64_t last = -1; !tokens.at_end();) {
    const SourcePosition where = tokens.position();
    const int64_t position =
        tokens.take_integer("a reset's position, counting patterns from 0,", 0, resets.size() - 1);
    if (position <= last) reject(where, "resets must ascend, but {} follows {}", position, last);
    resets[position] = 1;
    last = position;
  }
}

}  // namespace

std::string project_file(std::string path, std::string_view ending) {
  const size_t dot = std::min(path.rfind('.'), path.size());
  const std::string own = lower_case(path.substr(dot));
  if (own == ".cf" || own == ".data" || own == ".teach" || own == ".reset") path.resize(dot);
  return path.append(ending);
}

Material parse_material(const PatternFiles& files, const network::Graph& graph, bool in_sequence,
                        std::vector<std::string>& notes) {
  Material material{parse_data(files.data, graph)};
  if (files.teach)
    parse_teach(*files.teach, files.data.name, in_sequence, material.patterns, notes);
  material.resets.resize(material.patterns.count);
  if (files.reset) parse_reset(*files.reset, material.resets);
  return material;
}

}  // namespace deltalab::tlearn
