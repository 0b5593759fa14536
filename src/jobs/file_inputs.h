#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "core/inputs.h"
#include "core/monitor.h"
#include "jobs/system.h"

namespace deltalab {

struct PickedVectors;

// Inputs from a folder, or built in ("builtin:everyday.csv"). Each file is read once, so a run
// cannot see two versions of it.
class FileInputs : public Inputs {
 public:
  using Contents = std::map<std::string, std::shared_ptr<const std::string>>;

  // What one job has read, which another can start from.
  struct Readings {
    Contents files;
    // By name and encoding.
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const PickedVectors>> vectors;
  };

  // Files in `supplied`, by the names that the experiment uses, are not looked for on disk.
  explicit FileInputs(Contents supplied = {}, const System& system = kNoSystem,
                      std::filesystem::path folder = {});

  std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) override;
  std::shared_ptr<const std::string> bytes(const Settings& file) override;
  std::string text(const Settings& file, const TableOptions& options) override;
  bool exists(const Settings& file) override;
  std::optional<std::vector<std::string>> files_in(const Settings& folder) override;
  // Reads the file again only if words are wanted that were neither wanted nor foreseen before.
  std::shared_ptr<const WordVectors> word_vectors(const Settings& file, const TableOptions& options,
                                                  const WordRequest& wanted) override;

  // For a reader that keeps nothing. The file does not count as used.
  ByteStream open(const Settings& file) const;

  // Reading the file is an InputError at `record` unless it has this SHA-256.
  void expect(const std::string& name, const std::string& checksum, const SourcePosition& record);
  void start_from(Readings earlier) { readings_ = std::move(earlier); }
  const Readings& readings() const { return readings_; }

  // The files that have been read. Of word vectors, only the rows that were picked.
  Contents used() const;
  // The SHA-256 of each of those, whole.
  std::map<std::string, std::string> checksums() const;

  // Shows the progress through word vectors, and can stop it.
  Monitor monitor;
  // The words that later calls of word_vectors will want. May be empty.
  std::function<WantedWords(Inputs&)> foresee;
  // A job that writes no record can spare itself the checksum of word vectors.
  bool is_recorded = true;

 private:
  struct Expectation {
    std::string checksum;
    SourcePosition record;
  };

  std::filesystem::path path_of(const Settings& file) const {
    return system_->in_any_case(folder_ / file.text);
  }
  std::shared_ptr<const std::string> held(const Settings& file) const;
  std::shared_ptr<const std::string> keep_file(const std::string& name,
                                               std::shared_ptr<const std::string> contents);
  void require_unchanged(const std::string& name, const std::string& checksum) const;
  std::shared_ptr<const PickedVectors> read_vectors(const Settings& file,
                                                    const TableOptions& options,
                                                    const WordRequest& wanted);

  const System* system_;
  std::filesystem::path folder_;
  Contents supplied_;
  Readings readings_;
  std::set<std::string> other_tables_;  // that turned out not to be word vectors
  std::map<std::string, Expectation> expected_;
};

}  // namespace deltalab
