// tlearn's files are streams of words, in which line breaks mean nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"

namespace deltalab::tlearn {

// A file's name, for messages, and its bytes.
struct SourceText {
  std::string name;
  std::string_view text;
};

struct Token {
  std::string_view text;  // in lower case; empty at the end of the file
  int line = 0;

  // To end a message: quoted and cut short, with a hint at a pasted character; or "the end of the
  // file".
  std::string shown() const;
};

// With spaces for a byte-order mark, the no-break space of web pages, a form feed and DOS's
// end-of-file mark.
std::string without_invisible_marks(std::string text);

// An InputError if `text` is from a word processor, or is not text at all.
void refuse_rich_text(std::string_view text, const SourcePosition& where);

// An InputError unless `word` is a number that a float can hold. `what` begins its message.
float real_number(std::string_view word, std::string_view what, const SourcePosition& where);

// Reads words. `=` and `&` are words wherever they stand, a colon ends one, spaces beside a comma
// do not, and `#` starts a comment.
class Tokens {
 public:
  explicit Tokens(const SourceText& source);
  // For a value of an experiment file: every word is reported at `where`.
  Tokens(std::string_view text, const SourcePosition& where);
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  const Token& peek() const { return next_; }
  bool at_end() const { return next_.text.empty(); }
  Token take();
  // Takes the next word if it is `word`.
  bool accept(std::string_view word);
  // `context` ends the message: "expected 'from' CONTEXT, but found ...".
  void expect(std::string_view word, std::string_view context);
  int64_t take_integer(std::string_view what, int64_t least, int64_t most);
  float take_real(std::string_view what);
  // Shows each word that is left to `visit`, and takes none.
  void look_ahead(const std::function<void(const Token&)>& visit);
  size_t count_left();
  // After the next word, a comma that ends a word counts as a space, as in "0, 1, 1".
  void pass_over_trailing_commas();

  SourcePosition position(const Token& token) const;
  SourcePosition position() const { return position(next_); }

 private:
  void skip_blanks();
  size_t end_of_word() const;

  SourcePosition origin_;
  bool counts_lines_ = true;
  std::string text_;
  size_t at_ = 0;
  int line_ = 1;
  Token next_;
};

// What a list such as `0,i1-i4,7-9` may name.
struct ListRange {
  std::string_view noun;  // "node": what its plain numbers count
  uint32_t least = 1;
  uint32_t most = 0;
  uint32_t inputs = 0;  // if any, i1 to this may be named too
};

// Ascending and without repeats. With inputs, the numbers are slots: inputs follow 0 and push the
// other numbers up.
std::vector<uint32_t> take_list(Tokens& tokens, const ListRange& range);

}  // namespace deltalab::tlearn
