#pragma once

#include <functional>
#include <span>

#include "core/compute/evaluator/machine.hpp"

// What the nodes of a formula do, in a file for each family. Every `run_` function is a Code::Run.

namespace opengdd::evaluator {

using OperandFunction = std::function<Operand(const Operand&)>;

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
/// The mix of `result` for what `field` is in each record that a roll may lead to, be that a list or a lack.
Operand for_rolled_holders(Machine& machine, const Code& field, const OperandFunction& result);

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
/// Any built-in function whose first argument is a list.
Operand run_list_function(Machine& machine, const Code& code);
/// What `body` is for each item of `items`, which `list` gave, as a List of plain numbers, or else a lack.
Operand numbers_over(Machine& machine, const Code& list, const List& items, const Code& body);

// rolls.cpp
Operand run_roll(Machine& machine, const Code& code);
Operand run_happens(Machine& machine, const Code& code);
Operand pick_from(Machine& machine, const Code& code, const List& items);
Operand draw_from(Machine& machine, const Code& code, const List& items);
/// `chance`, `average` and `percentile`.
Operand run_measure(Machine& machine, const Code& code);
/// What `result` gives for a plain value, or the mix of what it gives for each outcome of a roll.
Operand for_outcomes(Machine& machine, const Code& code, const Operand& value, const OperandFunction& result);
/// A function of two operands, one of them a roll, or without a function their sum. Its outcomes are `like`.
Operand combine_rolls(Machine& machine, const Code& code, const Operand& like, const Operand& left,
                      const Operand& right, const std::function<double(double, double)>& function);

// views.cpp
/// Fills in `chart` for a `table` or `plot` line, whose frame is open. A cell without a result is empty, and the first
/// such lack is given back. Where there is no chart at all, `chart` is left as it is.
Operand draw_view(Machine& machine, const FormulaLine& line, const std::vector<Code>& code,
                  std::optional<Chart>& chart);

// workings.cpp: a formula's arithmetic, written out. The frame of the code's line is open.
/// With results in the place of names and calls. A sum has its terms, and a call its function's arithmetic.
std::string workings_of(Machine& machine, const Code& code);
/// For a test that is false: the comparison that fails, and then the arithmetic of what that reads.
std::vector<std::string> why_false(Machine& machine, const Code& written);

}  // namespace opengdd::evaluator
