#include "families/tlearn/files/lines.h"

#include <algorithm>
#include <utility>

namespace deltalab::tlearn {

std::vector<std::string> words_of(std::string_view text) {
  std::string plain = without_invisible_marks(std::string(text));
  std::vector<std::string> words;
  constexpr std::string_view kBlanks = " \t\r\n";
  for (size_t at = plain.find_first_not_of(kBlanks); at != std::string::npos;) {
    const size_t end = plain.find_first_of(kBlanks, at);
    words.push_back(plain.substr(at, end - at));
    at = plain.find_first_not_of(kBlanks, end);
  }
  return words;
}

std::vector<Line> lines_of(const SourceText& source) {
  refuse_rich_text(source.text, {source.name, 1});
  std::vector<Line> lines;
  std::string_view rest = source.text;
  for (int number = 1; !rest.empty(); ++number) {
    const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    if (auto words = words_of(rest.substr(0, end)); !words.empty())
      lines.push_back({{source.name, number}, std::move(words)});
    rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

}  // namespace deltalab::tlearn
