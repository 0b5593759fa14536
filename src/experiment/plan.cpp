#include "experiment/plan.h"

#include <algorithm>

#include "base/text.h"
#include "experiment/families.h"

namespace deltalab {
namespace {

const Parameter* declaration(const Family& family, std::string_view key) {
  for (const Parameter& parameter : family.parameters)
    if (parameter.key == key) return &parameter;
  return nullptr;
}

// A file that only another family reads shows that model.kind was forgotten.
void refuse_files_of_other_families(const Settings& experiment) {
  for (const Family& family : families())
    for (const Parameter& parameter : family.parameters) {
      const Settings* given = experiment.find(parameter.key);
      if (given != nullptr && (parameter.accepts & kFile) &&
          declaration(family_of(nullptr), parameter.key) == nullptr)
        reject(given->where, "{} needs model.kind = {}", parameter.key,
               declaration(family, "model.kind")->describe_values());
    }
}

const Family& first_point_family(Settings experiment, const Sweep& sweep) {
  sweep.apply(0, experiment);
  if (experiment.find("model.kind") == nullptr) refuse_files_of_other_families(experiment);
  return family_of(experiment.find("model.kind"));
}

// Removes from `common` whatever `other` does not have with the same value.
void keep_common(Settings& common, const Settings& other) {
  std::erase_if(common.items, [&](const Settings& own) {
    const Settings* theirs = other.entry(own.key);
    return theirs == nullptr ||
           (!own.is(Settings::Kind::kSection) && own.to_toml() != theirs->to_toml());
  });
  for (Settings& own : common.items)
    if (own.is(Settings::Kind::kSection)) keep_common(own, *other.entry(own.key));
}

auto column_named(std::vector<Column>& columns, const std::string& name) {
  return std::find_if(columns.begin(), columns.end(),
                      [&](const Column& column) { return column.name == name; });
}

}  // namespace

Plan::Plan(Settings experiment, Inputs& inputs, const Monitor& monitor)
    : experiment_(std::move(experiment)),
      inputs_(inputs),
      sweep_(experiment_.entry("sweep")),
      family_(&first_point_family(experiment_, sweep_)),
      outline_{.family = family_->name, .swept = sweep_.keys()} {
  experiment_.erase_entry("sweep");
  std::string first_reason;
  IdleKeyWatch idle_keys;
  for (int64_t point = 0; point < sweep_.points(); ++point) {
    monitor.throw_if_cancelled();
    monitor.progress("Checking the sweep", static_cast<double>(point) / sweep_.points());
    try {
      add_point(point, idle_keys);
    } catch (const ImpossibleDesign& impossible) {
      if (sweep_.points() == 1) throw;
      if (outline_.skipped++ == 0)
        first_reason = fmt::format("{}: {}", sweep_.label(point), impossible.cause());
      if (outline_.skipped == sweep_.points())
        reject({}, "{} (and every other point of the sweep is impossible too)", impossible.what());
    }
  }
  outline_.points = points_.size();
  outline_.notes = inputs.notes();
  for (const std::string& warning : idle_keys.warnings()) inputs.warn(warning);
  outline_.warnings = inputs.warnings();
  if (outline_.skipped > 0)
    outline_.notes.push_back(fmt::format("skipped {} of {} as impossible; the first was {}",
                                         outline_.skipped, counted(sweep_.points(), "sweep point"),
                                         first_reason));
}

Parameters Plan::parameters_at(int64_t point) const {
  Settings written = experiment_;
  sweep_.apply(point, written);
  return {std::move(written), family_->parameters, outline_.swept};
}

void Plan::add_point(int64_t point, IdleKeyWatch& idle_keys) {
  const Parameters parameters = parameters_at(point);
  const std::shared_ptr<const Simulation> prepared = family_->prepare(parameters, inputs_);
  extend_headers(prepared->simulate({}, {}).tables);
  extend_headers(prepared->summarise({}).tables);
  if (idle_keys.needs_points()) idle_keys.add_point(parameters, prepared->idle_keys(parameters));
  if (points_.empty()) {
    outline_.parameters = parameters.resolved();
    built_[point] = newest_ = prepared;
  } else {
    keep_common(outline_.parameters, parameters.resolved());
  }
  const Point added{point, chunk_count_, prepared->chunk_size(),
                    parameters.integer("participants")};
  points_.push_back(added);
  chunk_count_ += (added.participants + added.chunk_size - 1) / added.chunk_size;
}

std::vector<std::string> Plan::make_way_for_swept_keys(Table& table) const {
  std::vector<std::string> warnings;
  const auto is_taken = [&](const std::string& name) {
    return column_named(table.columns, name) != table.columns.end();
  };
  for (const std::string& key : outline_.swept) {
    // Outside trials.csv this is our own count, which the swept key stands for.
    if (!is_taken(key) || (key == "participants" && table.name != "trials")) continue;
    const std::string name = distinct_name(key, is_taken);
    for (const char* part : {"", "_sd", "_lower", "_upper"})
      if (is_taken(key + part) && !is_taken(name + part))
        column_named(table.columns, key + part)->name = name + part;
    warnings.push_back(fmt::format("in {}.csv, '{}' is the swept key, so your own '{}' is '{}'",
                                   table.name, key, key, name));
  }
  return warnings;
}

void Plan::extend_headers(std::vector<Table> tables) {
  for (Table& table : tables) {
    if (table.columns.empty()) continue;
    for (const std::string& warning : make_way_for_swept_keys(table)) inputs_.warn(warning);
    auto header = std::find_if(headers_.begin(), headers_.end(),
                               [&](const Table& own) { return own.name == table.name; });
    if (header == headers_.end())
      header = headers_.insert(header, Table{table.name, sweep_.columns(0, 0)});
    for (const Column& column : table.columns)
      if (column_named(header->columns, column.name) == header->columns.end())
        header->columns.push_back({column.name, column.type, {}, {}, column.decimals});
  }
}

Chunk Plan::chunk(int64_t index) const {
  const Point& point = *std::prev(std::upper_bound(
      points_.begin(), points_.end(), index,
      [](int64_t wanted, const Point& candidate) { return wanted < candidate.first_chunk; }));
  const int64_t before = (index - point.first_chunk) * point.chunk_size;
  const int64_t count = std::min(point.chunk_size, point.participants - before);
  return {point.index, {before + 1, count}, before + count == point.participants};
}

std::shared_ptr<const Simulation> Plan::simulation(int64_t point) const {
  const std::scoped_lock lock(building_);
  if (std::shared_ptr<const Simulation> alive = built_[point].lock()) return alive;
  std::erase_if(built_, [](const auto& entry) { return entry.second.expired(); });
  newest_ = family_->prepare(parameters_at(point), inputs_);
  built_[point] = newest_;
  return newest_;
}

ChunkResult Plan::simulate(int64_t chunk_index, const Monitor& monitor) const {
  const Chunk work = chunk(chunk_index);
  return simulation(work.point)->simulate(work.participants, monitor);
}

void Plan::conform(int64_t point, std::vector<Table>& tables) const {
  std::erase_if(tables, [](const Table& table) { return table.rows() == 0; });
  for (Table& table : tables) {
    const Table* header = find_table(headers_, table.name);
    if (header == nullptr) throw std::logic_error("the table " + table.name + " was not announced");
    make_way_for_swept_keys(table);
    const size_t rows = table.rows();
    std::vector<Column> columns = sweep_.columns(point, rows);
    const size_t swept = columns.size();
    columns.insert(columns.end(), header->columns.begin() + swept, header->columns.end());
    for (Column& given : table.columns) {
      const auto place = column_named(columns, given.name);
      if (place == columns.end())
        throw std::logic_error("the column " + given.name + " was not announced");
      if (place >= columns.begin() + swept) *place = std::move(given);
    }
    for (Column& column : columns) column.values.resize(rows, kMissing);
    table.columns = std::move(columns);
  }
}

}  // namespace deltalab
