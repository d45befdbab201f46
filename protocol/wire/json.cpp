#include "protocol/wire/json.hpp"

namespace wire {

std::string Member::name() const {
  if (!given.name.empty()) return std::string(given.name);
  std::string text(identifier);
  for (std::size_t at = 0; (at = text.find('_', at)) != std::string::npos;)
    text.replace(at, 2, 1, static_cast<char>(text[at + 1] - 'a' + 'A'));
  return text;
}

Json& slot_of(Json& object, const Member& member) {
  Json* slot = &object;
  const std::string name = member.name();
  for (std::string_view path = name; !path.empty();) slot = &(*slot)[std::string(take_until('/', path))];
  return *slot;
}

Json write_enumerator(int number, std::string_view words) {
  for (int before = 0; before < number; ++before) take_until('|', words);
  return words.empty() ? Json(number) : Json(take_until('|', words));
}

std::string Path::text() const {
  if (parent == nullptr) return "";
  const std::string above = parent->text();
  if (name.empty()) return above + '[' + std::to_string(index) + ']';
  return (above.empty() ? "" : above + '/') + std::string(name);
}

void Path::expect(bool holds, std::string_view what, std::string_view detail) const {
  if (holds) return;
  throw BadInput((parent == nullptr ? "they" : '`' + text() + '`') + " must be " + std::string(what) +
                 std::string(detail) + '.');
}

const Json* find_member(const Json& object, std::string_view name) {
  const Json* member = &object;
  while (member != nullptr && !name.empty()) {
    const auto found = member->find(take_until('/', name));
    member = found == member->end() || found->is_null() ? nullptr : &*found;
  }
  return member;
}

int read_word(const Json& json, const Path& path, std::string_view words) {
  path.expect(json.is_string(), "a string");
  int index = 0;
  for (std::string_view rest = words; !words.empty() && json != take_until('|', rest); ++index)
    path.expect(!rest.empty(), "one of ", words);
  return index;
}

std::size_t read_kind(const Json& json, const Path& path, std::initializer_list<std::string_view> kinds) {
  const auto kind = json.find("kind");
  std::string known;
  for (std::size_t index = 0; const std::string_view name : kinds) {
    if (kind != json.end() && *kind == name) return index;
    known += (index++ == 0 ? "" : "|") + std::string(name);
  }
  constexpr std::size_t kMostQuoted = 60;
  Path{&path, "kind"}.expect(false, "one of " + known,
                             kind == json.end() ? "" : ", not " + kind->dump().substr(0, kMostQuoted));
  return 0;
}

}  // namespace wire
