#include "formats/wire.h"

#include <zlib.h>

#include <bit>
#include <cstring>
#include <type_traits>

namespace deltalab {
namespace {

static_assert(std::endian::native == std::endian::little, "shards are exchanged as raw numbers");

// Each type's fields are listed once, for both directions.
template <class Archive, class T>
void visit_fields(Archive& archive, T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Column>)
    archive(value.name, value.type, value.values, value.levels, value.decimals);
  else if constexpr (std::is_same_v<Plain, Table>)
    archive(value.name, value.columns);
  else if constexpr (std::is_same_v<Plain, ChunkResult>)
    archive(value.tables, value.tally.series);
  else if constexpr (std::is_same_v<Plain, RunSummary>)
    archive(value.tables, value.detailed_points, value.headline, value.findings, value.warnings);
  else if constexpr (std::is_same_v<Plain, RunState>)
    archive(value.next_chunk, value.tally.series, value.summary, value.unlisted_warnings);
  else
    archive(value.fingerprint, value.drawn_seed, value.seconds, value.file_sizes, value.state);
}

template <class T>
concept Raw = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Moments>;
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T>
concept Sequence = !Map<T> && requires { typename T::iterator; };

uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

struct Writer {
  std::string bytes;

  template <class... Ts>
  void operator()(const Ts&... values) {
    (put(values), ...);
  }

  void put(const std::optional<int>& value) { put(value.value_or(-1)); }

  template <class T>
  void put(const T& value) {
    if constexpr (Raw<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
    } else if constexpr (Map<T>) {
      put(uint64_t{value.size()});
      for (const auto& [key, item] : value) (*this)(key, item);
    } else if constexpr (Sequence<T>) {
      put(uint64_t{value.size()});
      if constexpr (Raw<typename T::value_type>)
        bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
      else
        for (const auto& item : value) put(item);
    } else {
      visit_fields(*this, value);
    }
  }
};

struct Reader {
  std::string_view bytes;
  const std::string& source;

  template <class... Ts>
  void operator()(Ts&... values) {
    (get(values), ...);
  }

  void require(bool intact) const {
    if (!intact) reject({source}, "the data are damaged or cut short");
  }

  void get_raw(void* into, size_t size) {
    require(size <= bytes.size());
    if (size > 0) std::memcpy(into, bytes.data(), size);
    bytes.remove_prefix(size);
  }

  size_t get_count() {
    uint64_t count = 0;
    get(count);
    require(count <= bytes.size());
    return count;
  }

  void get(std::optional<int>& value) {
    int number = 0;
    get(number);
    if (number >= 0) value = number;
  }

  template <class T>
  void get(T& value) {
    if constexpr (Raw<T>) {
      get_raw(&value, sizeof(T));
    } else if constexpr (Map<T>) {
      for (size_t left = get_count(); left > 0; --left) {
        std::string key;
        get(key);
        get(value[key]);
      }
    } else if constexpr (Sequence<T>) {
      value.resize(get_count());
      if constexpr (Raw<typename T::value_type>)
        get_raw(value.data(), value.size() * sizeof(value[0]));
      else
        for (auto& item : value) get(item);
    } else {
      visit_fields(*this, value);
    }
  }
};

template <class T>
std::string encode(const T& value) {
  Writer writer;
  writer(value);
  writer(checksum(writer.bytes));
  return std::move(writer.bytes);
}

template <class T>
T decode(std::string_view bytes, const std::string& source) {
  uint32_t expected = 0;
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(expected));
  Reader{bytes.substr(body.size()), source}(expected);
  Reader reader{body, source};
  reader.require(checksum(body) == expected);
  T value;
  reader(value);
  return value;
}

}  // namespace

std::string encode_chunk(const ChunkResult& chunk) { return encode(chunk); }
std::string encode_checkpoint(const Checkpoint& checkpoint) { return encode(checkpoint); }

ChunkResult decode_chunk(std::string_view bytes, const std::string& source) {
  return decode<ChunkResult>(bytes, source);
}

Checkpoint decode_checkpoint(std::string_view bytes, const std::string& source) {
  return decode<Checkpoint>(bytes, source);
}

}  // namespace deltalab
