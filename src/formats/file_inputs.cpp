#include "formats/file_inputs.h"

#include <algorithm>

#include "base/text.h"
#include "bundled/bundled.h"
#include "formats/files.h"
#include "formats/table_reader.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

constexpr std::string_view kBuiltIn = "builtin:";

// builtin:FILE is in data/, and builtin:STUDY/FILE in studies/.
std::optional<std::string_view> find_built_in(const std::string& name) {
  const std::string path = name.substr(kBuiltIn.size());
  return bundled_file((path.find('/') == std::string::npos ? "data/" : "studies/") + path);
}

std::string built_in_file(const Settings& file) {
  if (const auto contents = find_built_in(file.text)) return std::string(*contents);
  std::vector<std::string> known;
  for (const std::string& name : bundled_entries("data"))
    if (name.ends_with(".csv")) known.push_back(fmt::format("{}{}", kBuiltIn, name));
  reject(file.where, "'{}' is not built in; there are {}", file.text, listed(known));
}

}  // namespace

FileInputs::FileInputs(std::filesystem::path folder, Contents supplied)
    : folder_(std::move(folder)), supplied_(std::move(supplied)) {
  fold = fold_unicode;
}

std::shared_ptr<const Table> FileInputs::table(const Settings& file, const TableOptions& options) {
  if (file.table) return file.table;
  const std::string key =
      fmt::format("table {} {}|{}|{}|{}|{}", file.to_toml(), options.encoding, options.delimiter,
                  options.decimal, options.sheet, options.header_line);
  return remember<Table>(key, [&] {
    std::vector<std::string> remarks;
    // Only the last part of the name, because notes that quote it become part of the result.
    Table read =
        read_table(std::filesystem::path(file.text).filename(), *bytes(file), options, &remarks);
    for (const std::string& remark : remarks) note(remark);
    return read;
  });
}

std::shared_ptr<const std::string> FileInputs::bytes(const Settings& file) {
  if (file.table) reject(file.where, "{} must name a file; it cannot be a data frame", file.key);
  if (used_.contains(file.text)) return used_.at(file.text);
  if (supplied_.contains(file.text)) return used_[file.text] = supplied_.at(file.text);
  auto contents = std::make_shared<const std::string>(
      file.text.starts_with(kBuiltIn) ? built_in_file(file)
                                      : read_file(in_any_case(folder_ / file.text), file.where));
  return used_[file.text] = contents;
}

bool FileInputs::exists(const Settings& file) {
  if (file.text.starts_with(kBuiltIn)) return find_built_in(file.text).has_value();
  std::error_code unknown;
  return supplied_.contains(file.text) ||
         std::filesystem::exists(in_any_case(folder_ / file.text), unknown);
}

std::optional<std::vector<std::string>> FileInputs::files_in(const Settings& folder) {
  const std::filesystem::path path = in_any_case(folder_ / folder.text);
  std::error_code failure;
  if (folder.table || !std::filesystem::is_directory(path, failure)) return std::nullopt;
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path, failure))
    if (const std::string name = entry.path().filename(); name[0] != '.' && !entry.is_directory())
      names.push_back(name);
  if (failure) reject(folder.where, "cannot read '{}': {}", path.string(), failure.message());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace deltalab
