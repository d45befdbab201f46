#pragma once

#include <set>
#include <string>
#include <string_view>

namespace opengdd {

/// Ignores letter case, except to tell otherwise equal names apart.
struct NameOrder {
  bool operator()(std::string_view a, std::string_view b) const;
};

/// The declared names of one kind.
using NameList = std::set<std::string_view, NameOrder>;

/// The name that `typed` is most likely a slip for, or nothing: the same letters in another case, or else one or
/// (for a long name) two letters added, dropped, changed or swapped. Never `typed` itself.
std::string_view nearest_name(const NameList& names, std::string_view typed);

/// " Did you mean `name`?", to end a message with. Nothing for an empty name.
std::string did_you_mean(std::string_view name);

/// Names that are not kept in a NameList are sorted anew for each slip, so a longer list gets no suggestion.
constexpr std::size_t kMostUnsortedNames = 500;

template <typename Range>
std::string_view nearest_of(const Range& names, std::string_view typed) {
  return names.size() > kMostUnsortedNames ? "" : nearest_name(NameList(names.begin(), names.end()), typed);
}

/// The first name that starts with `prefix` in any letter case, or the place where it would be.
NameList::const_iterator first_with_prefix(const NameList& names, std::string_view prefix);

}  // namespace opengdd
