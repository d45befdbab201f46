// Comparisons, truths and `if`.

#include <algorithm>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

/// What a text stands for beside `other`: against a record it is an id, and against a field's options one of those.
Operand text_beside(Machine& machine, const Code& code, const Operand& text, const Operand& other) {
  constexpr std::size_t kStepsOfALookup = 10;
  Program& program = machine.program();
  const std::string& words = program.text_of(text);
  if (other.is(Type::Record) && program.rows_of(other).is_collection()) {
    machine.spend(kStepsOfALookup);
    RowSet& rows = program.rows_of(other);
    const std::uint32_t row = rows.row_of(words);
    if (program.fields_of(rows, row).exists()) return other.with(row);
    return machine.fault(code, fmt::format("`{}` is no record of `{}`", shortened(words), rows.owner));
  }
  if (!other.is(Type::Text) || other.owner == 0 || text.owner != 0 || text.number == other.number) return text;
  machine.spend(kStepsOfALookup);
  const FieldSpec& spec = *program.definition(other.owner).spec;
  // Two fields may well differ in what they allow.
  const bool is_field = code.form == Code::Form::Member;
  if (is_field || spec.allowed.contains(words)) return text;
  return machine.fault(
      code, fmt::format("it names `{}`, but `{}` is {}", shortened(words), spec.name, list_of(spec.options, "or")));
}

/// `value` is one side of `comparison`.
Operand comparable(Machine& machine, const Code& comparison, std::size_t side, const Operand& value,
                   const Operand& other) {
  const Code& code = comparison.children[side];
  const FormulaType& other_type = code.line->meanings[comparison.children[1 - side].node].type;
  const bool may_be_any_text = other.gives(Type::Text) && other_type.kind == FormulaType::Kind::Mixed;
  if (!value.gives(Type::Text) || may_be_any_text) return value;
  return for_outcomes(machine, code, value,
                      [&](const Operand& text) { return text_beside(machine, code, text, other.like()); });
}

Operand compare_others(Machine& machine, const Code& code, Operand left, Operand right) {
  if (left.is_lack() || right.is_lack()) return graver(left, right);
  const Comparison comparison = code.syntax().comparison;
  const bool is_equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
  if (is_equality) {
    left = comparable(machine, code, 0, left, right);
    right = comparable(machine, code, 1, right, left);
    if (left.is_lack() || right.is_lack()) return graver(left, right);
  }
  const Type type =
      is_equality && left.like().is_plain() && !right.gives(Type::Number) ? left.like().type : Type::Number;
  if (!left.gives(type)) return machine.refuse(code.children[0], left, type);
  if (!right.gives(type)) return machine.refuse(code.children[1], right, type);
  if (type == Type::Record && left.like().owner != right.like().owner)
    return Operand::truth(comparison == Comparison::NotEqual);
  if (left.is_plain() && right.is_plain()) return Operand::truth(compare(left.number, comparison, right.number));
  return combine_rolls(machine, code, Operand::truth(false), left, right,
                       [&](double one, double other) { return compare(one, comparison, other) ? 1 : 0; });
}

/// Whether it has this truth, whatever is rolled.
bool is_always(const Operand& truth, bool wanted) {
  if (!truth.is(Type::Roll)) return truth.is(Type::Truth) && (truth.number != 0) == wanted;
  const auto& outcomes = truth.roll().distribution.outcomes();
  return outcomes.size() == 1 && (outcomes.front().value != 0) == wanted;
}

/// An `or` or an `and` can be decided without it.
bool is_only_unknown(const Operand& value) {
  return value.is_absent() || (value.is_lack() && value.lack().kind == Lack::Kind::NoGuess);
}

}  // namespace

Operand run_comparison(Machine& machine, const Code& code) {
  Operand left = machine.run(code.children[0]);
  Operand right = machine.run(code.children[1]);
  if (left.is_number() && right.is_number())
    return Operand::truth(compare(left.number, code.syntax().comparison, right.number));
  return compare_others(machine, code, std::move(left), std::move(right));
}

Operand run_not(Machine& machine, const Code& code) {
  const Operand truth = machine.run(code.children[0]);
  if (!truth.gives(Type::Truth)) return machine.refuse(code.children[0], truth, Type::Truth);
  return for_outcomes(machine, code, truth, [](const Operand& each) { return Operand::truth(each.number == 0); });
}

bool add_truth(Machine& machine, const Code& code, bool is_or, Operand& total, const Operand& truth) {
  const bool is_fault = !truth.gives(Type::Truth) && !is_only_unknown(truth);
  if (is_fault || is_always(truth, is_or)) {
    total = is_fault ? machine.refuse(code, truth, Type::Truth) : truth;
    return false;
  }
  if (total.is_lack() || truth.is_lack()) {
    total = graver(total, truth);
  } else if (truth.is(Type::Roll)) {
    total = combine_rolls(machine, code, Operand::truth(false), total, truth, [&](double one, double other) {
      return is_or ? std::max(one, other) : std::min(one, other);
    });
  }
  return true;
}

Operand run_and_or(Machine& machine, const Code& code) {
  const bool is_or = code.syntax().kind == FormulaNode::Kind::Or;
  Operand total = Operand::truth(!is_or);
  for (const Code& side : code.children) {
    if (!add_truth(machine, side, is_or, total, machine.run(side))) break;
  }
  return total;
}

Operand run_if(Machine& machine, const Code& code) {
  const Operand test = machine.run(code.children[0]);
  const auto branch = [&](const Operand& truth) { return machine.run(code.children[truth.number != 0 ? 1 : 2]); };
  if (test.is(Type::Truth)) return branch(test);
  return test.gives(Type::Truth) ? for_outcomes(machine, code, test, branch)
                                 : machine.refuse(code.children[0], test, Type::Truth);
}

}  // namespace opengdd::evaluator
