#pragma once

// The JSON Schema (2020-12) of a type that fields.hpp describes. The type may not hold itself.

#include "protocol/wire/json.hpp"

namespace wire {

template <typename Type>
Json schema_of(std::string_view words = {});

template <typename Type>
Json schema_of_object() {
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  describe(Of<Type>()).for_each([&](const auto& field) {
    using Member = std::remove_cvref_t<std::invoke_result_t<decltype(field.access), const Type&>>;
    Json& member = schema["properties"][field.name()];
    if constexpr (kIs<Member, std::optional>) {
      // One that is left out when it is empty is never null.
      if (field.presence != Presence::Required) member = schema_of<typename Member::value_type>(field.given.words);
    }
    if (member.is_null()) member = schema_of<Member>(field.given.words);
    if (!field.help.empty()) member["description"] = field.help;
    if (field.presence == Presence::Required) schema["required"].push_back(field.name());
  });
  return schema;
}

template <typename... Kinds>
Json schema_of_variant(Of<std::variant<Kinds...>> /*type*/) {
  return {{"anyOf", Json::array({schema_of<Kinds>()...})}};
}

/// `name` is as TypeScript has it. Some clients take no schema without a type, so any other value lists them all.
inline Json schema_by_hand(std::string_view name) {
  if (name == "string" || name == "number") return {{"type", name}};
  Json kinds = Json::array({{{"type", "object"}, {"additionalProperties", true}}});
  for (const char* type : {"array", "string", "number", "boolean", "null"}) kinds.push_back({{"type", type}});
  return {{"anyOf", kinds}};
}

template <typename Type>
Json schema_of(std::string_view words) {
  if constexpr (Described<Type>) {
    return schema_of_object<Type>();
  } else if constexpr (requires { Type::kWire; }) {
    return schema_by_hand(Type::kWire.name);
  } else if constexpr (kIs<Type, std::optional>) {
    return {{"anyOf", Json::array({schema_of<typename Type::value_type>(words), {{"type", "null"}}})}};
  } else if constexpr (kIs<Type, std::variant>) {
    return schema_of_variant(Of<Type>());
  } else if constexpr (Map<Type>) {
    return {{"type", "object"}, {"additionalProperties", schema_of<typename Type::mapped_type>()}};
  } else if constexpr (List<Type>) {
    return {{"type", "array"}, {"items", schema_of<typename Type::value_type>()}};
  } else if constexpr (kIs<Type, std::pair>) {
    return {{"type", "array"},
            {"prefixItems",
             Json::array({schema_of<typename Type::first_type>(), schema_of<typename Type::second_type>()})}};
  } else if constexpr (Text<Type> || std::is_enum_v<Type>) {
    Json schema{{"type", "string"}};
    while (!words.empty()) schema["enum"].push_back(take_until('|', words));
    return schema;
  } else if constexpr (std::is_same_v<Type, bool>) {
    return {{"type", "boolean"}};
  } else {
    static_assert(std::is_arithmetic_v<Type>);
    return {{"type", std::is_integral_v<Type> ? "integer" : "number"}};
  }
}

}  // namespace wire
