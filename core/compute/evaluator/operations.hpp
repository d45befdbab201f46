#pragma once

#include <functional>
#include <span>

#include "core/compute/evaluator/machine.hpp"

// What the nodes of a formula do, in a file for each family. Every `run_` function is a Code::Run.

namespace opengdd::evaluator {

// names.cpp
Operand run_constant(Machine& machine, const Code& code);
Operand run_local(Machine& machine, const Code& code);
Operand run_read(Machine& machine, const Code& code);
Operand run_collection(Machine& machine, const Code& code);
Operand run_member(Machine& machine, const Code& code);
/// The same where the holder is a local, as it mostly is.
Operand run_member_of_local(Machine& machine, const Code& code);
/// The first of the children whose members exist.
Operand run_first_reading(Machine& machine, const Code& code);
Operand run_index(Machine& machine, const Code& code);
Operand run_has(Machine& machine, const Code& code);
Operand run_call(Machine& machine, const Code& code);
/// One binding of a `with`. The children are the value and the result.
Operand run_naming(Machine& machine, const Code& code);
/// The same where it supposes `definition`, or else the `member` of a third child.
Operand run_supposing(Machine& machine, const Code& code);
/// The field or column of a Member node for this record, or null.
Definition* member_for(Program& program, const Code& code, const Operand& record);

// numbers.cpp
enum class Operation : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Min,
  Max,
  Log,
  Round,
  Mod,
  // These ignore their second operand.
  Negate,
  Floor,
  Ceil,
  Abs,
  Sqrt,
  Ln,
  Exp,
};
/// Of numbers, or of rolls of them.
Operand apply(Machine& machine, const Code& code, Operation operation, const Operand& left, const Operand& right);
Operand run_arithmetic(Machine& machine, const Code& code);
/// `slot` is the Operation, which folds the children from the left.
Operand run_operation(Machine& machine, const Code& code);
Operand run_clamp(Machine& machine, const Code& code);

// logic.cpp
Operand run_comparison(Machine& machine, const Code& code);
Operand run_not(Machine& machine, const Code& code);
Operand run_and_or(Machine& machine, const Code& code);
Operand run_if(Machine& machine, const Code& code);
/// Adds a truth to the `total` of an `or`, or else of an `and`. False once nothing further can change that.
bool add_truth(Machine& machine, const Code& code, bool is_or, Operand& total, const Operand& truth);

// lists.cpp
Operand run_range(Machine& machine, const Code& code);
Operand run_list(Machine& machine, const Code& code);
/// `sum`, `product`, `min`, `max` and `average`.
Operand run_total(Machine& machine, const Code& code);
Operand run_any_all(Machine& machine, const Code& code);
Operand run_count(Machine& machine, const Code& code);
Operand run_one_first(Machine& machine, const Code& code);
Operand run_interpolate(Machine& machine, const Code& code);
/// What `body` is for each item of `items`, which `list` gave, as a List of plain numbers, or else a lack.
Operand numbers_over(Machine& machine, const Code& list, const List& items, const Code& body);

// rolls.cpp
Operand run_roll(Machine& machine, const Code& code);
Operand run_happens(Machine& machine, const Code& code);
Operand run_pick(Machine& machine, const Code& code);
Operand run_draw(Machine& machine, const Code& code);
/// `chance`, `average` and `percentile`.
Operand run_measure(Machine& machine, const Code& code);
/// What `result` gives for a plain value, or the mix of what it gives for each outcome of a roll.
Operand for_outcomes(Machine& machine, const Code& code, const Operand& value,
                     const std::function<Operand(const Operand&)>& result);
/// A function of two independent operands, one of them a roll. Its outcomes are `like`.
Operand combine_rolls(Machine& machine, const Code& code, const Operand& like, const Operand& left,
                      const Operand& right, const std::function<double(double, double)>& function);
Operand add_rolls(Machine& machine, const Code& code, const Operand& left, const Operand& right);

}  // namespace opengdd::evaluator
