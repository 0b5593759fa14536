#include "formats/vector_picking.h"

#include <algorithm>
#include <unordered_set>

#include "core/memory.h"
#include "formats/sheet.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

std::string loose_token(std::string_view name) { return loose_name(fold_unicode, name); }

std::unordered_set<std::string> loose_tokens(std::span<const std::string> names) {
  std::unordered_set<std::string> loose;
  for (const std::string& name : names) loose.insert(loose_token(name));
  return loose;
}

// "Dog" is of use only while "dog" has not turned up.
void drop_needless_spellings(std::vector<VectorRow>& rows, std::vector<std::string> wanted) {
  const std::unordered_set<std::string> exact(wanted.begin(), wanted.end());
  std::unordered_set<std::string> found;
  for (const VectorRow& row : rows) found.insert(row.word);
  std::erase_if(wanted, [&](const std::string& name) { return found.contains(name); });
  const std::unordered_set<std::string> loose = loose_tokens(wanted);
  std::erase_if(rows, [&](const VectorRow& row) {
    return !exact.contains(row.word) && !loose.contains(loose_token(row.word));
  });
}

std::string excerpt_of(std::span<const VectorRow> rows, size_t dimensions) {
  std::string text = fmt::format("{} {}\n", rows.size(), dimensions);
  for (const VectorRow& row : rows) text.append(row.text).push_back('\n');
  return text;
}

void add_remarks(PickedVectors& picked, const VectorReader& reader, const VectorLayout& layout,
                 const Incidents& short_rows) {
  const std::string& name = picked.vectors.table.name;
  if (!reader.unreadable().empty())
    picked.notes.push_back(reader.unreadable().message(
        name, "left out", "row", "whose word is not text in the file's encoding"));
  if (layout.stated_rows && *layout.stated_rows != reader.rows())
    picked.notes.push_back(located(
        {name}, fmt::format("the first line announces {}, and the file has {}",
                            counted(*layout.stated_rows, "row"), counted(reader.rows(), "row"))));
  if (!short_rows.empty())
    picked.warnings.push_back(short_rows.message(
        name, "left out", "row",
        fmt::format("with fewer than {} numbers, as in a file that is damaged or cut short",
                    layout.dimensions)));
}

}  // namespace

bool PickedVectors::covers(const WantedWords& more) const {
  const auto was_wanted = [&](const std::string& name) {
    return std::binary_search(wanted.names.begin(), wanted.names.end(), name);
  };
  return vectors.is_whole ||
         ((more.all_up_to <= wanted.all_up_to || more.all_up_to < vectors.names.size()) &&
          std::all_of(more.names.begin(), more.names.end(), was_wanted));
}

PickedVectors pick_vectors(const std::string& name, VectorReader& reader,
                           const VectorLayout& layout, const WantedWords& wanted) {
  PickedVectors picked{.vectors = {.is_whole = true}};
  picked.wanted.add(wanted);
  const std::unordered_set<std::string> loose = loose_tokens(wanted.names);
  const auto is_unwanted = [&](const VectorRow& row) {
    return !loose.contains(loose_token(row.word));
  };
  const size_t most_rows = kMostCells / (layout.dimensions + 1);
  std::vector<VectorRow> rows;
  Incidents short_rows;
  for (VectorRow row; reader.next(row);) {
    if (row.is_short && is_unwanted(row)) {
      short_rows.add(fmt::format("line {}", row.line));
      continue;
    }
    picked.vectors.names.add(row.word);
    if (picked.vectors.is_whole && wanted.all_up_to != WantedWords::kAnyNumber &&
        rows.size() == std::min(wanted.all_up_to, most_rows)) {
      picked.vectors.is_whole = false;
      std::erase_if(rows, is_unwanted);
    }
    if (!picked.vectors.is_whole && is_unwanted(row)) continue;
    if (rows.size() == most_rows)
      reject({name},
             "at most {} of these vectors can be used at once; name the words that you need, in "
             "place of vocabulary.words = \"all\" or procedure.fillers = \"rest\"",
             counted(most_rows, "row"));
    constexpr size_t kRowsBetweenChecks = 256;
    constexpr double kBytesANumber = 60;  // as text twice, in the table, and in the vocabulary
    if (rows.size() % kRowsBetweenChecks == 0)
      require_memory(kBytesANumber * rows.size() * layout.dimensions, {name}, "the vectors");
    rows.push_back(row);
  }
  if (!picked.vectors.is_whole) drop_needless_spellings(rows, wanted.names);
  // Whoever asked for "Dog" and got "dog" may ask for that next.
  WantedWords found;
  for (const VectorRow& row : rows) found.names.push_back(row.word);
  picked.wanted.add(found);
  picked.vectors.table = vector_table(name, layout.dimensions, rows);
  picked.excerpt = std::make_shared<const std::string>(excerpt_of(rows, layout.dimensions));
  add_remarks(picked, reader, layout, short_rows);
  return picked;
}

}  // namespace deltalab
