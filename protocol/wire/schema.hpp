#pragma once

// The JSON Schema (2020-12) of a type that fields.hpp describes. The type may not hold itself.

#include "protocol/wire/json.hpp"

namespace wire {
namespace schemas {

/// `name` is as TypeScript has it, or "integer".
Json plain(std::string_view name);
/// Any string if there are no `words`.
Json text(std::string_view words);
Json any_of(std::initializer_list<Json> kinds);
Json list(Json item);
Json pair(Json first, Json second);
Json map(Json entry);
Json object();
void add_property(Json& object, const Member& member, Json property);

}  // namespace schemas

template <typename Type>
Json schema_of(std::string_view words = {});

template <typename Type>
void add_member_schema(Json& object, const Member& member) {
  if constexpr (kIs<Type, std::optional>) {
    // One that is left out when it is empty is never null.
    if (member.presence != Presence::Required) return add_member_schema<typename Type::value_type>(object, member);
  }
  schemas::add_property(object, member, schema_of<Type>(member.given.words));
}

template <typename... Kinds>
Json schema_of_variant(Of<std::variant<Kinds...>> /*type*/) {
  return schemas::any_of({schema_of<Kinds>()...});
}

template <typename Type>
Json schema_of(std::string_view words) {
  if constexpr (Described<Type>) {
    Json object = schemas::object();
    kDescription<Type>.for_each([&]<typename Access>(const Member& member, const Access& /*access*/) {
      add_member_schema<std::remove_cvref_t<std::invoke_result_t<Access, const Type&>>>(object, member);
    });
    return object;
  } else if constexpr (requires { Type::kWire; }) {
    return schemas::plain(Type::kWire.name);
  } else if constexpr (kIs<Type, std::optional>) {
    return schemas::any_of({schema_of<typename Type::value_type>(words), schemas::plain("null")});
  } else if constexpr (kIs<Type, std::variant>) {
    return schema_of_variant(Of<Type>());
  } else if constexpr (Map<Type>) {
    return schemas::map(schema_of<typename Type::mapped_type>());
  } else if constexpr (List<Type>) {
    return schemas::list(schema_of<typename Type::value_type>());
  } else if constexpr (kIs<Type, std::pair>) {
    return schemas::pair(schema_of<typename Type::first_type>(), schema_of<typename Type::second_type>());
  } else if constexpr (Text<Type> || std::is_enum_v<Type>) {
    return schemas::text(words);
  } else if constexpr (std::is_same_v<Type, bool>) {
    return schemas::plain("boolean");
  } else {
    static_assert(std::is_arithmetic_v<Type>);
    return schemas::plain(std::is_integral_v<Type> ? "integer" : "number");
  }
}

}  // namespace wire
