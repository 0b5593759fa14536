#include "host/shards.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <utility>

#include "core/simd.h"
#include "core/text.h"
#include "core/version.h"
#include "formats/json.h"
#include "host/save.h"
#include "host/system.h"
#include "host/threads.h"
#include "host/work_files.h"
#include "jobs/record.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecord = "shard.json";
// Each chunk is a ChunkHeader, then its bytes.
constexpr const char* kChunks = "chunks.bin";

struct ChunkHeader {
  uint64_t size = 0;
  uint64_t tag = 0;  // so that another shard's or another run's file cannot pass for this one's
};

uint64_t tag_of(const std::string& fingerprint, int64_t chunk) {
  constexpr size_t kDigits = 16;
  return std::stoull(fingerprint.substr(0, kDigits), nullptr, 16) + chunk;
}

struct ShardFolder {
  fs::path path;
  ExperimentSource source;
  Shard shard;
  uint64_t offset = 0;  // of the next chunk

  std::string field(const char* key) const { return recorded(source.record, key); }
  std::string identity() const {
    return fmt::format("{} {} {}", field("fingerprint"), field("version"), shard.count);
  }

  // The file is opened for each chunk, since a process may not hold thousands open.
  ChunkResult next_chunk(uint64_t tag) {
    const std::string name = fmt::format("{} (shard {})", (path / kChunks).string(), shard.label());
    std::ifstream file(path / kChunks, std::ios::binary);
    ChunkHeader header;
    file.seekg(offset).read(reinterpret_cast<char*>(&header), sizeof(header));
    if (!file || header.size > fs::file_size(path / kChunks) || header.tag != tag)
      reject({name}, "the file is damaged, or is another shard's; run this shard again");
    std::string bytes(header.size, '\0');
    file.read(bytes.data(), header.size);
    offset += sizeof(header) + header.size;
    return decode_chunk(bytes, name);
  }
};

ShardFolder open_shard(const fs::path& path) {
  std::error_code unknown;
  const uintmax_t size = fs::file_size(path / kChunks, unknown);
  if (unknown || !fs::exists(path / kRecord))
    reject({}, "'{}' is not a finished shard", path.string());
  ShardFolder opened{path, load_experiment(path / kRecord, this_machine())};
  opened.shard = parse_shard(opened.field("shard"), opened.source.record.where);
  const Settings* written = opened.source.record.entry("bytes");
  if (written == nullptr || std::cmp_not_equal(written->integer, size))
    reject({(path / kChunks).string()}, "the file is not the size that its shard wrote");
  return opened;
}

std::vector<ShardFolder> open_shards(std::span<const fs::path> folders,
                                     std::vector<std::string>& problems) {
  std::vector<ShardFolder> shards;
  for (const fs::path& path : folders) {
    try {
      shards.push_back(open_shard(path));
    } catch (const InputError& problem) {
      problems.emplace_back(problem.what());
    }
  }
  return shards;
}

// The run that most shards belong to is taken to be the one that is meant.
ShardFolder typical_shard(const std::vector<ShardFolder>& shards) {
  std::map<std::string, int> votes;
  for (const ShardFolder& shard : shards) ++votes[shard.identity()];
  return *std::max_element(shards.begin(), shards.end(), [&](const auto& a, const auto& b) {
    return votes[a.identity()] < votes[b.identity()];
  });
}

std::string why_foreign(const ShardFolder& odd, const ShardFolder& typical) {
  for (const char* key : {"arithmetic", "version"})
    if (odd.field(key) != typical.field(key))
      return fmt::format("its {} is {}, and the others' {}", key, odd.field(key),
                         typical.field(key));
  if (odd.field("fingerprint") == typical.field("fingerprint"))
    return fmt::format("the others are of {} shards", typical.shard.count);
  return "it is from another experiment, seed or input file";
}

// One of each, in order.
std::vector<ShardFolder> complete_set(std::span<const fs::path> folders) {
  std::vector<std::string> problems;
  std::vector<ShardFolder> found = open_shards(folders, problems);
  if (found.empty()) reject({}, "nothing to merge: {}", listed(problems));
  const ShardFolder typical = typical_shard(found);
  std::map<int64_t, ShardFolder> by_index;
  for (ShardFolder& shard : found) {
    const std::string name =
        fmt::format("shard {} in '{}'", shard.shard.label(), shard.path.string());
    if (shard.identity() != typical.identity())
      problems.push_back(fmt::format("{} is foreign: {}", name, why_foreign(shard, typical)));
    else if (const auto [first, is_new] = by_index.try_emplace(shard.shard.index, shard); !is_new)
      problems.push_back(
          fmt::format("{} is repeated: it is also in '{}'", name, first->second.path.string()));
  }
  std::vector<std::string> missing;
  std::vector<ShardFolder> ordered;
  for (int64_t index = 1; index <= typical.shard.count; ++index) {
    if (by_index.contains(index))
      ordered.push_back(std::move(by_index.at(index)));
    else
      missing.push_back(Shard{index, typical.shard.count}.label());
  }
  if (!missing.empty()) problems.push_back("missing: shard " + listed(missing, "and", 200));
  std::string lines;
  for (const std::string& problem : problems) lines += "\n  " + problem;
  if (!problems.empty()) reject({}, "these shards cannot be merged:{}", lines);
  return ordered;
}

// Another version's shards serve if this one would have begun them with the same bytes.
void require_same_tables(ShardFolder first, const PreparedRun& run, const Monitor& monitor) {
  if (first.field("version") == program_version()) return;
  const ChunkResult theirs = first.next_chunk(tag_of(run.fingerprint(), 0));
  ChunkResult ours = run.plan().simulate(0, monitor);
  // Summaries leave empty what an earlier version did not tally.
  std::erase_if(ours.tally.series,
                [&](const auto& series) { return !theirs.tally.series.contains(series.first); });
  if (encode_chunk(theirs) != encode_chunk(ours))
    reject(first.source.record.where,
           "the shards were run by deltalab {}, which gave other tables for this experiment; run "
           "them again, or merge them with that version",
           first.field("version"));
}

}  // namespace

std::string Shard::label() const { return fmt::format("{}/{}", index, count); }

Shard parse_shard(const std::string& text, const SourcePosition& where) {
  constexpr double kMostShards = 100000;
  const std::vector<std::string> parts = split(text, '/');
  const double index = parse_number(parts.front()).value_or(0);
  const double count = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > kMostShards ||
      index != std::floor(index) || count != std::floor(count))
    reject(where, "a shard is written I/N, with I from 1 to N and N at most {}, not '{}'",
           kMostShards, text);
  return {static_cast<int64_t>(index), static_cast<int64_t>(count)};
}

void run_shard(const ExperimentSource& source, Shard shard, const Destination& destination,
               int threads, const Monitor& monitor) {
  if (source.settings.entry("seed") == nullptr && !first_swept_seed(source.settings).given())
    reject({source.settings.where.file},
           "shards need a seed, or each would draw its own; add seed = 1, or use --set seed=1");
  const PreparedRun run(source, monitor);

  const std::string fingerprint = run.fingerprint();
  const auto stored_chunk = [&](int64_t own, const Monitor& worker) {
    const int64_t chunk = own * shard.count + shard.index - 1;
    const std::string bytes = encode_chunk(run.plan().simulate(chunk, worker));
    const ChunkHeader header{bytes.size(), tag_of(fingerprint, chunk)};
    return std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + bytes;
  };
  const auto openings = [&] { return WorkFiles::Openings{{kChunks, stored_chunk(0, monitor)}}; };
  WorkFiles files(destination, run, shard.label(), openings, monitor);
  files.append(kChunks, "");
  const auto work = [&](int64_t own, const Monitor& worker) -> Commit {
    return [&, own, bytes = stored_chunk(own, worker)] {
      files.append(kChunks, bytes);
      files.reached({.next_chunk = own + 1});
    };
  };
  const int64_t own_chunks = (run.plan().chunk_count() + shard.count - shard.index) / shard.count;
  run_batch({files.state().next_chunk, own_chunks, work, "Shard " + shard.label(), monitor},
            threads);
  Settings record = run.record();
  note_input_folder(record, source, files.folder().folder());
  record.set("shard", shard.label());
  record.set("fingerprint", fingerprint);
  record.set("bytes", files.size(kChunks));
  files.folder().write(kRecord, to_json(record));
  files.publish(monitor);
}

Result merge_shards(std::span<const fs::path> folders, const fs::path& input_folder,
                    const Destination& destination, const Monitor& monitor) {
  std::vector<ShardFolder> shards = complete_set(folders);
  for (const ShardFolder& shard : shards)
    if (std::error_code absent; fs::equivalent(shard.path, destination.folder, absent))
      reject({}, "'{}' is one of the shards; the result needs a folder of its own",
             shard.path.string());
  ExperimentSource source = shards[0].source;
  if (!input_folder.empty()) source.folder = input_folder;
  if (shards[0].field("arithmetic") != arithmetic_class())
    reject({},
           "the shards were run with {} arithmetic and this machine has {}; merge them on a "
           "machine like theirs",
           shards[0].field("arithmetic"), arithmetic_class());
  const PreparedRun run(source, monitor);
  const std::string fingerprint = run.fingerprint();
  if (fingerprint != shards[0].field("fingerprint"))
    reject(source.record.where,
           "the shards were run by deltalab {}; merge them with the same "
           "program, and do not edit this file",
           shards[0].field("version"));
  require_same_tables(shards[0], run, monitor);

  int64_t next = 0;
  const auto read = [&](int64_t chunk, const Monitor& worker) {
    ChunkResult result;
    // A resumed merge starts part of the way through.
    for (; next <= chunk; ++next) {
      worker.throw_if_cancelled();
      result = shards[next % shards.size()].next_chunk(tag_of(fingerprint, next));
    }
    return result;
  };
  return run_to_folder(run, destination, {"Merging", read}, 1, monitor);
}

}  // namespace deltalab
