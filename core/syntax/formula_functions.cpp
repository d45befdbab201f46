#include "core/syntax/formula_functions.hpp"

#include <algorithm>
#include <array>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr auto kBuiltinFunctions = std::to_array<BuiltinFunction>({
    {Builtin::Min, "min", "a, b, …", "n+", 'n', "The least of the numbers."},
    {Builtin::Max, "max", "a, b, …", "n+", 'n', "The greatest of the numbers."},
    {Builtin::Floor, "floor", "x", "n", 'n', "Rounds down to a whole number."},
    {Builtin::Ceil, "ceil", "x", "n", 'n', "Rounds up to a whole number."},
    {Builtin::Abs, "abs", "x", "n", 'n', "The number without its sign."},
    {Builtin::Sqrt, "sqrt", "x", "n", 'n', "The square root."},
    {Builtin::Ln, "ln", "x", "n", 'n', "The natural logarithm."},
    {Builtin::Exp, "exp", "x", "n", 'n', "e to the power of x."},
    {Builtin::Log, "log", "x, base", "nn", 'n', "The power to which the base must be raised to give x."},
    {Builtin::Round, "round", "x, digits", "n?n", 'n',
     "Rounds to a whole number, or to that many decimals. Halves go away from zero."},
    {Builtin::Mod, "mod", "a, b", "nn", 'n', "What is left of a after dividing by b, with the sign of b."},
    {Builtin::Clamp, "clamp", "x, low, high", "nnn", 'n', "The number, kept between low and high."},
    {Builtin::If, "if", "test, a, b", "t**", '*', "a where the test is true, and b where it is not."},
    {Builtin::Has, "has", "field", "*", 't', "Whether the record holds the field."},
    {Builtin::With, "with", "name = value, result", "**+", '*',
     "The result, supposing that a key or a field had that number. A new word just names the value."},
    {Builtin::Sum, "sum", "LIST, expression", "LN", 'n', "Adds up the expression over the items."},
    {Builtin::Product, "product", "LIST, expression", "LN", 'n', "Multiplies the expression over the items."},
    {Builtin::Least, "min", "LIST, expression", "LN", 'n', "The least that the expression is for any item."},
    {Builtin::Greatest, "max", "LIST, expression", "LN", 'n', "The most that the expression is for any item."},
    {Builtin::Mean, "average", "LIST, expression", "LN", 'n', "The mean of the expression over the items."},
    {Builtin::Any, "any", "LIST, test", "LT", 't', "Whether the test is true for at least one item."},
    {Builtin::All, "all", "LIST, test", "LT", 't', "Whether the test is true for every item."},
    {Builtin::Count, "count", "LIST", "L", 'n', "The number of items."},
    {Builtin::One, "one", "LIST", "L", '*', "The list's only item."},
    {Builtin::First, "first", "LIST", "L", '*', "The list's first item."},
    {Builtin::Interpolate, "interpolate", "LIST, x, y, at", "LNNn", 'n',
     "Reads a curve through the items' points: straight between them, and level beyond them."},
    {Builtin::Roll, "roll", "count, sides", "nn", 'n', "The total of that many dice."},
    {Builtin::Happens, "happens", "chance", "n", 't', "A roll that is true that often, from 0 to 1."},
    {Builtin::Pick, "pick", "LIST, weight, value", "LNV", '*', "The value of one item, picked by weight."},
    {Builtin::Draw, "draw", "LIST, copies, count, value", "LNnN", 'n',
     "The total value of a hand of that many cards, drawn without putting back."},
    {Builtin::Chance, "chance", "test", "t", 'n', "How often a test of a roll is true, from 0 to 1."},
    {Builtin::Average, "average", "roll", "n", 'n', "What a roll gives on average."},
    {Builtin::Percentile, "percentile", "roll, share", "nn", 'n',
     "The least outcome that is reached or undercut at least that often, from 0 to 1."},
});

}  // namespace

bool BuiltinFunction::accepts_count(std::size_t arguments) const {
  if (takes.ends_with('+')) return arguments >= takes.size() - 1;
  const std::size_t needed = before(takes, '?').size();
  return arguments >= needed && arguments <= needed + after(takes, '?').size();
}

char BuiltinFunction::letter_for(std::size_t argument) const {
  if (takes.ends_with('+')) return takes[std::min(argument, takes.size() - 2)];
  const std::size_t place = argument < takes.find('?') ? argument : argument + 1;
  return place < takes.size() ? takes[place] : '*';
}

std::span<const BuiltinFunction> builtin_functions() { return kBuiltinFunctions; }

const BuiltinFunction* find_builtin(std::string_view name, bool starts_with_list) {
  const BuiltinFunction* found = nullptr;
  for (const BuiltinFunction& function : kBuiltinFunctions) {
    if (function.name == name && (found == nullptr || function.takes_list() == starts_with_list)) found = &function;
  }
  return found;
}

}  // namespace opengdd
