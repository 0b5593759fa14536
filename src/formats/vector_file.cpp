#include "formats/vector_file.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <unordered_set>
#include <utility>

#include "core/headings.h"
#include "formats/decimal_marks.h"
#include "formats/sheet.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";

bool is_gap(char c) { return c == ' ' || c == '\t'; }

std::string_view without_final_gaps(std::string_view text) {
  while (!text.empty() && (is_gap(text.back()) || text.back() == '\r')) text.remove_suffix(1);
  return text;
}

// Removes and returns the first field; empty if there is none.
std::string_view take_field(std::string_view& text) {
  text.remove_prefix(std::find_if_not(text.begin(), text.end(), is_gap) - text.begin());
  const std::string_view field(text.begin(), std::find_if(text.begin(), text.end(), is_gap));
  text.remove_prefix(field.size());
  return field;
}

// Every byte of the file passes through here. The inner loop has a fixed length so that the
// compiler turns it into vector instructions.
size_t count_gaps(std::string_view text) {
  constexpr size_t kAtOnce = 128;
  size_t gaps = 0;
  for (; text.size() >= kAtOnce; text.remove_prefix(kAtOnce)) {
    unsigned char found = 0;
    for (size_t i = 0; i < kAtOnce; ++i)
      found += static_cast<int>(text[i] == ' ') + static_cast<int>(text[i] == '\t');
    gaps += found;
  }
  return gaps + std::count_if(text.begin(), text.end(), is_gap);
}

// What precedes the line's last `dimensions` fields; nothing if it has too few.
std::optional<std::string_view> token_of(std::string_view line, size_t dimensions) {
  if (count_gaps(line) == dimensions)
    return std::string_view(line.begin(), std::find_if(line.begin(), line.end(), is_gap));
  for (size_t field = 0; field < dimensions; ++field) {
    while (!line.empty() && !is_gap(line.back())) line.remove_suffix(1);
    if (line.empty()) return {};
    line = without_final_gaps(line);
  }
  return line;
}

bool is_quoted(std::string_view token) {
  return token.size() > 2 && token.front() == '"' && token.back() == '"';
}

// One of the first lines, from which the layout is told.
struct SampleLine {
  std::string_view text;
  std::vector<std::string_view> fields;
  size_t numbers = 0;  // at its end, not counting the first field

  explicit SampleLine(std::string_view line) : text(line) {
    while (!line.empty()) fields.push_back(take_field(line));
    const auto is_value = [](std::string_view field) {
      return parse_number(field) || means_no_number(field);
    };
    numbers = std::find_if_not(fields.rbegin(), fields.rend() - 1, is_value) - fields.rbegin();
  }
};

std::vector<SampleLine> sample_lines(std::string_view text) {
  constexpr size_t kLinesTried = 100;
  if (text.size() >= kStreamBlock) text = text.substr(0, text.rfind('\n') + 1);
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<SampleLine> lines;
  while (!text.empty() && lines.size() < kLinesTried) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!without_final_gaps(line).empty()) lines.emplace_back(without_final_gaps(line));
  }
  return lines;
}

std::optional<size_t> whole_number(std::string_view field) {
  constexpr size_t kMostDigits = 15;
  if (field.size() > kMostDigits || field.find_first_not_of("0123456789") != std::string::npos)
    return {};
  return static_cast<size_t>(parse_number(field).value_or(0));
}

std::optional<VectorLayout> stated_layout(const SampleLine& first) {
  if (first.fields.size() != 2) return {};
  const std::optional<size_t> rows = whole_number(first.fields[0]);
  const std::optional<size_t> dimensions = whole_number(first.fields[1]);
  if (!rows || !dimensions || *dimensions == 0) return {};
  return VectorLayout{*dimensions, rows};
}

size_t usual_dimensions(std::span<const SampleLine> lines) {
  std::map<size_t, size_t> counts;
  for (const SampleLine& line : lines) ++counts[line.numbers];
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

// Such as "word 1 2 3", or the numbers with which pandas heads its columns.
bool is_numbered_header(const SampleLine& line) {
  bool counts = line.fields.size() > 3;
  for (size_t index = 1; index < line.fields.size(); ++index) {
    const std::optional<size_t> number = whole_number(line.fields[index]);
    if (!number) return false;
    counts = counts && (index == 1 || whole_number(line.fields[index - 1]) == *number - 1);
  }
  return counts || names_word_column(line.fields[0]);
}

// Without a count line, the rows must not be what the table reader would understand better.
bool are_bare_vectors(std::span<const SampleLine> lines, size_t dimensions) {
  const SampleLine& first = lines[0];
  if (dimensions < 2 || first.numbers < dimensions || is_quoted(first.fields[0]) ||
      is_numbered_header(first))
    return false;
  constexpr size_t kFewestPublished = 25;  // dimensions; a narrower file may have been typed
  const bool is_embedding =
      dimensions >= kFewestPublished && first.text.find("\t-") != std::string::npos;
  size_t single_tokens = 0;
  size_t ragged = 0;
  bool has_words = false;
  for (const SampleLine& line : lines) {
    if (std::count(line.text.begin(), line.text.end(), '\t') > 1 &&
        (!is_embedding || line.text.find("\t\t") != std::string::npos))
      return false;
    single_tokens += line.fields.size() == dimensions + 1;
    ragged += line.numbers < dimensions;
    has_words = has_words || !(parse_number(line.fields[0]) || means_no_number(line.fields[0]));
  }
  return has_words && 2 * single_tokens > lines.size() &&
         (ragged == 0 || dimensions >= kFewestPublished);
}

void add_numbers(const VectorRow& row, Table& table) {
  const SourcePosition where{table.name, row.line};
  std::string_view numbers = std::string_view(row.text).substr(row.numbers_begin);
  for (size_t index = 1; index < table.columns.size(); ++index) {
    const std::string_view field = take_field(numbers);
    if (field.empty())
      reject(where, "'{}' has {}, and other words have {}; the file is damaged or cut short",
             row.word, counted(index - 1, "number"), table.columns.size() - 1);
    std::optional<double> value = parse_number(field);
    if (!value) value = parse_number(plain_number(field, '.').value_or(""));
    if (!value && !means_no_number(field))
      reject(where, "'{}' in the vector of '{}' is not a number", legible(field), row.word);
    table.columns[index].values.push_back(value.value_or(kMissing));
  }
}

}  // namespace

std::optional<VectorLayout> vector_layout(const std::string& name, std::string_view first_block) {
  const std::string text =
      is_gzip(first_block) ? gunzip_start(name, first_block) : std::string(first_block);
  const std::vector<SampleLine> sample = sample_lines(text);
  if (sample.empty()) return {};
  const std::optional<VectorLayout> stated = stated_layout(sample[0]);
  const std::span<const SampleLine> lines = std::span(sample).subspan(stated.has_value());
  if (lines.empty()) return {};
  const size_t dimensions = usual_dimensions(lines);
  if (stated && dimensions == stated->dimensions) return stated;
  if (stated && dimensions == 0 && !is_text(text))
    reject({name},
           "these vectors are in word2vec's binary format; get the text version, or make it with "
           "gensim's save_word2vec_format(binary=False)");
  if (!are_bare_vectors(lines, dimensions)) return {};
  return VectorLayout{dimensions, stated ? stated->stated_rows : std::nullopt};
}

VectorReader::VectorReader(std::string name, ByteStream& bytes, VectorLayout layout,
                           TableOptions options, const Monitor& monitor,
                           std::function<void(std::string_view)> on_block)
    : name_(std::move(name)),
      layout_(layout),
      options_(std::move(options)),
      packed_([&bytes, &monitor, task = "Reading " + name_, on_block = std::move(on_block)] {
        monitor.throw_if_cancelled();
        monitor.progress(task, bytes.share_read());
        const std::string_view block = bytes.next();
        if (on_block) on_block(block);
        return block;
      }),
      expects_count_line_(layout.stated_rows.has_value()) {
  decode_text(name_, "", options_.encoding, options_.section + ".encoding");  // is it known?
  if (is_gzip(bytes.peek())) gzip_.emplace(name_, packed_);
  unread_ = next_block();
  if (unread_.starts_with(kByteOrderMark)) unread_.remove_prefix(kByteOrderMark.size());
}

std::string_view VectorReader::next_block() { return gzip_ ? gzip_->next() : packed_(); }

bool VectorReader::next_line(std::string& line) {
  constexpr size_t kLongestLine = 10'000'000;
  if (line_ == std::numeric_limits<int>::max()) reject({name_}, "the file has too many lines");
  ++line_;
  line.clear();
  for (;;) {
    const size_t end = unread_.find('\n');
    line += unread_.substr(0, end);
    if (end != std::string::npos) {
      unread_.remove_prefix(end + 1);
      return true;
    }
    if (line.size() > kLongestLine)
      reject({name_, line_}, "this line is longer than {} MB; the file is damaged",
             kLongestLine / 1'000'000);
    unread_ = next_block();
    if (unread_.empty()) return !line.empty();
  }
}

std::optional<std::string> VectorReader::decoded(std::string_view token) const {
  if (options_.encoding.empty() || is_ascii(token))
    return is_text(token) ? std::optional<std::string>(token) : std::nullopt;
  try {
    return decode_text(name_, token, options_.encoding, "");
  } catch (const InputError&) {
    return {};
  }
}

bool VectorReader::next(VectorRow& row) {
  while (next_line(row.text)) {
    row.text.resize(without_final_gaps(row.text).size());
    if (row.text.empty() || std::exchange(expects_count_line_, false)) continue;
    ++rows_;
    std::string_view rest = row.text;
    const std::optional<std::string_view> whole_token = token_of(row.text, layout_.dimensions);
    std::string_view token = whole_token ? *whole_token : take_field(rest);
    row.is_short = !whole_token;
    row.numbers_begin = token.data() + token.size() - row.text.data();
    // pandas puts quotes round a word with a space in it.
    if (is_quoted(token) && token.find(' ') != std::string::npos)
      token = token.substr(1, token.size() - 2);
    const std::optional<std::string> word = decoded(token);
    if (!word) {
      unreadable_.add(fmt::format("line {}", line_));
      continue;
    }
    row.line = line_;
    row.word = *word;
    tidy_cell(row.word);
    row.was_tidied = row.word != *word;
    if (!row.word.empty()) return true;
  }
  return false;
}

Table vector_table(const std::string& name, size_t dimensions, std::span<const VectorRow> rows) {
  check_table_size({name}, dimensions + 1, (dimensions + 1) * rows.size());
  Table table{.name = name, .columns = {{placeholder_name(0), ColumnType::kText}}};
  for (size_t index = 1; index <= dimensions; ++index)
    table.columns.emplace_back(Column{placeholder_name(index)}).values.reserve(rows.size());
  std::unordered_set<std::string_view> as_written;
  for (const VectorRow& row : rows)
    if (!row.was_tidied) as_written.insert(row.word);
  for (const VectorRow& row : rows) {
    if (row.was_tidied && as_written.contains(row.word)) continue;
    table.columns[0].add_text(row.word);
    table.lines.push_back(row.line);
    add_numbers(row, table);
  }
  return table;
}

}  // namespace deltalab
