#include "jobs/design_pictures.h"

#include <algorithm>
#include <map>

namespace deltalab {
namespace {

namespace fs = std::filesystem;

bool is_web_address(const std::string& name) {
  return name.starts_with("https://") || name.starts_with("http://");
}

std::string fit_for_a_file(std::string word) {
  std::replace_if(
      word.begin(), word.end(),
      [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; }, '_');
  return word;
}

// A path that leads out of the design's folder would break when that is moved, and would give away
// the machine's layout. It goes into pictures/, as a bare name does.
std::string name_in_lists(const fs::path& written) {
  const std::string first = written.begin()->string();
  const bool leads_out = written.has_root_path() || first == ".." || first == "~" ||
                         first.ends_with(':');  // a Windows drive
  const bool moves = leads_out || !written.has_parent_path();
  return (moves ? "pictures" / written.filename() : written).generic_string();
}

Picture picture_from(std::string written, const fs::path& start, const System& system) {
  if (is_web_address(written)) return {written};
  std::replace(written.begin(), written.end(), '\\', '/');
  const fs::path path = fs::path(written).lexically_normal();
  Picture picture{name_in_lists(path)};
  // Nothing but pictures is copied, since the folder may be put on the web.
  if (!design::is_picture_file(written)) return picture;
  for (const fs::path& place : {start / path, start / picture.name})
    if (const fs::path file = system.in_any_case(place);
        system.type_of(file) == fs::file_type::regular)
      return {picture.name, system.absolute(file)};
  return picture;
}

}  // namespace

std::vector<Picture> find_pictures(const design::Materials& materials,
                                   const ExperimentSource& request, Inputs& inputs) {
  const design::WordDetails& details = materials.details;
  const fs::path start = (request.folder / details.listed_in).parent_path();
  const Column& words = materials.word_table.require("word");
  std::vector<Picture> pictures;
  std::map<std::string, size_t> owners;
  Incidents absent;
  for (size_t row = 0; row < details.pictures.size(); ++row) {
    const std::string& written = details.pictures[row];
    const std::string stem = fit_for_a_file(words.text(row));
    Picture& picture = pictures.emplace_back(
        picture_from(written.empty() ? stem + ".png" : written, start, *request.system));
    const size_t owner = owners.emplace(picture.name, row).first->second;
    if (owner != row && details.pictures[owner] != written)  // namesakes from different folders
      picture.name =
          (fs::path("pictures") / stem / fs::path(picture.name).filename()).generic_string();
    else if (owner != row)
      inputs.warn({}, "'{}' and '{}' have the same picture, '{}'; give each its own",
                  words.text(owner), words.text(row), picture.name);
    if (!written.empty() && picture.source.empty() && !is_web_address(written))
      absent.add(fmt::format("'{}'", picture.name));
  }
  absent.note(inputs, fs::path(details.listed_in).filename().string(), "did not find", "picture",
              "to copy, so put yours into the design's folder under these names");
  return pictures;
}

void copy_pictures(std::span<const Picture> pictures, const System& system, FileSink& files,
                   const Monitor& monitor) {
  for (const Picture& picture : pictures) {
    monitor.throw_if_cancelled();
    if (picture.source.empty()) continue;
    const std::string bytes = system.open(picture.source, {}).rest();
    const fs::path place = files.folder() / picture.name;
    if (system.type_of(place) != fs::file_type::regular || system.open(place, {}).rest() != bytes)
      files.write(picture.name, bytes);
  }
}

}  // namespace deltalab
