#include "core/model/datum.hpp"

#include "core/syntax/json_rewrite.hpp"

namespace opengdd {

Datum Datum::null() { return Datum(JsonValue{.type = JsonType::Null}); }

Datum Datum::boolean(bool truth) { return Datum(JsonValue{.type = JsonType::Boolean, .boolean = truth}); }

Datum Datum::number(double number) { return Datum(JsonValue{.type = JsonType::Number, .number = number}); }

Datum Datum::text(std::string_view text) {
  return Datum(JsonValue{.type = JsonType::String, .string = std::string(text)});
}

Datum Datum::list(std::vector<Datum> items) {
  JsonValue json{.type = JsonType::Array};
  json.children.reserve(items.size());
  for (Datum& item : items) json.children.push_back(std::move(item.json_));
  return Datum(std::move(json));
}

Datum Datum::group(std::vector<std::pair<std::string, Datum>> members) {
  JsonValue json{.type = JsonType::Object};
  json.children.reserve(members.size());
  for (auto& [name, member] : members) json.children.emplace_back(std::move(member.json_)).key = std::move(name);
  return Datum(std::move(json));
}

std::optional<Datum> Datum::parse(std::string_view json) {
  JsonDocument document = parse_json(json);
  return document.error ? std::nullopt : std::optional(Datum(std::move(document.root)));
}

bool Datum::equals(const Value& other) const { return is_same_json(json_, *other.json_); }

}  // namespace opengdd
