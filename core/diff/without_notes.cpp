#include "core/diff/without_notes.hpp"

#include "core/model/columns.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {

std::vector<Value> members_without_notes(const Value& group) {
  std::vector<Value> members = group.members_and_notes();
  std::erase_if(members, [](const Value& member) {
    const bool holds_lines = member.is_group() && is_one_of(member.name(), {kColumnsField, kChecksField});
    return member.name().starts_with('_') && !holds_lines;
  });
  return members;
}

std::string json_without_notes(const Value& value) {
  if (!value.is_group() && !value.is_list()) return value.as_json();
  std::vector<std::string> parts;
  for (const Value& member : members_without_notes(value))
    parts.push_back(quote_json(member.name()) + ':' + json_without_notes(member));
  for (const Value& item : value.items()) parts.push_back(json_without_notes(item));
  return value.is_group() ? '{' + join(parts, ",") + '}' : '[' + join(parts, ",") + ']';
}

}  // namespace opengdd
