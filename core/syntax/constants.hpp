#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

// Constants as a prototype's code has them, in Lua, Python, GDScript, JavaScript, C or C#.

struct CodeConstant {
  /// As written, after the names of the tables that it stands in: `DAY_BELLS`, `dash.speed`.
  std::string name;
  /// What follows the `=`.
  std::string expression;
  /// It was declared `local`.
  bool is_local = false;
  /// Its type is one, so its language rounds a division.
  bool is_integer = false;
};

struct ConstantRun {
  std::vector<CodeConstant> constants;
  std::size_t end = 0;
  bool has_comments = false;
};

/// The constants that start at `begin`, with the comments, commas and tables around them. It ends at any other text.
ConstantRun read_constants(std::string_view text, std::size_t begin);

struct ConstantArithmetic {
  double number = 0;
  /// Whether it is a whole number that stays the same when each division drops its remainder.
  bool is_integer = false;
  /// As a formula spells them. Each name is the code's own, which `is_name` marks.
  struct Token {
    std::string text;
    bool is_name = false;
  };
  std::vector<Token> tokens;
};

/// Nothing unless the expression is arithmetic over names that `number_of` knows.
std::optional<ConstantArithmetic> compute_constant(
    std::string_view expression, const std::function<std::optional<double>(std::string_view name)>& number_of);

}  // namespace opengdd
