#include "lexicon/name_files.h"

#include "core/headings.h"
#include "lexicon/set_table.h"

namespace deltalab {
namespace {

// Including what R and pandas call a column that has no name.
bool looks_like_heading(const Table& names, const Column& column) {
  return is_unnamed(names, column) ||
         first_column(names, {"name", "label", "feature", "property", "attribute", "dimension",
                              "term", "token", "id", "unique_id", "uniqueid", "word_name",
                              "feature_name", "x", "v1", "0"}) == &column;
}

}  // namespace

std::vector<Mention> names_from(const Table& names, size_t wanted, const Table& matrix,
                                std::string_view unit, Inputs& inputs) {
  if (names.columns.empty()) reject({names.name}, "this file holds no names");
  const Column* named = word_column(names);
  const Column& column = named != nullptr ? *named : *unnumbered_columns(names, inputs).at(0);
  const bool may_lack_heading = named == nullptr && names.header_line > 0;
  const SourcePosition first_line{names.name, names.header_line};
  std::vector<Mention> found;
  if (may_lack_heading && names.rows() + 1 == wanted) found.push_back({column.name, first_line});
  const bool has_heading = found.empty();
  for (size_t row = 0; row < names.rows(); ++row)
    found.push_back({column.text(row), names.position(row)});
  if (found.size() != wanted)
    reject({names.name}, "this file has {}{}, but {} has {} of numbers; each needs one name",
           counted(names.rows() + (may_lack_heading ? 1 : 0), may_lack_heading ? "line" : "name"),
           may_lack_heading ? "" : " below its heading", matrix.name, counted(wanted, unit));
  if (may_lack_heading && names.columns.size() == 1 &&
      has_heading != looks_like_heading(names, column))
    inputs.warn(
        first_line,
        "this file has {} and {} has {} of numbers, so '{}' was taken for {}. If it is "
        "{}, every name is on the wrong {}; {}",
        counted(names.rows() + 1, "name"), matrix.name, counted(wanted, unit), column.name,
        has_heading ? "a heading" : "the first name", has_heading ? "a name" : "a heading", unit,
        has_heading ? "if not, change it to 'name'" : "if not, put the heading 'name' above it");
  return found;
}

}  // namespace deltalab
