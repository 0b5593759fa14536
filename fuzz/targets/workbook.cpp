// The XML parts of an xlsx file. They are zipped here, since no mutation survives a checksum.
#include <zip.h>

#include "formats/table_reader.h"
#include "harness.h"

namespace deltalab::fuzz {
namespace {

std::string zipped(const FileInputs::Contents& parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, xml] : parts) {
    zip_source_t* part = zip_source_buffer(archive, xml->data(), xml->size(), 0);
    const zip_int64_t index = zip_file_add(archive, name.c_str(), part, ZIP_FL_ENC_RAW);
    if (index < 0)
      zip_source_free(part);
    else
      zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  if (zip_close(archive) != 0) zip_discard(archive);
  zip_stat_t whole{};
  zip_source_stat(buffer, &whole);
  std::string bytes(whole.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_free(buffer);
  return bytes;
}

}  // namespace

void try_input(std::string_view input) {
  FileInputs::Contents parts = files_in(input);
  const std::string sheet = *parts.extract("").mapped();
  read_table("data.xlsx", zipped(parts), {.section = "data", .sheet = sheet});
}

}  // namespace deltalab::fuzz
