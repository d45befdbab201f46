#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace opengdd {

/// `min`, `max` and `average` each have two forms.
enum class Builtin : std::uint8_t {
  Min,
  Max,
  Floor,
  Ceil,
  Abs,
  Sqrt,
  Ln,
  Exp,
  Log,
  Round,
  Mod,
  Clamp,
  If,
  Has,
  With,
  Sum,
  Product,
  Least,
  Greatest,
  Mean,
  Any,
  All,
  Count,
  One,
  First,
  Interpolate,
  Roll,
  Happens,
  Pick,
  Draw,
  Chance,
  Average,
  Percentile,
};

/// One form of a built-in function.
struct BuiltinFunction {
  Builtin id = Builtin::Min;
  std::string_view name;
  /// As a designer reads them, with ", " between: "LIST, expression".
  std::string_view parameters;
  /// A letter for each parameter: `L` a list, `n` a number, `t` a truth, `v` any one value, and `*` one that the
  /// function reads in its own way. After a list, `N`, `T` and `V` are computed for each item. Those after a `?` may be
  /// left out, and a `+` repeats the one before.
  std::string_view takes;
  /// `n`, `t`, or `*` where it depends on the arguments.
  char gives = 'n';
  /// One sentence.
  std::string_view description;

  bool takes_list() const { return takes.starts_with('L'); }
  bool rolls() const { return id >= Builtin::Roll && id <= Builtin::Draw; }
  bool accepts_count(std::size_t arguments) const;
  /// The letter for an argument, or `*` past the last.
  char letter_for(std::size_t argument) const;
};

/// In the order of Builtin.
std::span<const BuiltinFunction> builtin_functions();
/// Null when there is none. Of two forms, the one that `starts_with_list` calls for.
const BuiltinFunction* find_builtin(std::string_view name, bool starts_with_list = false);

}  // namespace opengdd
