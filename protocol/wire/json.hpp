#pragma once

// The one writer and reader of the types that fields.hpp describes. The templates are compiled for hundreds of types,
// so whatever does not depend on the type is in json.cpp.

#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "protocol/wire/fields.hpp"

namespace wire {

using Json = nlohmann::json;

/// The member's place in `object`, which is made if need be.
Json& slot_of(Json& object, const Member& member);
/// The word at that place among `words`, or the number itself if there are none.
Json write_enumerator(int number, std::string_view words);

inline Json write(Json&& json) { return std::move(json); }

template <typename Type>
Json write(const Type& value, std::string_view words = {});

template <typename Type>
void write_member(Json& object, const Member& member, const Type& value) {
  if (member.presence == Presence::Optional) {
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    } else if constexpr (kIs<Type, std::optional> || std::is_same_v<Type, bool>) {
      if (!value) return;
    }
  }
  slot_of(object, member) = write(value, member.given.words);
}

template <typename Type>
Json write(const Type& value, std::string_view words) {
  if constexpr (Described<Type>) {
    Json object;
    kDescription<Type>.for_each(
        [&](const Member& member, const auto& access) { write_member(object, member, std::invoke(access, value)); });
    return object;
  } else if constexpr (kIs<Type, std::optional>) {
    return value ? write(*value, words) : Json();
  } else if constexpr (kIs<Type, std::variant>) {
    return std::visit([](const auto& held) { return write(held); }, value);
  } else if constexpr (kIs<Type, std::pair>) {
    return Json::array({write(value.first), write(value.second)});
  } else if constexpr (Map<Type>) {
    Json object = Json::object();
    for (const auto& [name, entry] : value) object[std::string(name)] = write(entry);
    return object;
  } else if constexpr (List<Type>) {
    Json::array_t items(value.size());
    auto slot = items.begin();
    for (const auto& item : value) *slot++ = write(item);
    return items;
  } else if constexpr (std::is_enum_v<Type>) {
    return write_enumerator(static_cast<int>(value), words);
  } else {
    return value;
  }
}

/// Says which member is wrong, and what it must be.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Where the reader is. It is spelled out only for a message.
struct Path {
  const Path* parent = nullptr;
  /// Empty for a list's item.
  std::string_view name;
  std::size_t index = 0;

  std::string text() const;
  void expect(bool holds, std::string_view what, std::string_view detail = {}) const;
};

/// Null when it is missing or null.
const Json* find_member(const Json& object, std::string_view name);
/// The place of a string among `words`, or 0 if there are none.
int read_word(const Json& json, const Path& path, std::string_view words);
/// The place of an object's `kind` among these names.
std::size_t read_kind(const Json& json, const Path& path, std::initializer_list<std::string_view> kinds);

template <typename Type>
void read_into(Type& value, const Json& json, const Path& path, std::string_view words = {});

template <typename Type>
void read_member(Type& value, const Json& object, const Path& parent, const Member& member) {
  const std::string name = member.name();
  const Json* json = find_member(object, name);
  const Path path{&parent, name};
  path.expect(json != nullptr || kIs<Type, std::optional> || member.presence != Presence::Required, "given");
  try {
    if (json != nullptr) read_into(value, *json, path, member.given.words);
  } catch (const BadInput&) {
    if (member.presence != Presence::Lenient) throw;
  }
}

template <typename... Kinds>
void read_variant(std::variant<Kinds...>& value, const Json& json, const Path& path) {
  std::size_t kind = read_kind(json, path, {kDescription<Kinds>.name...});
  ((kind-- == 0 ? read_into(value.template emplace<Kinds>(), json, path) : void()), ...);
}

template <typename Type>
void read_plain(Type& value, const Json& json, const Path& path, std::string_view words) {
  if constexpr (std::is_enum_v<Type>) {
    if (!words.empty()) return void(value = static_cast<Type>(read_word(json, path, words)));
  } else if constexpr (Text<Type>) {
    read_word(json, path, words);
  } else if constexpr (std::is_same_v<Type, bool>) {
    path.expect(json.is_boolean(), "true or false");
  } else if constexpr (std::is_arithmetic_v<Type>) {
    path.expect(json.is_number(), "a number");
    path.expect(json.is_number_integer() || !std::is_integral_v<Type>, "a whole number");
  }
  try {
    value = json.get<Type>();
  } catch (const Json::exception& error) {
    path.expect(false, "of another form: ", error.what());
  }
}

template <typename Type>
void read_into(Type& value, const Json& json, const Path& path, std::string_view words) {
  if constexpr (Described<Type>) {
    path.expect(json.is_object(), "an object");
    kDescription<Type>.for_each(
        [&](const Member& member, const auto& access) { read_member(value.*access, json, path, member); });
  } else if constexpr (kIs<Type, std::optional>) {
    read_into(value.emplace(typename Type::value_type()), json, path, words);
  } else if constexpr (kIs<Type, std::variant>) {
    read_variant(value, json, path);
  } else if constexpr (Map<Type>) {
    path.expect(json.is_object(), "an object");
    for (const auto& [name, entry] : json.get_ref<const Json::object_t&>())
      read_into(value[name], entry, {&path, name});
  } else if constexpr (kIs<Type, std::vector>) {
    path.expect(json.is_array(), "a list");
    value = Type(json.size());
    for (std::size_t index = 0; index < json.size(); ++index) read_into(value[index], json[index], {&path, {}, index});
  } else {
    read_plain(value, json, path, words);
  }
}

/// Passes over members that the type does not have. Throws BadInput.
template <typename Type>
Type read(const Json& json) {
  Type value{};
  read_into(value, json, {});
  return value;
}

}  // namespace wire
