#include "formats/workbook.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <pugixml.hpp>

#include "core/memory.h"
#include "core/text.h"
#include "formats/decimal_marks.h"
#include "formats/unicode.h"
#include "formats/zip_archive.h"

namespace deltalab {
namespace {

constexpr size_t kMostUnpacked = 400'000'000;

// Some programs write <x:row> where Excel writes <row>.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

// A workbook writes a character that XML cannot hold, such as a carriage return, as _x000D_.
std::string unescaped(std::string_view text) {
  constexpr size_t kEscapeSize = std::string_view("_x000D_").size();
  constexpr unsigned kFirstSurrogate = 0xD800;
  std::string plain;
  while (!text.empty()) {
    unsigned code = 0;
    const bool is_escape =
        text.starts_with("_x") && text.size() >= kEscapeSize && text[kEscapeSize - 1] == '_' &&
        std::from_chars(&text[2], &text[kEscapeSize - 1], code, 16).ptr == &text[kEscapeSize - 1] &&
        code > 0 && code < kFirstSurrogate;
    if (is_escape)
      plain += character_of(code);
    else
      plain += text[0];
    text.remove_prefix(is_escape ? kEscapeSize : 1);
  }
  // Excel's own line break within a cell is a bare line feed.
  for (size_t at = 0; (at = plain.find("\r\n", at)) != std::string::npos;) plain[at] = '\0';
  std::erase(plain, '\0');
  return plain;
}

// The text of a string item, which is in runs where its formatting varies.
std::string text_of(pugi::xml_node item) {
  std::string text = child(item, "t").text().get();
  for (const pugi::xml_node run : item)
    if (local_name(run.name()) == "r") text += child(run, "t").text().get();
  return unescaped(text);
}

struct CellAddress {
  size_t column = 0;  // from 1; 0 if the reference has none
  int row = 0;
};

CellAddress address_of(std::string_view reference) {
  CellAddress address;
  for (; !reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z';
       reference.remove_prefix(1))
    address.column = std::min(address.column * 26 + (reference[0] - 'A' + 1), kMostColumns + 1);
  std::from_chars(reference.data(), reference.data() + reference.size(), address.row);
  return address;
}

class Workbook {
 public:
  Workbook(std::string name, std::string_view bytes) : name_(std::move(name)), archive_(bytes) {
    index_path_ = find_index();
    const std::string folder = index_path_.substr(0, index_path_.rfind('/') + 1);
    const pugi::xml_document links =
        part(fmt::format("{}_rels/{}.rels", folder, index_path_.substr(folder.size())));
    for (const pugi::xml_node link : links.document_element()) {
      const std::string target = link.attribute("Target").value();
      const std::string path = target.starts_with('/') ? target.substr(1) : folder + target;
      paths_[link.attribute("Id").value()] = path;
      if (!std::string_view(link.attribute("Type").value()).ends_with("/sharedStrings")) continue;
      const pugi::xml_document strings = part(path);
      for (const pugi::xml_node item : strings.document_element())
        if (local_name(item.name()) == "si") strings_.push_back(text_of(item));
    }
  }

  // The part that lists the sheets.
  pugi::xml_document index() { return part(index_path_); }

  pugi::xml_document part(const std::string& path) {
    const std::optional<uint64_t> size = archive_.size_of(path);
    if (!size) damaged();
    spend(*size);
    require_memory(2.0 * *size, {name_}, "unpacking the workbook");
    const std::optional<std::string> unpacked = archive_.unpack(path);
    if (!unpacked) damaged();
    const std::string& xml = *unpacked;
    constexpr double kBytesANode = 64;  // in pugixml's tree, for an element or an attribute
    const auto begins_node = [](char c) { return c == '<' || c == '='; };
    require_memory(
        2.0 * xml.size() + kBytesANode * std::count_if(xml.begin(), xml.end(), begins_node),
        {name_}, "unpacking the workbook");
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single))
      damaged();
    return document;
  }

  // `entry` is the sheet's element in workbook.xml.
  Sheet sheet(pugi::xml_node entry) {
    const pugi::xml_attribute id = entry.find_attribute(
        [](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; });
    const pugi::xml_document document = part(paths_[id.value()]);
    Sheet read{.name = entry.attribute("name").value()};
    int line = 0;
    for (const pugi::xml_node row : child(document.document_element(), "sheetData")) {
      constexpr int kLastRow = 1 << 20;  // Excel's
      const int previous = std::exchange(line, row.attribute("r").as_int(line + 1));
      if (line <= previous || line > kLastRow) damaged();
      read.add(name_, {line, cells_of(row)});
    }
    for (const pugi::xml_node merge : child(document.document_element(), "mergeCells"))
      fill_down(read, merge.attribute("ref").value());
    return read;
  }

 private:
  [[noreturn]] void damaged() const {
    reject({name_},
           "this is not an xlsx workbook, or it is damaged; save it again as .xlsx or CSV, or "
           "unpack it if it is a zip archive");
  }

  std::string find_index() {
    if (archive_.size_of("_rels/.rels")) {
      const pugi::xml_document links = part("_rels/.rels");
      for (const pugi::xml_node link : links.document_element()) {
        const std::string target = link.attribute("Target").value();
        if (std::string_view(link.attribute("Type").value()).ends_with("/officeDocument"))
          return target.substr(std::min(target.find_first_not_of("./"), target.size()));
      }
    }
    return "xl/workbook.xml";
  }

  // Counts memory before it is taken, since a small archive can unpack to any size.
  void spend(uint64_t bytes) {
    if (bytes > kMostUnpacked - unpacked_)
      reject({name_}, "the workbook unpacks to more than {} MB; save the sheet you need as CSV",
             kMostUnpacked / 1'000'000);
    unpacked_ += bytes;
  }

  std::string value_of(pugi::xml_node cell) {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "inlineStr") return text_of(child(cell, "is"));
    // A formula that was never calculated must not pass for an empty cell.
    if (value.empty() && type == "n" && !child(cell, "f").empty())
      return fmt::format("={}", child(cell, "f").text().get());
    if (value.empty()) return "";
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type == "s") {
      if (value.as_ullong() >= strings_.size()) damaged();
      spend(strings_[value.as_ullong()].size());
      return strings_[value.as_ullong()];
    }
    // Excel stores 0.056 as 5.6000000000000001E-2.
    const std::optional<double> number = type == "n" ? parse_number(value.get()) : std::nullopt;
    if (!number) return unescaped(value.get());
    // The zero keeps a true 1.234 from being read as grouped thousands, as that text may be.
    const std::string text = fmt::format("{}", *number);
    return text.find('.') != std::string::npos && plain_number(text, ',') ? text + "0" : text;
  }

  std::vector<std::string> cells_of(pugi::xml_node row) {
    std::vector<std::string> cells;
    size_t column = 0;
    for (const pugi::xml_node cell : row) {
      column = std::max(column + 1, address_of(cell.attribute("r").value()).column);
      std::string value = value_of(cell);
      if (value.empty()) continue;
      check_table_size({name_}, column, 0);
      spend(column - cells.size());
      cells.resize(column);
      cells.back() = std::move(value);
    }
    return cells;
  }

  void fill_down(Sheet& read, std::string_view range) {
    const CellAddress top = address_of(range);
    const CellAddress bottom = address_of(range.substr(range.find(':') + 1));
    auto row = std::partition_point(read.rows.begin(), read.rows.end(),
                                    [&](const SheetRow& other) { return other.line < top.row; });
    if (row == read.rows.end() || row->line != top.row || top.column - 1 >= row->cells.size())
      return;
    const std::string& value = row->cells[top.column - 1];
    for (++row; row != read.rows.end() && row->line <= bottom.row; ++row) {
      spend(value.size() + top.column * sizeof(std::string));
      row->cells.resize(std::max(row->cells.size(), top.column));
      row->cells[top.column - 1] = value;
    }
  }

  std::string name_;
  ZipArchive archive_;
  std::string index_path_;
  std::map<std::string, std::string> paths_;  // of the parts, by relationship id
  std::vector<std::string> strings_;
  size_t unpacked_ = 0;
};

// The entry for the sheet `wanted`. Spaces around a name count only if two sheets differ in them.
pugi::xml_node sheet_entry(pugi::xml_node entries, const std::string& wanted) {
  const auto tidied = [](std::string title) {
    tidy_cell(title);
    return fold_unicode(title);
  };
  for (const pugi::xml_node entry : entries)
    if (fold_unicode(entry.attribute("name").value()) == fold_unicode(wanted)) return entry;
  return entries.find_child([&](pugi::xml_node entry) {
    return tidied(entry.attribute("name").value()) == tidied(wanted);
  });
}

}  // namespace

bool is_zip_archive(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

std::vector<Sheet> read_workbook(const std::string& name, std::string_view bytes,
                                 const std::string& wanted) {
  Workbook workbook(name, bytes);
  const pugi::xml_document index = workbook.index();
  const pugi::xml_node entries = child(index.document_element(), "sheets");
  if (const pugi::xml_node entry = sheet_entry(entries, wanted); !wanted.empty() && !entry.empty())
    return {workbook.sheet(entry)};
  std::vector<Sheet> sheets;
  std::vector<std::string> names;
  size_t cells = 0;
  for (const pugi::xml_node entry : entries) {
    const std::string_view title = entry.attribute("name").value();
    names.push_back(fmt::format("'{}'", title));
    if (!wanted.empty() ||
        std::string_view(entry.attribute("state").as_string("visible")) != "visible")
      continue;
    Sheet sheet = workbook.sheet(entry);
    check_table_size({name}, 0, cells += sheet.cells);
    if (!sheet.rows.empty()) sheets.push_back(std::move(sheet));
  }
  if (!wanted.empty())
    reject({name}, "there is no sheet '{}'; the sheets are {}", wanted, listed(names));
  return sheets;
}

}  // namespace deltalab
