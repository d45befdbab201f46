#pragma once

// Describes a type once, so that its JSON in both directions (json.hpp), its TypeScript and its JSON Schema follow:
//
//   struct Choice {
//     std::string id;
//     std::string display_name;
//     WIRE(Choice, id, display_name | kOptional | "Help for the authors of clients.");
//   };
//
// A type of a lower layer gets a function `describe(wire::Of<Type>)` in its namespace, which returns a WIRE_OBJECT. A
// member may be a string, a number, a bool, an enumeration, a described type, or an optional, container, pair or
// variant of those. In JSON its name is in camel case.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WIRE(Type, ...) static constexpr auto kWire = WIRE_OBJECT(Type, __VA_ARGS__)
#define WIRE_OBJECT(Type, ...)                                                \
  [] {                                                                        \
    using namespace ::wire::traits;                                           \
    return ::wire::object(#Type WIRE_RESCAN(WIRE_FIELDS(Type, __VA_ARGS__))); \
  }()
// The preprocessor has no loop: each rescan takes one more field, which allows some 25.
#define WIRE_FIELDS(Type, first, ...) \
  , ::wire::MemberText{#first} * &Type::first __VA_OPT__(WIRE_FIELDS_LATER WIRE_PARENTHESES(Type, __VA_ARGS__))
#define WIRE_FIELDS_LATER() WIRE_FIELDS
#define WIRE_PARENTHESES ()
#define WIRE_RESCAN(...) WIRE_SCAN_4(WIRE_SCAN_4(WIRE_SCAN_4(WIRE_SCAN_4(WIRE_SCAN_4(__VA_ARGS__)))))
#define WIRE_SCAN_4(...) WIRE_SCAN(WIRE_SCAN(WIRE_SCAN(WIRE_SCAN(__VA_ARGS__))))
#define WIRE_SCAN(...) __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)

namespace wire {

enum class Presence : std::uint8_t { Required, Optional, Lenient };

/// What may follow a member in WIRE, each after a `|`. A plain string there is the member's help.
namespace traits {

/// Left out when it is empty or false. When it is missing or null, the member keeps its default. A member that is not
/// marked is always there, and an empty optional is null.
constexpr Presence kOptional = Presence::Optional;
/// Always written. When it is missing or malformed, the member keeps its default, and the rest of the message is read.
constexpr Presence kLenient = Presence::Lenient;

struct Trait {
  std::string_view name;
  std::string_view words;
};

/// Another name in JSON. A slash leads into a nested object: "textDocument/uri".
constexpr Trait named(std::string_view name) { return {name, {}}; }
/// All that a string may be, as in "csv|tsv", or else the names of an enumeration's values, in their order.
constexpr Trait one_of(std::string_view words) { return {{}, words}; }

}  // namespace traits

/// What is known of a member, whatever its type.
struct Member {
  std::string_view identifier;
  std::string_view help;
  Presence presence = Presence::Required;
  traits::Trait given;

  /// As JSON has it.
  std::string name() const;

  constexpr void add(std::string_view text) { help = text; }
  constexpr void add(Presence when) { presence = when; }
  constexpr void add(traits::Trait more) {
    given = {more.name.empty() ? given.name : more.name, more.words.empty() ? given.words : more.words};
  }
};

template <typename Access>
struct Field {
  Member member;
  /// A pointer to the member. For a type that is only written, any function of it will do.
  Access access;

  template <typename Trait>
  constexpr Field operator|(Trait trait) const {
    Field marked = *this;
    marked.member.add(trait);
    return marked;
  }
};

/// An argument of WIRE. Its `*` binds before the `|` of the traits that follow the member.
struct MemberText {
  std::string_view text;

  template <typename Access>
  constexpr Field<Access> operator*(Access access) const {
    return {{text.substr(0, text.find_first_of(" |"))}, access};
  }
};

template <typename Visitor>
struct Object {
  /// The objects in a variant are told apart by a member `kind`, which holds this name.
  std::string_view name;
  /// Calls a function with the Member and the access of each field. A tuple of them takes far longer to compile.
  Visitor for_each;

  constexpr Object named(std::string_view new_name) const { return {new_name, for_each}; }
  /// Puts the fields of a base class first.
  template <typename Base>
  constexpr auto extends() const {
    return Base::kWire.named(name).then(*this);
  }
  /// Adds a field that is computed from the others.
  template <typename Function>
  constexpr auto with(std::string_view field_name, Function function) const;
  template <typename Other>
  constexpr auto then(Object<Other> more) const {
    const auto both = [first = for_each, second = more.for_each](const auto& visit) { first(visit), second(visit); };
    return Object<decltype(both)>{name, both};
  }
};

template <typename... Fields>
constexpr auto object(std::string_view name, Fields... fields) {
  const auto for_each = [fields...]([[maybe_unused]] const auto& visit) { (visit(fields.member, fields.access), ...); };
  return Object<decltype(for_each)>{name, for_each};
}

template <typename Visitor>
template <typename Function>
constexpr auto Object<Visitor>::with(std::string_view field_name, Function function) const {
  return then(object(name, Field<Function>{{field_name}, function}));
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
  describe(Of<Type>()).for_each;
};
template <Described Type>
inline constexpr auto kDescription = describe(Of<Type>());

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
