#include "fitting/free_keys.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "core/text.h"

namespace deltalab::fitting {
namespace {

FreeKey with_usual_range(const std::string& key, const Parameters& parameters,
                         const SourcePosition& where) {
  std::vector<std::string> known;
  for (const Parameter& declared : parameters.declared()) {
    if (!declared.search || parameters.unmet_condition(declared) != nullptr) continue;
    const auto [low, high, prefers_errors] = *declared.search;
    if (declared.key == key) return {key, low, high, declared.range, where, prefers_errors};
    known.push_back(declared.key);
  }
  if (known.empty()) reject(where, "'{}' cannot be free, and nor can any key of this model", key);
  reject(where,
         "'{}' cannot be free; the keys that can are {}. To compare other values, fit once "
         "with each, using --set",
         key, listed(known));
}

}  // namespace

FreeKey read_free_key(const Settings& written, const Parameters& parameters) {
  const size_t equals = written.text.find('=');
  FreeKey free = with_usual_range(written.text.substr(0, equals), parameters, written.where);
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

double FreeKey::value_at(double place) const {
  if (place <= 0 || place >= 1) return place <= 0 ? low : high;
  const double value = low > 0 ? std::exp(std::lerp(std::log(low), std::log(high), place))
                               : std::lerp(low, high, place);
  // So that the last bits of a library's exp cannot change what the networks see.
  return std::clamp(parse_number(fmt::format("{:.5g}", value)).value_or(value), low, high);
}

std::vector<Parameter> fit_parameters() {
  return {
      {.key = "fit.free",
       .accepts = kTextList,
       .help = "Up to three settings of the model to estimate from the data, such as "
               "\"model.learning_rate\". To set the range that is searched, write "
               "\"model.learning_rate=0.1:2\". If left out, the model keeps its settings, and only "
               "the conversion of its output into real times is fitted."},
      {.key = "fit.networks",
       .accepts = kInteger,
       .choices = {"auto"},
       .range = {2, 1e6},
       .fallback = "auto",
       .help =
           "How many simulated participants go through each real person's trials; their mean is "
           "the model's prediction. More of them give a steadier prediction and a slower fit. "
           "\"auto\" adds them until chance in the simulation hardly matters, up to 2,048."}};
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
  return parameters.rewritten(std::move(written));
}

}  // namespace deltalab::fitting
