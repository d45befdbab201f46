#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// Data on its way out, before it is written in any language.
struct Literal {
  /// An Integer is a number that a schema says is always whole.
  enum class Kind : std::uint8_t { Null, Boolean, Integer, Number, Text, List, Group };

  Kind kind = Kind::Null;
  /// 1 for true.
  double number = 0;
  std::string text;
  /// A list's items, or a group's members.
  std::vector<Literal> children;
  /// Of a member.
  std::string name;

  Literal() = default;
  explicit Literal(Kind of_kind, double value = 0) : kind(of_kind), number(value) {}
  Literal(double value) : Literal(Kind::Number, value) {}
  Literal(std::optional<double> value) : Literal(value ? Kind::Number : Kind::Null, value.value_or(0)) {}
  Literal(std::string_view words) : kind(Kind::Text), text(words) {}
  Literal(const std::string& words) : Literal(std::string_view(words)) {}
  Literal(const char* words) : Literal(std::string_view(words)) {}

  static Literal boolean(bool is_true) { return Literal(Kind::Boolean, is_true ? 1 : 0); }
  static Literal count(std::size_t count) { return Literal(Kind::Integer, static_cast<double>(count)); }
  static Literal text_or_null(std::string_view words) { return words.empty() ? Literal() : Literal(words); }
  static Literal group(std::initializer_list<std::pair<std::string_view, Literal>> members = {});
  static Literal of(const NumbersByName& numbers);
  /// Without its notes, at any depth. A number that is too large for a double is infinite.
  static Literal of(const Value& value);

  /// An item for each of `items`.
  template <typename Items, typename Convert = std::identity>
  static Literal list(const Items& items, Convert convert = {}) {
    Literal literal(Kind::List);
    literal.children.reserve(items.size());
    for (const auto& item : items) literal.children.emplace_back(convert(item));
    return literal;
  }

  bool is_container() const { return kind == Kind::List || kind == Kind::Group; }
  /// Appends a member, and returns it.
  Literal& add(std::string_view member_name, Literal member);
};

/// What a build answers: the last that was typed, or else the default. `given` must have passed resolve_answers.
Literal answer_to(const Question& question, const TypedPairs& given);

}  // namespace opengdd
