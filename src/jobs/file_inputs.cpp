#include "jobs/file_inputs.h"

#include <algorithm>

#include "bundled/bundled.h"
#include "core/text.h"
#include "formats/missing_marks.h"
#include "formats/sha256.h"
#include "formats/table_reader.h"
#include "formats/unicode.h"
#include "formats/vector_picking.h"

namespace deltalab {
namespace {

constexpr std::string_view kBuiltIn = "builtin:";
constexpr std::string_view kVectorsEnding = ".vec.gz";  // which their built-in name leaves out

// builtin:FILE is in data/, and builtin:STUDY/FILE in studies/.
std::optional<std::string_view> find_built_in(const std::string& name) {
  const std::string path = name.substr(kBuiltIn.size());
  if (const auto vectors = bundled_file(fmt::format("data/{}{}", path, kVectorsEnding)))
    return vectors;
  return bundled_file((path.find('/') == std::string::npos ? "data/" : "studies/") + path);
}

std::string built_in_file(const Settings& file) {
  if (const auto contents = find_built_in(file.text)) return std::string(*contents);
  std::vector<std::string> known;
  for (const std::string& name : bundled_entries("data"))
    if (!name.ends_with(".md"))
      known.push_back(fmt::format("{}{}", kBuiltIn, name.substr(0, name.find(kVectorsEnding))));
  reject(file.where, "'{}' is not built in; there are {}", file.text, listed(known));
}

// Whether the keys that describe the file leave open that it holds word vectors.
bool may_be_vectors(const TableOptions& options) {
  return (options.delimiter.empty() || options.delimiter == "space") && options.decimal != "," &&
         options.header_line == 0;
}

std::shared_ptr<const Table> frame_as_table(const std::shared_ptr<const Table>& frame,
                                            Inputs& inputs) {
  if (!has_missing_marks(*frame)) return frame;
  Table table = *frame;
  std::vector<std::string> remarks;
  clear_missing_marks(table, remarks);
  for (const std::string& remark : remarks) inputs.note(remark);
  return std::make_shared<const Table>(std::move(table));
}

}  // namespace

FileInputs::FileInputs(Contents supplied, const System& system, std::filesystem::path folder)
    : system_(&system), folder_(std::move(folder)), supplied_(std::move(supplied)) {
  fold = fold_unicode;
}

std::shared_ptr<const Table> FileInputs::table(const Settings& file, const TableOptions& options) {
  if (file.table) return frame_as_table(file.table, *this);
  const std::string key =
      fmt::format("table {} {}|{}|{}|{}|{}", file.to_toml(), options.encoding, options.delimiter,
                  options.decimal, options.sheet, options.header_line);
  return remember<Table>(key, [&] {
    std::vector<std::string> remarks;
    // Only the last part of the name, because notes that quote it become part of the result.
    Table read = read_table(std::filesystem::path(file.text).filename().string(), *bytes(file),
                            options, &remarks);
    for (const std::string& remark : remarks) note(remark);
    return read;
  });
}

std::shared_ptr<const std::string> FileInputs::bytes(const Settings& file) {
  if (file.table) reject(file.where, "{} must name a file; it cannot be a data frame", file.key);
  if (readings_.files.contains(file.text)) return readings_.files.at(file.text);
  auto contents = held(file);
  return keep_file(file.text,
                   contents ? contents : std::make_shared<const std::string>(open(file).rest()));
}

std::string FileInputs::text(const Settings& file, const TableOptions& options) {
  return composed(
      decode_text(file.text, *bytes(file), options.encoding, options.section + ".encoding"));
}

// Null if the file has to come from the disk.
std::shared_ptr<const std::string> FileInputs::held(const Settings& file) const {
  for (const Contents* files : {&readings_.files, &supplied_})
    if (files->contains(file.text)) return files->at(file.text);
  if (!file.text.starts_with(kBuiltIn)) return nullptr;
  return std::make_shared<const std::string>(built_in_file(file));
}

ByteStream FileInputs::open(const Settings& file) const {
  if (auto contents = held(file)) return {std::move(contents), file.text, file.where};
  const std::filesystem::path path = path_of(file);
  const auto is_this = [&](const auto& entry) { return entry.first.first == file.text; };
  if (std::any_of(readings_.vectors.begin(), readings_.vectors.end(), is_this) &&
      system_->type_of(path) == std::filesystem::file_type::fifo)
    reject(file.where, "'{}' is a pipe, and this job reads it twice; save it as a file", file.text);
  return system_->open(path, file.where);
}

std::shared_ptr<const std::string> FileInputs::keep_file(
    const std::string& name, std::shared_ptr<const std::string> contents) {
  if (expected_.contains(name)) require_unchanged(name, sha256(*contents));
  return readings_.files[name] = std::move(contents);
}

void FileInputs::expect(const std::string& name, const std::string& checksum,
                        const SourcePosition& record) {
  expected_[name] = {checksum, record};
}

void FileInputs::require_unchanged(const std::string& name, const std::string& checksum) const {
  if (const auto entry = expected_.find(name);
      entry != expected_.end() && entry->second.checksum != checksum)
    reject(entry->second.record,
           "the input '{}' has changed since this run, so the result cannot be "
           "rebuilt. To use the file as it is now, run the experiment file",
           name);
}

// Null if the file is some other table, which is then kept, since a pipe cannot be opened again.
std::shared_ptr<const PickedVectors> FileInputs::read_vectors(const Settings& file,
                                                              const TableOptions& options,
                                                              const WordRequest& wanted) {
  const std::string name = std::filesystem::path(file.text).filename().string();
  ByteStream stream = open(file);
  const std::optional<VectorLayout> layout = vector_layout(name, stream.peek());
  if (!layout) {
    if (!held(file)) keep_file(file.text, std::make_shared<const std::string>(stream.rest()));
    return nullptr;
  }
  WantedWords words = wanted();
  if (foresee && words.all_up_to != WantedWords::kAnyNumber) words.add(foresee(*this));
  Sha256 hash;
  VectorReader reader(name, stream, *layout, options, monitor, [&](std::string_view block) {
    if (is_recorded) hash.add(block);
  });
  PickedVectors picked = pick_vectors(name, reader, *layout, words);
  if (is_recorded) picked.checksum = hash.finish();
  require_unchanged(file.text, picked.checksum);
  return std::make_shared<const PickedVectors>(std::move(picked));
}

std::shared_ptr<const WordVectors> FileInputs::word_vectors(const Settings& file,
                                                            const TableOptions& options,
                                                            const WordRequest& wanted) {
  if (file.table || !may_be_vectors(options) || other_tables_.contains(file.text)) return nullptr;
  const std::pair key{file.text, options.encoding};
  auto picked = readings_.vectors.contains(key) ? readings_.vectors.at(key) : nullptr;
  if (!picked) {
    picked = read_vectors(file, options, wanted);
  } else if (WantedWords words = wanted(); !picked->covers(words)) {
    words.add(picked->wanted);
    const std::string checksum = picked->checksum;
    picked = read_vectors(file, options, [&] { return words; });
    if (!picked || picked->checksum != checksum)
      reject(file.where, "'{}' changed while it was in use", file.text);
  }
  if (!picked) {
    other_tables_.insert(file.text);
    return nullptr;
  }
  readings_.vectors[key] = picked;
  for (const std::string& remark : picked->notes) note(remark);
  for (const std::string& remark : picked->warnings) warn(remark);
  return {picked, &picked->vectors};
}

FileInputs::Contents FileInputs::used() const {
  Contents files = readings_.files;
  for (const auto& [key, picked] : readings_.vectors) files.emplace(key.first, picked->excerpt);
  return files;
}

std::map<std::string, std::string> FileInputs::checksums() const {
  std::map<std::string, std::string> sums;
  for (const auto& [name, contents] : readings_.files) sums[name] = sha256(*contents);
  for (const auto& [key, picked] : readings_.vectors) sums[key.first] = picked->checksum;
  return sums;
}

bool FileInputs::exists(const Settings& file) {
  if (file.text.starts_with(kBuiltIn)) return find_built_in(file.text).has_value();
  return supplied_.contains(file.text) || system_->exists(path_of(file));
}

std::optional<std::vector<std::string>> FileInputs::files_in(const Settings& folder) {
  if (folder.table || !system_->is_folder(path_of(folder))) return std::nullopt;
  return system_->files_in(path_of(folder), folder.where);
}

}  // namespace deltalab
