#include "core/format/members.hpp"

#include "core/format/shape.hpp"

namespace opengdd {

Members::Members(const JsonValue& object, Keep keep) {
  for (const JsonValue& member : object.members()) {
    if ((keep != Keep::All && is_annotation(member)) || (keep == Keep::DeclaredObjects && !member.is_object()))
      continue;
    in_order_.emplace_back(member);
    names_.emplace_back(member.key);
    by_name_.emplace(member.key, &member);
  }
}

const JsonValue& Members::operator[](std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? missing_json() : *found->second;
}

std::string_view Members::nearest(std::string_view typed) const {
  if (sorted_.empty()) sorted_.insert(names_.begin(), names_.end());
  return nearest_name(sorted_, typed);
}

}  // namespace opengdd
