// A table as a reader sees it, whatever draws it.
#pragma once

#include <string>
#include <vector>

#include "page/page.h"

namespace deltalab {

struct ShownCell {
  std::string text;
  std::string spread;  // an estimate's interval, to follow in small print
  std::string style;   // "number", "sentence", "verdict", "verdict holds", "verdict fails" or none
  bool is_heading = false;
  std::string link;  // as in TableView::links; empty if it is none
};

struct ShownTable {
  std::vector<ShownCell> head;  // empty if the table is transposed; each row then has a heading
  std::vector<std::vector<ShownCell>> rows;
  std::string caption;
};

ShownTable shown_table(const TableView& view);

}  // namespace deltalab
