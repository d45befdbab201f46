#pragma once

// Describes a type once, so that its JSON in both directions (json.hpp) and its TypeScript follow:
//
//   struct Choice {
//     std::string id;
//     std::string name;
//     static constexpr auto kWire = object("Choice", field("id", &Choice::id), optional_field("name", &Choice::name));
//   };
//
// A type of a lower layer gets a function `describe(wire::Of<Type>)` in its namespace instead. A member may be a
// string, a number, a bool, an enumeration, a described type, or an optional, container, pair or variant of those.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

namespace wire {

enum class Presence : std::uint8_t { Required, Optional, Lenient };

template <typename Access>
struct Field {
  /// A slash leads into a nested object: "textDocument/uri".
  std::string_view name;
  /// A pointer to the member. For a type that is only written, any function of it will do.
  Access access;
  /// For the authors of clients.
  std::string_view help;
  Presence presence = Presence::Required;
  std::string_view words;

  /// All that a string may be, as in "csv|tsv", or else the names of an enumeration's values, in their order.
  constexpr Field one_of(std::string_view choices) const { return {name, access, help, presence, choices}; }
};

/// Always there. An empty optional is null.
template <typename Access>
constexpr Field<Access> field(std::string_view name, Access access, std::string_view help = {}) {
  return {name, access, help, Presence::Required};
}

/// Left out when it is empty or false. When it is missing or null, the member keeps its default.
template <typename Access>
constexpr Field<Access> optional_field(std::string_view name, Access access, std::string_view help = {}) {
  return {name, access, help, Presence::Optional};
}

/// Optional, and passed over when it is malformed, since the rest of its message must not be lost.
template <typename Access>
constexpr Field<Access> lenient_field(std::string_view name, Access access) {
  return {name, access, {}, Presence::Lenient};
}

template <typename... Fields>
struct Object {
  /// The objects in a variant are told apart by a member `kind`, which holds this name.
  std::string_view name;
  std::tuple<Fields...> fields;

  /// For a derived type.
  template <typename... More>
  constexpr Object<Fields..., More...> extended(std::string_view new_name, More... more) const {
    return {new_name, std::tuple_cat(fields, std::tuple<More...>(more...))};
  }
  template <typename Visit>
  void for_each(Visit visit) const {
    std::apply([&](const auto&... each) { (visit(each), ...); }, fields);
  }
};

template <typename... Fields>
constexpr Object<Fields...> object(std::string_view name, Fields... fields) {
  return {name, {fields...}};
}

/// Stands for the description of a type that has a `to_json` or `from_json` of its own.
struct ByHand {
  /// As TypeScript has it.
  std::string_view name;
};

template <typename Item>
struct NonEmpty : std::vector<Item> {};

template <typename Params, typename Result>
struct Request {
  std::string_view method;
};

template <typename Params>
struct Notification {
  std::string_view method;
};

template <typename Type>
struct Of {};

template <typename Type>
constexpr auto describe(Of<Type> /*type*/) -> std::remove_const_t<decltype(Type::kWire)> {
  return Type::kWire;
}

template <typename Type, template <typename...> class Template>
inline constexpr bool kIs = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <typename Type>
concept Described = requires {
  describe(Of<Type>()).fields;
};
template <typename Type>
concept Map = kIs<Type, std::map>;
template <typename Type>
concept List = kIs<Type, std::vector> || kIs<Type, std::set> || kIs<Type, NonEmpty>;
template <typename Type>
concept Text = std::is_same_v<Type, std::string> || std::is_same_v<Type, std::string_view>;

/// Takes the text up to the first `separator` off `rest`.
constexpr std::string_view take_until(char separator, std::string_view& rest) {
  const std::string_view first = rest.substr(0, rest.find(separator));
  rest.remove_prefix(first.size() + (first.size() < rest.size() ? 1 : 0));
  return first;
}

}  // namespace wire
