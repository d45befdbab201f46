#include "protocol/wire/schema.hpp"

namespace wire::schemas {
namespace {

Json typed(std::string_view type, std::string_view keyword, Json value) {
  Json schema = plain(type);
  schema[keyword] = std::move(value);
  return schema;
}

}  // namespace

Json plain(std::string_view name) {
  if (name != "unknown") return {{"type", name}};
  // Some clients take no schema without a type, so one for any value lists them all.
  return any_of({map(true), plain("array"), plain("string"), plain("number"), plain("boolean"), plain("null")});
}

Json text(std::string_view words) {
  Json schema = plain("string");
  while (!words.empty()) schema["enum"].push_back(take_until('|', words));
  return schema;
}

Json any_of(std::initializer_list<Json> kinds) { return {{"anyOf", Json::array_t(kinds)}}; }

Json list(Json item) { return typed("array", "items", std::move(item)); }

Json pair(Json first, Json second) {
  return typed("array", "prefixItems", Json::array({std::move(first), std::move(second)}));
}

Json map(Json entry) { return typed("object", "additionalProperties", std::move(entry)); }

Json object() { return typed("object", "properties", Json::object()); }

void add_property(Json& object, const Member& member, Json property) {
  if (!member.help.empty()) property["description"] = member.help;
  object["properties"][member.name()] = std::move(property);
  if (member.presence == Presence::Required) object["required"].push_back(member.name());
}

}  // namespace wire::schemas
