#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/syntax/json.hpp"

namespace opengdd {

/// The members of an object or the items of a list, each under a name that is the same in every version.
struct NamedChildren {
  const JsonValue* parent = nullptr;
  /// In the order of the children.
  std::vector<std::string> names;
  std::map<std::string, std::size_t> indices;

  bool has(const std::string& name) const { return indices.contains(name); }
  /// Missing when there is none.
  const JsonValue& operator[](const std::string& name) const {
    return has(name) ? parent->children[indices.at(name)] : missing_json();
  }
};

/// Says which children of three versions of an object or a list are the same thing.
struct Alignment {
  NamedChildren base;
  NamedChildren ours;
  NamedChildren theirs;
  /// Their side moved items, and ours did not.
  bool takes_their_order = false;
};

Alignment align_members(const JsonValue& base, const JsonValue& ours, const JsonValue& theirs);

/// `spec` is the list's field in the schema, and null where there is no schema. Both sides may add to a list of links,
/// or of things with an id. For any other list there is no alignment when the order of the result would be a guess.
std::optional<Alignment> align_items(const JsonValue& base, const JsonValue& ours, const JsonValue& theirs,
                                     const JsonValue* spec);

}  // namespace opengdd
