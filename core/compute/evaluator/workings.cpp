// A formula's arithmetic, written out.

#include <algorithm>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

constexpr std::size_t kLongestWorking = 240;

Operand value_of(Machine& machine, const Code& code) {
  return machine.settled([&] { return machine.run(code); });
}

std::string all_words_of(const Code& code) { return code.line->syntax.words_of(code.syntax().span); }

/// A total that has a cell of its own is still shown as it is written.
const Code& as_written(const Code& code) {
  return code.form == Code::Form::Read && code.definition->kind == Definition::Kind::Line
             ? code.definition->code->front()
             : code;
}

bool shows_operands(const Code& code) {
  return code.run == run_arithmetic || code.run == run_operation || code.run == run_clamp || code.run == run_comparison;
}

/// Adds the names and calls that it has replaced to `terms`.
std::string filled_in(Machine& machine, const Code& code, std::vector<const Code*>* terms = nullptr) {
  if (!shows_operands(code)) {
    const Operand value = code.form == Code::Form::Constant ? Operand() : value_of(machine, code);
    if (!value.is_plain()) return all_words_of(code);
    if (terms != nullptr) terms->push_back(&code);
    // A number that was typed keeps its digits, and so does each that shows why a comparison is false.
    constexpr std::size_t kLongestTyped = 10;
    const std::string full = text_of(machine.plain(value), Digits::Full);
    return terms != nullptr || full.size() <= kLongestTyped ? full : text_of(machine.plain(value));
  }
  const FormulaSyntax& syntax = code.line->syntax;
  std::string text;
  std::size_t copied = code.syntax().span.begin;
  const auto copy_to = [&](std::size_t end) {
    const std::string_view between = Span(copied, end).in(syntax.text);
    const std::string words = between.empty() ? "" : syntax.words_of({copied, end});
    text += fmt::format("{}{}{}", is_space(peek(between, 0)) ? " " : "", words,
                        !words.empty() && is_space(between.back()) ? " " : "");
  };
  for (const Code& operand : code.children) {
    copy_to(operand.syntax().span.begin);
    const std::string filled = filled_in(machine, operand, terms);
    const bool is_signed_base =
        &operand == code.children.data() && code.syntax().kind == FormulaNode::Kind::Power && filled.starts_with('-');
    text += is_signed_base && !text.ends_with('(') ? '(' + filled + ')' : filled;
    copied = operand.syntax().span.end;
  }
  copy_to(code.syntax().span.end);
  return text;
}

std::string terms_of_sum(Machine& machine, const Code& sum) {
  const Operand items = value_of(machine, sum.children[0]);
  if (items.is_lack()) return {};
  std::string text = items.list().size == 0 ? "0, since the list is empty" : "";
  for (std::size_t index = 0; index < items.list().size && text.size() <= kLongestWorking; ++index) {
    machine.local(sum.children[0].slot) = items.list()[index];
    text += (index == 0 ? "" : " + ") + filled_in(machine, sum.children[1]);
  }
  return text;
}

std::string own_workings_of(Machine& machine, const Code& written) {
  const Code& code = as_written(written);
  if (code.calls(Builtin::If)) {
    const Operand test = value_of(machine, code.children[0]);
    if (test.is(Type::Truth)) return own_workings_of(machine, code.children[test.number != 0 ? 1 : 2]);
  }
  return shortened(code.calls(Builtin::Sum) ? terms_of_sum(machine, code) : filled_in(machine, code), kLongestWorking);
}

/// Those of the figure, column or call that `code` reads. Empty where it reads none.
std::string workings_behind(Machine& machine, const Code& code) {
  std::vector<Operand> arguments;
  if (code.form != Code::Form::Read && code.form != Code::Form::Member && code.form != Code::Form::Call) return {};
  for (const Code& argument : code.children) {
    if (arguments.emplace_back(value_of(machine, argument)).type > Type::List) return {};
  }
  Definition* definition =
      code.form == Code::Form::Member ? member_for(machine.program(), code, arguments[0]) : code.definition;
  if (definition == nullptr || definition->line == nullptr || !definition->line->is_sound()) return {};
  // What is supposed or answered has no arithmetic.
  const bool is_given =
      code.form == Code::Form::Read && machine.world().source_of(definition->name, Following::Lines).reading;
  if (is_given || !machine.world().shelf(*definition).given.empty()) return {};
  std::string text;
  machine.in_frame(*definition->line, arguments, [&] {
    text = own_workings_of(machine, machine.program().code_of(*definition).front());
    return Operand();
  });
  return text;
}

std::vector<std::string> why_comparison_fails(Machine& machine, const Code& test) {
  const Operand left = value_of(machine, test.children[0]);
  const Operand right = value_of(machine, test.children[1]);
  if (!left.is_plain() || !right.is_plain()) return {all_words_of(test) + " is false"};
  const auto [left_text, right_text] = left.is_number()
                                           ? format_apart(left.number, right.number, Digits::Full)
                                           : std::pair(text_of(machine.plain(left)), text_of(machine.plain(right)));
  std::vector<const Code*> terms;
  const auto side = [&](const Code& code, const std::string& result) {
    const std::string filled = filled_in(machine, code, &terms);
    const std::string text = shows_operands(code) ? filled : all_words_of(code);
    return text == result || code.form == Code::Form::Constant ? text : fmt::format("{} = {}", text, result);
  };
  const std::string left_side = side(test.children[0], left_text);
  std::vector<std::string> lines{fmt::format("{}, which is not {} {}", left_side, symbol_of(test.syntax().comparison),
                                             side(test.children[1], right_text))};
  for (const Code* term : terms) {
    const bool is_total = &as_written(*term) != term || term->calls(Builtin::Sum);
    const std::string workings = is_total ? own_workings_of(machine, *term) : workings_behind(machine, *term);
    const std::string line = fmt::format("{} = {}", all_words_of(*term), workings);
    if (!workings.empty() && !is_number(workings) && !is_among(line, lines)) lines.push_back(line);
  }
  return lines;
}

bool is_false(const Operand& value) { return value.is(Type::Truth) && value.number == 0; }

}  // namespace

std::string workings_of(Machine& machine, const Code& code) {
  const std::string behind = &as_written(code) == &code ? workings_behind(machine, code) : "";
  return behind.empty() ? own_workings_of(machine, code) : behind;
}

std::vector<std::string> why_false(Machine& machine, const Code& written) {
  const Code& test = as_written(written);
  if (test.run == run_comparison) return why_comparison_fails(machine, test);
  if (test.run == run_and_or) {
    std::vector<std::string> sides;
    for (const Code& side : test.children) {
      if (!is_false(value_of(machine, side))) continue;
      if (test.syntax().kind == FormulaNode::Kind::And) return why_false(machine, side);
      sides.push_back(why_false(machine, side).front());
    }
    return {join(sides, ", and ")};
  }
  const Operand items = test.calls(Builtin::All) ? value_of(machine, test.children[0]) : Operand();
  for (std::size_t index = 0; items.is(Type::List) && index < items.list().size; ++index) {
    const Code& list = test.children[0];
    if (!is_false(machine.run_for(list, items.list()[index], test.children[1]))) continue;
    std::vector<std::string> lines = why_false(machine, test.children[1]);
    const std::string& name = test.line->locals[list.slot].name;
    lines.front().insert(0, fmt::format("for {}{}: ", name.empty() ? "" : name + " = ",
                                        text_of(machine.plain(items.list()[index]), Digits::Full)));
    return lines;
  }
  return {all_words_of(test) + " is false"};
}

}  // namespace opengdd::evaluator
