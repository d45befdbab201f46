// The cells of keys, figures, fields and columns, and how tuning.json's rules read them.

#include "core/compute/evaluator/machine.hpp"
#include "core/text/numbers.hpp"

namespace opengdd::evaluator {

Operand Machine::result_of_global(Definition& global) {
  constexpr std::size_t kStepsOfALookup = 20;
  spend(kStepsOfALookup);
  const Source source = world_->source_of(global.name, world_->parent ? Following::LinesAndRules : Following::Lines);
  if (source.reading) {
    saw_guess_ = source.reading->rests_on_guess;
    return source.reading->number ? Operand::of(*source.reading->number) : Operand::of(source.reading->lack);
  }
  if (global.line != nullptr) return run_line(global, {});
  constexpr std::size_t kDepthOfARule = 4;
  depth_ += kDepthOfARule;
  const auto [column, row] = source.rule ? std::pair<Definition*, std::uint32_t>() : program_.field_at(global.name);
  Operand result = source.rule ? result_of(*source.rule) : cell(*column, row);
  depth_ -= kDepthOfARule;
  return result;
}

Operand Machine::result_of_member(Definition& member, std::uint32_t row) {
  if (member.line == nullptr) {
    const bool is_quantity = member.has_rules && program_.fields_of(*member.rows, row)[member.name].exists();
    if (!is_quantity) return program_.written(member, row);
    return cell(program_.global(member.name_at(row)), 0);
  }
  const Operand record = Operand::record(member.rows->index, row);
  Operand result = run_line(member, std::span(&record, 1));
  if (member.spec == nullptr || result.is_lack()) return result;
  const Code& code = member.code->front();
  if (!result.is_number()) return refuse(code, result, Type::Number);
  if (member.spec->type != FieldType::Integer || is_whole(result.number)) return result;
  if (const double stored = as_stored(result.number); is_whole(stored)) return Operand::of(stored);
  return fault(code,
               fmt::format("it gives {}, but `{}` holds whole numbers. Round it with `round`, `floor` or `ceil`",
                           format_apart(result.number, std::round(result.number), Digits::Full).first, member.name));
}

Reading Machine::quantity(std::string_view address) {
  constexpr std::size_t kStepsOfALookup = 20;
  spend(kStepsOfALookup);
  const Shelf* shelf = world_->parent ? &world_->shelf(program_.global(address)) : nullptr;
  const bool is_moved = shelf != nullptr && shelf->home->parent;
  const Source source = world_->source_of(address, is_moved ? Following::LinesAndRules : Following::None);
  const bool is_supposed = is_moved && !shelf->given.empty();
  if (source.reading && !is_supposed) return *source.reading;

  const bool saw_guess = std::exchange(saw_guess_, false);
  const Operand value = cell(program_.global(address), 0);
  Reading reading;
  if (value.is_number()) {
    reading.number = value.number;
  } else if (value.is_lack()) {
    reading.lack = value.shared_lack();
  } else {
    reading = {.lack = Lack::of(Lack::Kind::Fault, address, "it gives no number")};
  }
  reading.rests_on_guess = std::exchange(saw_guess_, saw_guess);
  reading.origin = source.is_pin ? Reading::Origin::Pin : Reading::Origin::Formula;
  if (source.rule) reading.source = source.rule->rule_name;
  if (source.line != nullptr) reading.source = source.line->name;
  reading.line = source.line;
  return is_supposed ? Reading{.number = reading.number, .lack = reading.lack, .origin = Reading::Origin::Supposed}
                     : reading;
}

RuleOperands Machine::operands_of(const Rule& rule, std::initializer_list<const Expr*> sides) {
  RuleOperands operands{std::vector<double>(rule.names.size())};
  for (const Expr* side : sides) {
    spend(side->steps.size());
    for (const ExprStep& step : side->steps) {
      if (step.kind != ExprStep::Kind::Variable) continue;
      const Reading reading = quantity(rule.names[step.variable]);
      if (reading.lack && (!operands.lack || reading.lack->kind > operands.lack->kind)) operands.lack = reading.lack;
      operands.rests_on_guess = operands.rests_on_guess || reading.rests_on_guess;
      operands.numbers[step.variable] = reading.number.value_or(0);
    }
  }
  return operands;
}

Operand Machine::result_of(const Formula& formula) {
  const RuleOperands operands = operands_of(*formula.rule, {formula.expr});
  saw_guess_ = saw_guess_ || operands.rests_on_guess;
  if (operands.lack) return Operand::of(operands.lack);
  const SideResult result = evaluate(*formula.expr, operands.numbers);
  if (result.fault) return Operand::lacking({Lack::Kind::Fault, "", explain_fault(*formula.rule, *result.fault)});
  return Operand::of(result.number);
}

}  // namespace opengdd::evaluator
