#include "analysis/fit/free_keys.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/statistics.h"
#include "base/text.h"

namespace deltalab::fit {
namespace {

struct Searchable {
  const char* name;  // under [model] and [test]
  double low, high;
};

constexpr std::array kSearchable{
    Searchable{"learning_rate", 0.1, 5}, Searchable{"noise", 0.01, 3},
    Searchable{"residual", 0, 0.8},      Searchable{"deadline", 10, 1000},
    Searchable{"threshold", 0.1, 10},    Searchable{"boost_rate", 1.005, 1.5},
};

FreeKey with_usual_range(const std::string& key, const SourcePosition& where) {
  std::vector<std::string> known;
  for (const char* section : {"model", "test"}) {
    for (const Searchable& searchable : kSearchable) {
      known.push_back(fmt::format("{}.{}", section, searchable.name));
      if (known.back() == key) return {key, searchable.low, searchable.high, {}, where};
    }
  }
  reject(where,
         "'{}' cannot be free; the keys that can are {}. To compare other values, fit once "
         "with each, using --set",
         key, listed(known));
}

FreeKey read_free_key(const Settings& written, const Parameters& parameters) {
  const size_t equals = written.text.find('=');
  FreeKey free = with_usual_range(written.text.substr(0, equals), written.where);
  for (const Parameter& declared : parameters.declared())
    if (declared.key == free.key) free.allowed = declared.range;
  if (equals == std::string::npos) return free;
  const std::vector<std::string> ends = split(written.text.substr(equals + 1), ':');
  free.low = ends.size() == 2 ? parse_number(ends[0]).value_or(kMissing) : kMissing;
  free.high = ends.size() == 2 ? parse_number(ends[1]).value_or(kMissing) : kMissing;
  if (!(free.low < free.high))
    reject(written.where, "'{}' needs a range from a lower number to a higher, as in {}=0.1:2",
           written.text, free.key);
  for (const double end : {0.0, 1.0}) with_keys_at(parameters, {&free, 1}, {&end, 1});
  return free;
}

}  // namespace

double FreeKey::value_at(double place) const {
  if (place <= 0 || place >= 1) return place <= 0 ? low : high;
  const double value = low > 0 ? std::exp(std::lerp(std::log(low), std::log(high), place))
                               : std::lerp(low, high, place);
  // So that the last bits of a library's exp cannot change what the networks see.
  return std::clamp(parse_number(fmt::format("{:.5g}", value)).value_or(value), low, high);
}

std::vector<FreeKey> read_free_keys(const Parameters& parameters) {
  constexpr size_t kMostFree = 3;
  const Settings& list = parameters["fit.free"];
  if (list.items.size() > kMostFree)
    reject(list.where, "{} keys are free, and the limit is {}", list.items.size(), kMostFree);
  std::vector<FreeKey> keys;
  for (const Settings& written : list.items) {
    FreeKey free = read_free_key(written, parameters);
    for (const FreeKey& earlier : keys)
      if (earlier.key == free.key) reject(written.where, "{} is freed twice", free.key);
    keys.push_back(std::move(free));
  }
  return keys;
}

Parameters with_keys_at(const Parameters& parameters, std::span<const FreeKey> keys,
                        std::span<const double> places) {
  Settings written = parameters.written();
  for (size_t i = 0; i < keys.size(); ++i)
    written.set(keys[i].key, Settings(keys[i].value_at(places[i])).placed_at(keys[i].where));
  return {written, parameters.declared()};
}

}  // namespace deltalab::fit
