#include "values.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>

#include "core/headings.h"
#include "formats/sheet.h"

namespace deltalab::python {
namespace {

constexpr std::array kTypeNames{"integer", "real", "text"};

Column column_from(nb::handle parts) {
  const auto type = nb::cast<std::string>(parts[1]);
  const auto values = nb::cast<nb::ndarray<const double, nb::ndim<1>, nb::c_contig>>(parts[2]);
  Column column{.name = nb::cast<std::string>(parts[0]),
                .type = type == "integer" ? ColumnType::kInteger : ColumnType::kReal,
                .values = {values.data(), values.data() + values.size()}};
  tidy_cell(column.name);
  if (type != "text") return column;

  auto levels = nb::cast<std::vector<std::string>>(parts[3]);
  for (std::string& level : levels) tidy_cell(level);
  // Cell by cell, as the file reader and run.json do it, so that all three give the same levels.
  Column text{.name = column.name, .type = ColumnType::kText};
  for (size_t row = 0; row < column.values.size(); ++row)
    text.add_text(column.missing(row) ? std::string_view()
                                      : levels.at(static_cast<size_t>(column.values[row])));
  return text;
}

}  // namespace

Settings settings_from(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
  if (nb::isinstance<nb::int_>(value)) return nb::cast<int64_t>(value);
  if (nb::isinstance<nb::str>(value)) return nb::cast<std::string>(value);
  if (nb::isinstance<Table>(value))
    return std::make_shared<const Table>(nb::cast<const Table&>(value));
  if (nb::isinstance<nb::list>(value)) {
    Settings list = Settings::list();
    for (const nb::handle item : value) list.items.push_back(settings_from(item));
    return list;
  }
  if (nb::isinstance<nb::dict>(value)) {
    Settings section = Settings::section();
    for (const auto [key, item] : nb::borrow<nb::dict>(value))
      section.items.emplace_back(settings_from(item)).key = nb::cast<std::string>(key);
    return section;
  }
  return nb::cast<double>(value);
}

Table table_from(const std::string& name, const nb::list& columns) {
  Table table{.name = name};
  for (const nb::handle parts : columns) {
    check_table_size({name}, columns.size(), columns.size() * nb::len(nb::object(parts[2])));
    Column& column = table.columns.emplace_back(column_from(parts));
    if (column.name.empty()) column.name = placeholder_name(table.columns.size() - 1);
  }
  return table;
}

nb::list columns_of(const Table& table, nb::handle owner) {
  using View = nb::ndarray<nb::numpy, const double, nb::ndim<1>>;
  nb::list columns;
  for (const Column& column : table.columns) {
    const nb::object values =
        owner.is_valid() && table.rows() > 0
            ? nb::cast(View(column.values.data(), {column.values.size()}, owner))
            : array_of(column.values);
    columns.append(nb::make_tuple(column.name, kTypeNames.at(static_cast<size_t>(column.type)),
                                  values, column.levels));
  }
  return columns;
}

nb::object array_of(std::vector<double> values) {
  values.reserve(1);  // NumPy wants an address even for no values
  auto* kept = new std::vector<double>(std::move(values));
  const nb::capsule owner(
      kept, [](void* held) noexcept { delete static_cast<std::vector<double>*>(held); });
  return nb::cast(nb::ndarray<nb::numpy, double, nb::ndim<1>>(kept->data(), {kept->size()}, owner));
}

}  // namespace deltalab::python
