#include "core/model/datum.hpp"

#include "core/syntax/json_rewrite.hpp"

namespace opengdd {
namespace {

void remove_notes_and_rewrite(JsonValue& json, const std::function<std::string(std::string_view)>& rewrite) {
  if (json.is_string() && rewrite) json.string = rewrite(json.string);
  if (json.is_object()) std::erase_if(json.children, is_annotation);
  for (JsonValue& child : json.children) remove_notes_and_rewrite(child, rewrite);
}

Datum datum_from(Datum plain) { return plain; }
Datum datum_from(const std::vector<std::string>& texts) { return Datum::list_of(texts); }
Datum datum_from(const std::map<std::string, double, std::less<>>& numbers) { return Datum::group_of(numbers); }

}  // namespace

Datum Datum::null() { return Datum(JsonValue{.type = JsonType::Null}); }

Datum Datum::boolean(bool truth) { return Datum(JsonValue{.type = JsonType::Boolean, .boolean = truth}); }

Datum Datum::integer(double whole) {
  return Datum(JsonValue{.type = JsonType::Number, .is_integer = true, .number = whole});
}

Datum Datum::list(std::vector<Datum> items) {
  JsonValue json{.type = JsonType::Array};
  json.children.reserve(items.size());
  for (Datum& item : items) json.children.push_back(std::move(item.json_));
  return Datum(std::move(json));
}

Datum Datum::group(std::initializer_list<Member> members) {
  Datum made(JsonValue{.type = JsonType::Object});
  made.json_.children.reserve(members.size());
  for (const Member& member : members) made.add(member.name, std::move(member.datum));
  return made;
}

Datum Datum::group(std::vector<std::pair<std::string, Datum>> members) {
  Datum made = group();
  made.json_.children.reserve(members.size());
  for (auto& [name, member] : members) made.add(name, std::move(member));
  return made;
}

Datum Datum::with_members(const Value& old, std::vector<std::pair<std::string, Datum>> changed) {
  std::vector<std::pair<std::string, Datum>> members;
  for (const Value& member : old.members_and_notes()) members.emplace_back(member.name(), member);
  for (auto& member : changed) {
    const auto held = std::ranges::find_if(members, [&](const auto& each) { return each.first == member.first; });
    (held == members.end() ? members.emplace_back() : *held) = std::move(member);
  }
  std::erase_if(members, [](const auto& member) { return !member.second.exists(); });
  return group(std::move(members));
}

Datum Datum::without_notes(const Value& value, const std::function<std::string(std::string_view)>& rewrite) {
  Datum copy(value);
  remove_notes_and_rewrite(copy.json_, rewrite);
  return copy;
}

Datum Datum::data_of(const Finding& finding) {
  Datum data = finding.data.empty() ? Datum() : group();
  for (const auto& [name, datum] : finding.data)
    data.add(name, std::visit([](const auto& held) { return datum_from(held); }, datum));
  return data;
}

std::optional<Datum> Datum::parse(std::string_view json) {
  JsonDocument document = parse_json(json);
  return document.error ? std::nullopt : std::optional(Datum(std::move(document.root)));
}

bool Datum::equals(const Value& other) const { return is_same_json(json_, *other.json_); }

}  // namespace opengdd
