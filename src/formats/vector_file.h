// The text format of word2vec, GloVe and fastText, gzipped or not: an optional line with the
// numbers of rows and dimensions, then on each line a token and its numbers. Nothing is quoted, and
// a token may hold anything but a line feed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/inputs.h"
#include "core/monitor.h"
#include "formats/byte_stream.h"
#include "formats/gzip.h"

namespace deltalab {

struct VectorLayout {
  size_t dimensions = 0;
  std::optional<size_t> stated_rows;  // if there is a count line
};

// Tells a file of word vectors by its first block. Nothing if it is some other table, such as one
// with a header or with quoted words.
std::optional<VectorLayout> vector_layout(const std::string& name, std::string_view first_block);

struct VectorRow {
  int line = 0;
  std::string word;         // in the form that a table's cell would have
  bool was_tidied = false;  // so that the token differs from `word`
  std::string text;         // the whole line
  size_t numbers_begin = 0;
  bool is_short = false;  // of numbers
};

// Finds each row's word, and leaves its numbers unread.
class VectorReader {
 public:
  // `on_block` sees all of the file's bytes, as they are on disk.
  VectorReader(std::string name, ByteStream& bytes, VectorLayout layout, TableOptions options,
               const Monitor& monitor, std::function<void(std::string_view)> on_block = {});

  // False at the end. Passes over rows whose token is blank, or is not text in the encoding.
  bool next(VectorRow& row);
  const Incidents& unreadable() const { return unreadable_; }
  // Including those that were passed over.
  size_t rows() const { return rows_; }

 private:
  std::string_view next_block();
  bool next_line(std::string& line);
  std::optional<std::string> decoded(std::string_view token) const;

  std::string name_;
  VectorLayout layout_;
  TableOptions options_;
  BlockSource packed_;
  std::optional<GzipReader> gzip_;
  std::string_view unread_;
  int line_ = 0;
  size_t rows_ = 0;
  bool expects_count_line_;
  Incidents unreadable_;
};

// The rows as WordVectors::table. A row that lacks numbers, or has other text among them, is an
// InputError. Where a word is there both as written and as a tidied token, the latter is left out.
Table vector_table(const std::string& name, size_t dimensions, std::span<const VectorRow> rows);

}  // namespace deltalab
