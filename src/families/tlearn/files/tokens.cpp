#include "families/tlearn/files/tokens.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/text.h"

namespace deltalab::tlearn {
namespace {

constexpr double kLargestNumber = 1e38;

bool is_space(char c) { return c == ' ' || c == '\t'; }
bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_sign(char c) { return c == '=' || c == '&'; }

std::optional<int64_t> whole_number(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}

using Span = std::pair<uint32_t, uint32_t>;  // first and last

Span parse_list_item(std::string item, const Token& list, const SourcePosition& where,
                     const ListRange& range) {
  std::erase_if(item, is_space);
  const bool of_inputs = item.starts_with('i');
  std::vector<std::string> ends = split(item, '-');
  if (of_inputs)
    for (std::string& end : ends) end.erase(0, end.starts_with('i') ? 1 : 0);
  const std::optional<int64_t> first = whole_number(ends.front());
  const std::optional<int64_t> last = whole_number(ends.back());
  if (ends.size() > 2 || !first || !last)
    reject(where, "expected a list of {}s such as 1-3,5, but found {}", range.noun, list.shown());
  if (of_inputs && range.inputs == 0)
    reject(where, "{} names an input, but only {} numbers can stand here", list.shown(),
           range.noun);
  if (*last < *first) reject(where, "the range {} runs backwards", Token{item}.shown());

  const int64_t least = of_inputs ? 1 : range.least;
  const int64_t most = of_inputs ? range.inputs : range.most;
  if (*first < least || *last > most)
    reject(where, "there is no {0} {1}{2}: the {0}s are {1}{3} to {1}{4}",
           of_inputs ? "input" : range.noun, of_inputs ? "i" : "", *first < least ? *first : *last,
           1, most);
  return {*first, *last};
}

void append_merged(std::vector<Span> spans, uint32_t shift, std::vector<uint32_t>& numbers) {
  std::sort(spans.begin(), spans.end());
  uint32_t next = 0;
  for (const auto& [first, last] : spans)
    for (next = std::max(next, first); next <= last; ++next)
      numbers.push_back(next == 0 ? 0 : next + shift);
}

}  // namespace

std::string without_invisible_marks(std::string text) {
  for (const std::string_view mark : {"\xef\xbb\xbf", "\xc2\xa0", "\f", "\x1a"})
    for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
      std::fill_n(text.begin() + at, mark.size(), ' ');
  return text;
}

void refuse_rich_text(std::string_view text, const SourcePosition& where) {
  if (text.find('\0') != std::string::npos || text.starts_with("{\\rtf"))
    reject(where, "this is not plain text; save it as plain text in UTF-8 or ASCII");
}

float real_number(std::string_view word, std::string_view what, const SourcePosition& where) {
  const std::optional<double> number = parse_number(word);
  if (!number)
    reject(where, "{} must be a number, but found {}{}", what, Token{word}.shown(),
           word.find_first_of(",;") == std::string::npos
               ? ""
               : "; write decimals with a point, and put spaces between numbers");
  if (std::abs(*number) > kLargestNumber)
    reject(where, "{} is too large: {}", what, Token{word}.shown());
  return static_cast<float>(*number);
}

std::string Token::shown() const {
  constexpr size_t kLongest = 40;
  if (text.empty()) return "the end of the file";
  if (const std::string hint = pasted_character_hint(text); !hint.empty() && text.size() < kLongest)
    return fmt::format("'{}'{}", text, hint);
  std::string quoted = "'";
  for (const unsigned char c : text.substr(0, kLongest))
    quoted += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  quoted += text.size() > kLongest ? "...'" : "'";
  // The en dash as Notepad saves it in "ANSI".
  return quoted.find("\\x96") == std::string::npos ? quoted
                                                   : quoted + pasted_character_hint("\u2013");
}

Tokens::Tokens(const SourceText& source) : Tokens(source.text, {source.name, 1}) {
  counts_lines_ = true;
}

Tokens::Tokens(std::string_view text, const SourcePosition& where)
    : origin_(where),
      counts_lines_(false),
      text_(without_invisible_marks(lower_case(text))),
      next_{.line = 1} {
  refuse_rich_text(text_, where);
  take();
}

void Tokens::skip_blanks() {
  for (bool in_comment = false; at_ < text_.size(); ++at_) {
    const char c = text_[at_];
    if (c == '\n' || (c == '\r' && text_[at_ + 1] != '\n')) ++line_;
    in_comment = (in_comment || c == '#') && !is_line_break(c);
    if (!in_comment && !is_space(c) && !is_line_break(c)) return;
  }
}

size_t Tokens::end_of_word() const {
  if (at_ < text_.size() && is_sign(text_[at_])) return at_ + 1;
  size_t end = at_;
  for (size_t scan = at_; scan < text_.size(); ++scan) {
    const char c = text_[scan];
    if (is_space(c)) continue;
    const bool follows_space = scan > end;
    if (is_line_break(c) || is_sign(c) || c == '#') break;
    if (follows_space && c != ',' && text_[end - 1] != ',') break;
    end = scan + 1;
    if (c == ':') break;
  }
  return end;
}

Token Tokens::take() {
  const Token taken = next_;
  skip_blanks();
  const size_t end = end_of_word();
  // The end of the file is reported at the last word, not at the blank lines after it.
  next_ = {std::string_view(text_).substr(at_, end - at_), end > at_ ? line_ : taken.line};
  at_ = end;
  return taken;
}

bool Tokens::accept(std::string_view word) {
  if (next_.text != word) return false;
  take();
  return true;
}

void Tokens::expect(std::string_view word, std::string_view context) {
  if (!accept(lower_case(word)))
    reject(position(), "expected '{}' {}, but found {}", word, context, next_.shown());
}

int64_t Tokens::take_integer(std::string_view what, int64_t least, int64_t most) {
  const std::optional<int64_t> number = whole_number(next_.text);
  if (!number || *number < least || *number > most)
    reject(position(), "{} must be a whole number from {} to {}, but found {}", what, least, most,
           next_.shown());
  take();
  return *number;
}

float Tokens::take_real(std::string_view what) {
  // A position costs a string, and files have millions of numbers.
  const double number = parse_number(next_.text).value_or(HUGE_VAL);
  if (std::abs(number) > kLargestNumber) return real_number(next_.text, what, position());
  take();
  return static_cast<float>(number);
}

void Tokens::look_ahead(const std::function<void(const Token&)>& visit) {
  const auto saved = std::tuple(at_, line_, next_);
  while (!at_end()) visit(take());
  std::tie(at_, line_, next_) = saved;
}

size_t Tokens::count_left() {
  size_t count = 0;
  look_ahead([&](const Token& /*word*/) { ++count; });
  return count;
}

void Tokens::pass_over_trailing_commas() {
  for (size_t at = text_.find(',', at_); at != std::string::npos; at = text_.find(',', at + 1))
    if (at + 1 == text_.size() || is_space(text_[at + 1]) || is_line_break(text_[at + 1]))
      text_[at] = ' ';
}

SourcePosition Tokens::position(const Token& token) const {
  return {origin_.file, counts_lines_ ? token.line : origin_.line};
}

std::vector<uint32_t> take_list(Tokens& tokens, const ListRange& range) {
  const Token list = tokens.take();
  std::vector<Span> inputs;
  std::vector<Span> others;
  for (const std::string& item : split(list.text, ','))
    (item.find('i') != std::string::npos ? inputs : others)
        .push_back(parse_list_item(item, list, tokens.position(list), range));
  std::vector<uint32_t> numbers;
  append_merged(inputs, 0, numbers);
  append_merged(others, range.inputs, numbers);
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace deltalab::tlearn
