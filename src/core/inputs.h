#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/parameters.h"
#include "core/table.h"
#include "core/text.h"

namespace deltalab {

// What settles a table file's form where it cannot be told from the file. Empty means "tell".
struct TableOptions {
  std::string section;  // of the keys below, so that a message can name the one that would help
  std::string encoding;
  std::string delimiter;
  std::string decimal;
  std::string sheet;
  int header_line = 0;
};

// The keys SECTION.encoding, SECTION.delimiter and so on, and their values.
std::vector<Parameter> table_parameters(const std::string& section);
TableOptions table_options(const Parameters& parameters, const std::string& section);

struct WantedWords;
struct WordVectors;
// Asked only if the file turns out to hold word vectors.
using WordRequest = std::function<WantedWords()>;

// The simulation layers read no files: they ask an Inputs for what a kFile parameter names.
// The runner calls it from one thread at a time.
class Inputs {
 public:
  virtual ~Inputs() = default;

  virtual std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) = 0;
  // The file's bytes. A file that cannot be read is an InputError at `file.where`.
  virtual std::shared_ptr<const std::string> bytes(const Settings& file) = 0;
  // The file as UTF-8 with composed accents. Of `options`, only the encoding counts.
  virtual std::string text(const Settings& file, const TableOptions& /*options*/) {
    return *bytes(file);
  }
  virtual bool exists(const Settings& file) = 0;
  // The names of the files in a folder, sorted, without hidden ones. Nothing if it is no folder.
  virtual std::optional<std::vector<std::string>> files_in(const Settings& /*folder*/) {
    return std::nullopt;
  }
  // At least the wanted rows of a file of word vectors (core/word_vectors.h). Null if the file is
  // some other table.
  virtual std::shared_ptr<const WordVectors> word_vectors(const Settings& /*file*/,
                                                          const TableOptions& /*options*/,
                                                          const WordRequest& /*wanted*/) {
    return nullptr;
  }

  // Gives the same text for spellings that differ only in letter case or Unicode form. It is
  // handed in, since the simulation layers link no Unicode library.
  std::string (*fold)(std::string_view) = lower_case;

  // Tells the user what was dropped, merged or assumed. Repeats are left out.
  void note(const std::string& message);
  const std::vector<std::string>& notes() const { return notes_; }
  // The same, for what is taken as given although it may well make the result wrong.
  void warn(const std::string& message);
  const std::vector<std::string>& warnings() const { return warnings_; }
  // Both again, with a place and a format, as for reject.
  template <class... Args>
  void note(const SourcePosition& where, fmt::format_string<Args...> message, Args&&... args) {
    note(located(where, fmt::format(message, std::forward<Args>(args)...)));
  }
  template <class... Args>
  void warn(const SourcePosition& where, fmt::format_string<Args...> message, Args&&... args) {
    warn(located(where, fmt::format(message, std::forward<Args>(args)...)));
  }

  // What `make` returns, made once for each `key`, so that a sweep does not redo it at every point.
  template <class Value, class Make>
  std::shared_ptr<const Value> remember(const std::string& key, const Make& make) {
    if (!remembered_.contains(key)) keep(key, std::make_shared<const Value>(make()));
    return std::static_pointer_cast<const Value>(remembered_.at(key));
  }

 private:
  void keep(const std::string& key, std::shared_ptr<const void> value);

  std::vector<std::string> notes_;
  std::vector<std::string> warnings_;
  std::map<std::string, std::shared_ptr<const void>> remembered_;
};

// Things that happened to many rows for one reason, for a single note with a few examples.
class Incidents {
 public:
  void add(std::string example);
  bool empty() const { return count_ == 0; }
  // "FILE: BEFORE 7 NOUNs AFTER: a, b and 5 more".
  std::string message(const std::string& file, std::string_view before, std::string_view noun,
                      std::string_view after) const;
  // Notes that message, unless there were none.
  void note(Inputs& inputs, const std::string& file, std::string_view before, std::string_view noun,
            std::string_view after) const;

 private:
  size_t count_ = 0;
  std::vector<std::string> examples_;
};

}  // namespace deltalab
