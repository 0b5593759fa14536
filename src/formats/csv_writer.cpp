// A trial is simulated in about the time that printf takes for one number, so this is tuned: text
// and small integers are formatted once and copied, and fixed decimals go through integers.
#include "formats/csv_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>

#include "core/text.h"

namespace deltalab {
namespace {

constexpr size_t kLongestNumber = 32;

bool needs_guard(std::string_view text) {
  if (!starts_like_formula(text)) return false;
  const bool is_negative_number = text[0] == '-' && parse_number(text);
  return !is_negative_number;
}

std::string escaped(std::string text, bool verbatim) {
  if (!verbatim && needs_guard(text)) text.insert(0, "'");
  // Spreadsheets in many countries split at semicolons too.
  const bool plain = text.find_first_of(",;\"\t\r\n") == std::string::npos &&
                     !text.starts_with(' ') && !text.ends_with(' ');
  if (plain) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// "0000" to "9999".
const auto& four_digits() {
  static constexpr auto kDigits = [] {
    std::array<char, 40004> digits{};  // with room for put_digits to read past the last
    for (int number = 0; number < 10000; ++number)
      for (int place = 3, rest = number; place >= 0; --place, rest /= 10)
        digits[4 * number + place] = static_cast<char>('0' + rest % 10);
    return digits;
  }();
  return kDigits;
}

struct SmallNumber {
  std::array<char, 3> digits;
  uint8_t size;
};

constexpr auto kSmallNumbers = [] {
  std::array<SmallNumber, 1000> numbers{};
  for (int number = 0; number < 1000; ++number) {
    auto& [digits, size] = numbers[number];
    size = 1 + (number >= 10) + (number >= 100);
    for (int place = size - 1, rest = number; place >= 0; --place, rest /= 10)
      digits[place] = static_cast<char>('0' + rest % 10);
  }
  return numbers;
}();

// The last `count` of the number's four digits. It may write up to four bytes.
char* put_digits(char* out, uint32_t number, uint32_t count) {
  std::memcpy(out, &four_digits()[4 * number + 4 - count], 4);
  return out + count;
}

// Up to 9999.
char* put_short(char* out, uint32_t number) {
  return put_digits(out, number, 1 + (number >= 10) + (number >= 100) + (number >= 1000));
}

inline char* put_whole(char* out, uint64_t number) {
  if (number > 99'999'999) return std::to_chars(out, out + kLongestNumber, number).ptr;
  if (number > 9999) return put_digits(put_short(out, number / 10000), number % 10000, 4);
  return put_short(out, number);
}

// Exactly if that is short, as a swept 0.12345678 is; otherwise with 7 significant digits.
char* put_real(char* out, double value) {
  constexpr ptrdiff_t kShort = 13;
  char* end = std::to_chars(out, out + kLongestNumber, value).ptr;
  if (end - out <= kShort) return end;
  return std::to_chars(out, out + kLongestNumber, value, std::chars_format::general, 7).ptr;
}

template <uint32_t kDecimals, uint32_t kScale>
[[gnu::always_inline]] inline char* put_fixed(char* out, double value) {
  if (!(std::abs(value) < 1e9)) return put_real(out, value);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and llround is a slow call
  const auto scaled = static_cast<uint64_t>(static_cast<int64_t>(std::abs(value) * kScale + 0.5));
  if (value < 0 && scaled > 0) *out++ = '-';
  out = put_whole(out, scaled / kScale);
  *out++ = '.';
  const uint32_t fraction = scaled % kScale;
  if constexpr (kDecimals > 4) out = put_digits(out, fraction / 10000, kDecimals - 4);
  return put_digits(out, fraction % 10000, 4);
}

class ColumnFormat {
 public:
  ColumnFormat(const Column& column, bool verbatim, std::string& guarded_example)
      : values_(column.values.data()), type_(column.type), decimals_(column.decimals.value_or(-1)) {
    for (const std::string& level : column.levels) {
      const std::string cell = escaped(level, verbatim);
      levels_.push_back({text_.size(), cell.size()});
      text_ += cell;
      const double code = levels_.size() - 1;
      if (!verbatim && guarded_example.empty() && needs_guard(level) &&
          std::find(column.values.begin(), column.values.end(), code) != column.values.end())
        guarded_example = level;
      room_ = std::max(room_, cell.size());
    }
    text_.append(kBlock, ' ');
  }

  // The most bytes that a cell can touch.
  size_t room() const { return room_; }

  // Adds a cell and a comma at each of `ends`, for the rows from `first`. Going down a column
  // settles its type once, where going along a row would ask again for every cell.
  void put(std::span<char*> ends, size_t first) const {
    const auto each = [&](auto put_cell) {
      const double* values = values_ + first;
      for (char*& end : ends) {
        const double value = *values++;
        char* out = std::isnan(value) ? end : put_cell(end, value);
        *out = ',';
        end = out + 1;
      }
    };
    if (type_ == ColumnType::kText)
      each([text = text_.data(), levels = levels_.data()](char* out, double code) {
        const auto [begin, size] = levels[static_cast<int64_t>(code)];
        // Copying a constant size is one instruction; what it overshoots is overwritten next.
        std::memcpy(out, text + begin, kBlock);
        if (size > kBlock) std::memcpy(out, text + begin, size);
        return out + size;
      });
    else if (type_ == ColumnType::kInteger)
      each([this](char* out, double value) {
        if (value >= 0 && value < kSmallNumbers.size()) [[likely]] {
          const SmallNumber& number = kSmallNumbers[static_cast<int>(value)];
          std::memcpy(out, &number, sizeof(number));
          return out + number.size;
        }
        return value >= 0 && value <= 0x1p53 ? put_whole(out, static_cast<int64_t>(value))
                                             : put_unusual(out, value);
      });
    else if (decimals_ == 4)
      each([](char* out, double value) { return put_fixed<4, 10'000>(out, value); });
    else if (decimals_ == 6)
      each([](char* out, double value) { return put_fixed<6, 1'000'000>(out, value); });
    else
      each([this](char* out, double value) { return put_unusual(out, value); });
  }

 private:
  char* put_unusual(char* out, double value) const {
    if (type_ == ColumnType::kInteger && std::abs(value) <= 0x1p53)
      return std::to_chars(out, out + kLongestNumber, static_cast<int64_t>(value)).ptr;
    if (decimals_ < 0 || decimals_ > 15 || !(std::abs(value) < 1e9)) return put_real(out, value);
    return std::to_chars(out, out + kLongestNumber, value, std::chars_format::fixed, decimals_).ptr;
  }

  static constexpr size_t kBlock = 16;
  struct Level {
    size_t begin, size;
  };

  const double* values_;
  ColumnType type_;
  int decimals_;
  std::string text_;
  std::vector<Level> levels_;
  size_t room_ = kLongestNumber + 1;
};

}  // namespace

CsvText csv_header(const Table& table, bool verbatim) {
  Table names;
  for (const Column& column : table.columns)
    names.columns.push_back({"", ColumnType::kText, {0}, {column.name}});
  return csv_rows(names, verbatim);
}

CsvText csv_rows(const Table& table, bool verbatim) {
  CsvText csv;
  std::vector<ColumnFormat> formats;
  size_t row_room = 0;
  for (const Column& column : table.columns)
    row_room += formats.emplace_back(column, verbatim, csv.guarded_example).room() + 1;

  // A batch of lines is written side by side, each in room of its own, and then closed up.
  constexpr size_t kBatchBytes = 24000;  // stays in the first-level cache
  const size_t rows = table.rows();
  std::vector<char*> ends(std::min(rows, 1 + kBatchBytes / (row_room + 1)));
  std::vector<char> lines(ends.size() * row_room);
  for (size_t first = 0; first < rows; first += ends.size()) {
    ends.resize(std::min(ends.size(), rows - first));
    for (size_t line = 0; line < ends.size(); ++line) ends[line] = &lines[line * row_room];
    for (const ColumnFormat& format : formats) format.put(ends, first);
    char* out = lines.data();
    for (size_t line = 0; line < ends.size(); ++line) {
      out = line == 0 ? ends[0] : std::copy(&lines[line * row_room], ends[line], out);
      out[-1] = '\n';
    }
    const size_t filled = out - lines.data();
    if (first == 0) csv.bytes.reserve(filled * rows / ends.size() * 9 / 8);
    csv.bytes.append(lines.data(), filled);
  }
  return csv;
}

CsvText csv_file(const Table& table, bool verbatim) {
  CsvText file = csv_header(table, verbatim);
  const CsvText rows = csv_rows(table, verbatim);
  file.bytes += rows.bytes;
  if (file.guarded_example.empty()) file.guarded_example = rows.guarded_example;
  return file;
}

bool starts_like_formula(std::string_view text) {
  const size_t first = text.find_first_not_of('\'');
  return first != std::string::npos && text.find_first_of("=+-@\t\r", first) == first;
}

std::string guarded_note(const std::string& example) {
  return fmt::format(
      "'{}' has a leading apostrophe in the CSV files, lest a spreadsheet run it as a formula; "
      "output.verbatim = true turns that off",
      example);
}

}  // namespace deltalab
