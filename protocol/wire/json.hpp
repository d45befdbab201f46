#pragma once

// The one writer and reader of the types that fields.hpp describes.

#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "protocol/wire/fields.hpp"

namespace wire {

using Json = nlohmann::json;

template <typename Type>
bool is_unset(const Type& value) {
  if constexpr (requires { value.empty(); }) {
    return value.empty();
  } else if constexpr (kIs<Type, std::optional> || std::is_same_v<Type, bool>) {
    return !value;
  } else {
    return false;
  }
}

inline Json write(Json&& json) { return std::move(json); }

template <typename Type>
Json write(const Type& value, std::string_view words = {}) {
  Json json;
  if constexpr (Described<Type>) {
    describe(Of<Type>()).for_each([&](const auto& field) {
      const auto& member = std::invoke(field.access, value);
      if (field.presence == Presence::Optional && is_unset(member)) return;
      Json* slot = &json;
      const std::string name = field.name();
      for (std::string_view path = name; !path.empty();) slot = &(*slot)[std::string(take_until('/', path))];
      *slot = write(member, field.given.words);
    });
  } else if constexpr (kIs<Type, std::optional>) {
    if (value) json = write(*value, words);
  } else if constexpr (kIs<Type, std::variant>) {
    json = std::visit([](const auto& held) { return write(held); }, value);
  } else if constexpr (kIs<Type, std::pair>) {
    json = Json::array({write(value.first), write(value.second)});
  } else if constexpr (Map<Type>) {
    json = Json::object();
    for (const auto& [name, entry] : value) json[std::string(name)] = write(entry);
  } else if constexpr (List<Type>) {
    Json::array_t items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(write(item));
    json = std::move(items);
  } else if constexpr (std::is_enum_v<Type>) {
    for (int before = 0; before < static_cast<int>(value); ++before) take_until('|', words);
    json = words.empty() ? Json(value) : Json(take_until('|', words));
  } else {
    json = value;
  }
  return json;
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

  std::string text() const {
    if (parent == nullptr) return "";
    const std::string above = parent->text();
    if (name.empty()) return above + '[' + std::to_string(index) + ']';
    return (above.empty() ? "" : above + '/') + std::string(name);
  }
  void expect(bool holds, std::string_view what, std::string_view detail = {}) const {
    if (!holds)
      throw BadInput((parent == nullptr ? "they" : '`' + text() + '`') + " must be " + std::string(what) +
                     std::string(detail) + '.');
  }
};

template <typename Type>
void read_into(Type& value, const Json& json, const Path& path, std::string_view words = {});

template <typename Type, typename Access>
void read_field(Type& value, const Json& json, const Path& parent, const Field<Access>& field) {
  const Json* member = &json;
  const std::string name = field.name();
  for (std::string_view rest = name; member != nullptr && !rest.empty();) {
    const auto found = member->find(take_until('/', rest));
    member = found == member->end() || found->is_null() ? nullptr : &*found;
  }
  const Path path{&parent, name};
  auto& target = value.*field.access;
  const bool may_be_null = kIs<std::remove_cvref_t<decltype(target)>, std::optional>;
  path.expect(member != nullptr || may_be_null || field.presence != Presence::Required, "given");
  try {
    if (member != nullptr) read_into(target, *member, path, field.given.words);
  } catch (const BadInput&) {
    if (field.presence != Presence::Lenient) throw;
  }
}

template <typename... Kinds>
void read_variant(std::variant<Kinds...>& value, const Json& json, const Path& path) {
  const auto kind = json.find("kind");
  const bool is_known =
      kind != json.end() &&
      ((*kind == describe(Of<Kinds>()).name && (read_into(value.template emplace<Kinds>(), json, path), true)) || ...);
  if (is_known) return;
  constexpr std::size_t kMostQuoted = 60;
  const std::string kinds = (('|' + std::string(describe(Of<Kinds>()).name)) + ...).substr(1);
  Path{&path, "kind"}.expect(false, "one of " + kinds,
                             kind == json.end() ? "" : ", not " + kind->dump().substr(0, kMostQuoted));
}

template <typename Type>
void read_plain(Type& value, const Json& json, const Path& path, std::string_view words) {
  if (Text<Type> || (std::is_enum_v<Type> && !words.empty())) {
    path.expect(json.is_string(), "a string");
    int index = 0;
    for (std::string_view rest = words; !words.empty() && json != take_until('|', rest); ++index)
      path.expect(!rest.empty(), "one of ", words);
    if constexpr (std::is_enum_v<Type>) {
      value = static_cast<Type>(index);
      return;
    }
  }
  path.expect(json.is_boolean() || !std::is_same_v<Type, bool>, "true or false");
  if constexpr (std::is_arithmetic_v<Type> && !std::is_same_v<Type, bool>) {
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
    describe(Of<Type>()).for_each([&](const auto& field) { read_field(value, json, path, field); });
  } else if constexpr (kIs<Type, std::optional>) {
    read_into(value.emplace(typename Type::value_type()), json, path, words);
  } else if constexpr (kIs<Type, std::variant>) {
    read_variant(value, json, path);
  } else if constexpr (Map<Type>) {
    path.expect(json.is_object(), "an object");
    for (const auto& entry : json.items()) read_into(value[entry.key()], entry.value(), {&path, entry.key()});
  } else if constexpr (kIs<Type, std::vector>) {
    path.expect(json.is_array(), "a list");
    value.resize(json.size());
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
