#include "core/word_vectors.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/memory.h"
#include "core/text.h"

namespace deltalab {
namespace {

// What tells cheaply that two names are not near spellings of each other.
struct NameOutline {
  std::string lowered;
  uint64_t letters = 0;  // a bit for each, shared by several

  explicit NameOutline(std::string_view name) : lowered(lower_case(name)) {
    for (const unsigned char letter : lowered) letters |= uint64_t{1} << (letter % 64U);
  }

  // False only where near_spellings would pass over `other`: one edit changes the length by at
  // most one, and brings in or takes away at most one letter.
  bool may_be_slip_for(const NameOutline& other) const {
    const ptrdiff_t edits = std::clamp<ptrdiff_t>(std::ssize(lowered) / 3, 1, 3);
    const uint64_t lost = letters & ~other.letters;
    if (lost == 0 && (other.lowered.starts_with(lowered) || other.lowered.ends_with(lowered)))
      return true;
    return std::abs(std::ssize(lowered) - std::ssize(other.lowered)) <= edits &&
           std::popcount(lost) <= edits && std::popcount(other.letters & ~letters) <= edits;
  }
};

}  // namespace

void WantedWords::add(const WantedWords& more) {
  names.insert(names.end(), more.names.begin(), more.names.end());
  sort_distinct(names);
  all_up_to = std::max(all_up_to, more.all_up_to);
}

void NameList::add(std::string_view name) {
  constexpr size_t kBlockBytes = size_t{1} << 18U;
  if (blocks_.empty() || blocks_.back().size() + name.size() >= kBlockBytes) {
    require_memory(blocks_.size() * kBlockBytes, {}, "the list of a file's words");
    blocks_.emplace_back().reserve(kBlockBytes);
  }
  blocks_.back().append(name).push_back('\n');
  ++size_;
}

void NameList::for_each(const std::function<void(std::string_view)>& visit) const {
  for (std::string_view rest : blocks_) {
    while (!rest.empty()) {
      const size_t end = rest.find('\n');
      visit(rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
  }
}

std::vector<std::string> NameList::near_any(std::span<const std::string> names) const {
  constexpr size_t kMostCandidates = 1000;  // of one name, before all but the nearest are dropped
  const std::vector<NameOutline> outlines(names.begin(), names.end());
  std::vector<std::vector<std::string>> candidates(names.size());
  for_each([&](std::string_view known) {
    const NameOutline outline(known);
    for (size_t index = 0; index < names.size(); ++index) {
      if (!outlines[index].may_be_slip_for(outline)) continue;
      std::vector<std::string>& own = candidates[index];
      own.emplace_back(known);
      if (own.size() == kMostCandidates) own = near_spellings(names[index], own);
    }
  });
  std::vector<std::string> near;
  for (size_t index = 0; index < names.size(); ++index)
    for (std::string& known : near_spellings(names[index], candidates[index]))
      near.push_back(std::move(known));
  return near;
}

}  // namespace deltalab
