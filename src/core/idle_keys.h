// Keys and flags that are accepted, but change nothing. Each family lists its own as plain rules;
// the plan of a run, or the command line, turns those that apply into warnings.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/parameters.h"

namespace deltalab {

// Where `holds`, no value of `keys` changes the result. A key may name a whole section.
struct IdleRule {
  bool holds = false;
  std::vector<std::string> keys;
  std::string because;  // ends the sentence "KEY has no effect, because"
};

// The reason of the first rule that makes `key` idle; empty if none does.
std::string why_idle(std::span<const IdleRule> rules, const std::string& key);

// A sentence for each rule that holds and has keys that `is_given`. No key is named twice.
std::vector<std::string> idle_warnings(std::span<const IdleRule> rules,
                                       const std::function<bool(const std::string&)>& is_given);

// For the keys of table_parameters(section), which describe the files among `values`.
std::vector<IdleRule> idle_table_keys(const std::string& section, std::span<const Settings> values);

// Follows the points of a sweep, to find the keys that serve none of them.
class IdleKeyWatch {
 public:
  // False once no later point can change the outcome.
  bool needs_points() const { return !has_points_ || !suspects_.empty(); }
  // Keys that `parameters` dropped, as not applying at this point, count as idle too.
  void add_point(const Parameters& parameters, std::vector<IdleRule> rules);
  std::vector<std::string> warnings() const;

 private:
  struct Suspect {
    std::string key;
    std::vector<std::string> reasons;  // the first few, without repeats
    bool is_asked_for = false;         // a switch that is only left at its default asks for nothing
  };

  bool has_points_ = false;
  std::vector<Suspect> suspects_;  // idle at every point so far
};

}  // namespace deltalab
