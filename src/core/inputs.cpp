#include "core/inputs.h"

#include <algorithm>

namespace deltalab {

std::vector<Parameter> table_parameters(const std::string& section) {
  return {
      {.key = section + ".encoding",
       .accepts = kText,
       .help =
           "The character encoding of your text files. If accented letters cannot be read in a CSV "
           "file from Excel, try \"windows-1252\". If left out, the files are read as UTF-8."},
      {.key = section + ".delimiter",
       .choices = {",", ";", "tab", "space"},
       .help = "The character that separates the columns in your file. If left out, it is worked "
               "out from the file."},
      {.key = section + ".decimal",
       .choices = {".", ","},
       .help = "The decimal mark in your file: a point, as in 1.5, or a comma, as in 1,5. If left "
               "out, it is worked out from the file."},
      {.key = section + ".sheet",
       .accepts = kText,
       .help = "The name of the sheet to read, if your Excel workbook has several. If left out, "
               "the sheet that looks most like a table of data is read, and you are asked if that "
               "is unclear."},
      {.key = section + ".header_line",
       .accepts = kInteger,
       .range = {1, 1e6},
       .help = "The number of the line in your file that has the column headings, such as 3 if two "
               "lines of notes come first. If left out, it is worked out from the file."},
  };
}

TableOptions table_options(const Parameters& parameters, const std::string& section) {
  return {.section = section,
          .encoding = parameters[section + ".encoding"].text,
          .delimiter = parameters[section + ".delimiter"].text,
          .decimal = parameters[section + ".decimal"].text,
          .sheet = parameters[section + ".sheet"].text,
          .header_line = static_cast<int>(parameters[section + ".header_line"].integer)};
}

void Incidents::add(std::string example) {
  constexpr size_t kMostExamples = 5;
  if (++count_ <= kMostExamples) examples_.push_back(std::move(example));
}

std::string Incidents::message(const std::string& file, std::string_view before,
                               std::string_view noun, std::string_view after) const {
  std::vector<std::string> shown = examples_;
  if (count_ > shown.size()) shown.push_back(fmt::format("{} more", count_ - shown.size()));
  return located({file},
                 fmt::format("{} {} {}: {}", before, counted(count_, noun), after, listed(shown)));
}

void Incidents::note(Inputs& inputs, const std::string& file, std::string_view before,
                     std::string_view noun, std::string_view after) const {
  if (!empty()) inputs.note(message(file, before, noun, after));
}

void Inputs::note(const std::string& message) {
  if (std::find(notes_.begin(), notes_.end(), message) == notes_.end()) notes_.push_back(message);
}

void Inputs::warn(const std::string& message) {
  if (std::find(warnings_.begin(), warnings_.end(), message) == warnings_.end())
    warnings_.push_back(message);
}

void Inputs::keep(const std::string& key, std::shared_ptr<const void> value) {
  // A sweep over the vocabulary would otherwise keep one value for every point.
  constexpr size_t kMostRemembered = 32;
  if (remembered_.size() >= kMostRemembered) remembered_.clear();
  remembered_[key] = std::move(value);
}

}  // namespace deltalab
