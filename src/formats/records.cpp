#include "formats/records.h"

namespace deltalab {

bool Records::has(size_t row, const std::string& name) const {
  const auto place = places_.find(name);
  const std::vector<std::string>& cells = rows_[row].cells;
  return place != places_.end() && place->second < cells.size() && !cells[place->second].empty();
}

void Records::set(size_t row, const std::string& name, std::string value) {
  const auto [place, is_new] = places_.try_emplace(name, places_.size());
  if (is_new) header_.cells.push_back(name);
  std::vector<std::string>& cells = rows_[row].cells;
  if (cells.size() <= place->second) {
    check_table_size({file_, rows_[row].line}, places_.size(), places_.size() * rows_.size());
    cells.resize(place->second + 1);
  }
  cells[place->second] = std::move(value);
}

Sheet Records::sheet() && {
  Sheet sheet;
  sheet.add(file_, std::move(header_));
  for (SheetRow& row : rows_) sheet.add(file_, std::move(row));
  return sheet;
}

}  // namespace deltalab
