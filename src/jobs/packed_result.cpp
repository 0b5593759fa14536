#include "jobs/packed_result.h"

#include "core/version.h"
#include "formats/archive.h"
#include "formats/json.h"

namespace deltalab {
namespace {

using FileBytes = std::map<std::string, std::string>;

// A Result, with what is not plain data turned into text.
struct Packed {
  Result plain;
  std::string record, settings, folder;
  std::vector<std::string> inputs;
  FileBytes supplied, more;
  std::vector<Packed> parts;
};

struct ResultFields {
  template <class Archive, class T>
  static void visit(Archive& archive, T& v) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Column>)
      archive(v.name, v.type, v.values, v.levels, v.decimals, v.meaning.role, v.meaning.estimate,
              v.meaning.measure);
    else if constexpr (std::is_same_v<Plain, Measure>)
      archive(v.name, v.title, v.axis, v.unit, v.meaning, v.no_effect);
    else if constexpr (std::is_same_v<Plain, Table>)
      archive(v.name, v.columns);
    else if constexpr (std::is_same_v<Plain, Chart>)
      archive(v.title, v.caption, v.mark, v.data, v.x, v.y, v.series, v.facet, v.value, v.label,
              v.details, v.x_title, v.y_title, v.value_title, v.x_scale, v.y_scale, v.value_scale,
              v.reference, v.segments, v.label_place, v.x_range, v.y_range, v.width, v.height,
              v.piece, v.omissions, v.anchor);
    else if constexpr (std::is_same_v<Plain, TableView>)
      archive(v.title, v.caption, v.data, v.columns, v.transposed, v.most_rows, v.full_table,
              v.links);
    else if constexpr (std::is_same_v<Plain, Section>)
      archive(v.title, v.text, v.warnings, v.tables, v.charts, v.collapsed);
    else if constexpr (std::is_same_v<Plain, Page>)
      archive(v.title, v.lead, v.warnings, v.sections);
    else if constexpr (std::is_same_v<Plain, Result>)
      archive(v.tables, v.findings, v.page, v.record_file, v.methods, v.overview, v.has_rows,
              v.verbatim, v.writes_experiment, v.folder);
    else
      archive(v.plain, v.record, v.settings, v.folder, v.inputs, v.supplied, v.more, v.parts);
  }
};

struct KeptFiles final : FileSink {
  // No file is there, so that every picture counts as new.
  std::filesystem::path folder() const override { return "(memory)"; }
  void write(const std::string& name, std::string_view bytes) override { files[name] = bytes; }

  FileBytes files;
};

Packed packed(const Result& result) {
  KeptFiles more;
  if (result.write_more) result.write_more(more, {});
  const ExperimentSource& experiment = result.experiment;
  Packed own{.plain = result,
             .record = to_json(result.record),
             .settings = experiment.settings.given() ? to_json(experiment.settings) : "",
             .folder = experiment.folder.string(),
             .inputs = mapped(result.inputs,
                              [](const std::filesystem::path& file) { return file.string(); }),
             .more = std::move(more.files),
             .parts = mapped(result.parts, packed)};
  for (const auto& [name, contents] : experiment.supplied) own.supplied[name] = *contents;
  return own;
}

Result unpacked(Packed& own, const System& system) {
  Result result = std::move(own.plain);
  result.record = parse_json(own.record, "");
  if (!own.settings.empty()) result.experiment.settings = parse_json(own.settings, "");
  result.experiment.folder = own.folder;
  result.experiment.system = &system;
  for (const auto& [name, bytes] : own.supplied)
    result.experiment.supplied[name] = std::make_shared<const std::string>(bytes);
  result.inputs.assign(own.inputs.begin(), own.inputs.end());
  result.write_more = [more = std::move(own.more)](FileSink& files, const Monitor& /*monitor*/) {
    for (const auto& [name, bytes] : more) files.write(name, bytes);
  };
  for (Packed& part : own.parts) result.parts.push_back(unpacked(part, system));
  return result;
}

}  // namespace

std::string pack_result(const Result& result) {
  return fmt::format("{}\n{}", program_version(), archive::encode<ResultFields>(packed(result)));
}

Result unpack_result(std::string_view bytes, const System& system) {
  const std::string_view version = bytes.substr(0, bytes.find('\n'));
  if (version != program_version() || version.size() == bytes.size())
    reject({},
           "this result was pickled by deltalab {}, and only that version can load it. To keep a "
           "result, use its save()",
           version.substr(0, 20));
  Packed own =
      archive::decode<ResultFields, Packed>(bytes.substr(version.size() + 1), "the pickled result");
  return unpacked(own, system);
}

}  // namespace deltalab
