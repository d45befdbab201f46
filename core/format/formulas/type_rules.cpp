#include "core/format/formulas/type_rules.hpp"

#include <algorithm>
#include <array>

#include "core/format/addresses.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {

void TypeRules::expect(NodeId id, Type wanted) {
  const Type found = type_of(id).kind;
  if (may_be(type_of(id), wanted)) return;
  std::string_view hint;
  if (wanted == Type::Number && found == Type::Truth) hint = ". To count it, write `if(test, 1, 0)`";
  if (wanted == Type::Number && found == Type::Record) hint = ". Name one of its fields, after a dot";
  if (wanted == Type::Number && found == Type::List) hint = ". Add it up with `sum`, or `count` it";
  if (wanted == Type::Truth && found == Type::Number) hint = ". Compare it with another";
  fail(syntax_[id].span, "needs {}, but `{}` is {}{}", words_for(wanted), words(syntax_[id].span), words_for(found),
       hint);
}

void TypeRules::expect_one_value(NodeId id) {
  if (type_of(id).kind == Type::List)
    fail(syntax_[id].span, "needs one value, but `{}` is a list", words(syntax_[id].span));
}

void TypeRules::refuse_roll(NodeId id, std::string_view advice) {
  if (type_of(id).is_roll)
    fail(syntax_[id].span, "has the roll `{}` where no roll can stand. {}", words(syntax_[id].span), advice);
}

void TypeRules::combine(FormulaType& result, NodeId operand) {
  const FormulaType& type = type_of(operand);
  const auto shared = std::ranges::find_first_of(type.rolls, result.rolls);
  if (shared != type.rolls.end() && line_.is_sound())
    note_fault(line_, syntax_[operand].span, two_readings_of(before_last(*shared, '@')));
  result = either_type(result, without_kind(type));
}

void TypeRules::check_comparable(const FormulaNode& node, const FormulaType& left, const FormulaType& right) {
  const auto is_id = [](const FormulaType& type) { return may_be(type, Type::Text) || type.kind == Type::Record; };
  if (left.kind == Type::Record && right.kind == Type::Record) {
    if (std::ranges::find_first_of(left.owners, right.owners) == left.owners.end())
      fail(node.mark, "compares a record of `{}` with one of `{}`", left.owners.front(), right.owners.front());
  } else if (!may_be(left, right.kind) && !may_be(right, left.kind) && !(is_id(left) && is_id(right))) {
    fail(node.mark, "compares {} with {}", words_for(left.kind), words_for(right.kind));
  }
}

void TypeRules::check_text(NodeId id, const FormulaType& other) {
  if (syntax_[id].kind != FormulaNode::Kind::Text || other.owners.size() != 1) return;
  const Span span = syntax_[id].mark;
  const std::string text(span.in(syntax_.text));
  const std::string& owner = other.owners.front();
  if (other.kind == Type::Record && !contains(owner, ".")) {
    const std::string record = owned_name(owner, text);
    line_.mentions.push_back({FormulaMention::Kind::Record, span, record});
    if (view_.has(kRecord, record)) return;
    fail(span, "names `{}`, which is no record of `{}`", shortened(text), owner).suggestion =
        nearest_record(view_, owner, text);
  } else if (const FieldSpec* spec = other.kind == Type::Text ? find_field(view_, owner) : nullptr) {
    if (spec->options.empty() || spec->allowed.contains(text)) return;
    fail(span, "names `{}`, but `{}` is {}", shortened(text), spec->name, list_of(spec->options, "or")).suggestion =
        nearest_of(spec->options, text);
  }
}

void TypeRules::check_argument(NodeId argument, char letter) {
  if (to_lower(letter) == 'n') expect(argument, Type::Number);
  if (to_lower(letter) == 't') expect(argument, Type::Truth);
  if (to_lower(letter) == 'v') expect_one_value(argument);
}

bool TypeRules::has_rolled_operand(const FormulaNode& node) const {
  return std::ranges::any_of(node.children, [&](NodeId operand) { return type_of(operand).is_roll; });
}

bool TypeRules::is_chosen_by_roll(const FormulaNode& field) const {
  const auto is_rolled_holder = [&](const FormulaMention& part) {
    return part.type.is_roll && field.mark.covers(part.span) && part.span.end < field.mark.end;
  };
  return has_rolled_operand(field) || std::ranges::any_of(line_.mentions, is_rolled_holder);
}

FormulaType TypeRules::result_of_if(NodeId test, NodeId one, NodeId other) {
  for (const NodeId branch : {one, other}) {
    FormulaType rolls = without_kind(type_of(test));
    combine(rolls, branch);
  }
  FormulaType result = either_type(either_type(type_of(one), type_of(other)), without_kind(type_of(test)));
  // As in `if(has(kind), kind, 'none')`, it may then be none of the field's options.
  const auto is_own_text = [&](NodeId id) { return type_of(id).kind == Type::Text && type_of(id).owners.empty(); };
  if (!result.owners.empty() && (is_own_text(one) || is_own_text(other))) result.kind = Type::Mixed;
  return result;
}

FormulaType TypeRules::result_of(const BuiltinFunction& function, const std::vector<NodeId>& arguments) {
  FormulaType result{function.gives == 't' ? Type::Truth : Type::Number};
  switch (function.id) {
    case Builtin::Has:
      if (!is_among(syntax_[arguments[0]].kind,
                    std::array{FormulaNode::Kind::Name, FormulaNode::Kind::Member, FormulaNode::Kind::Index}))
        fail(syntax_[arguments[0]].span, "cannot be read: `has` takes the name of a field");
      if (is_chosen_by_roll(syntax_[arguments[0]])) combine(result, arguments[0]);
      return result;
    case Builtin::Percentile: refuse_roll(arguments[1], "Give a share from 0 to 1"); return result;
    case Builtin::Chance:
    case Builtin::Average: return result;
    case Builtin::One:
    case Builtin::First: result = item_type(type_of(arguments[0])); break;
    case Builtin::If: return result_of_if(arguments[0], arguments[1], arguments[2]);
    case Builtin::Pick:
      refuse_roll(arguments[1], "A weight is a plain number");
      result = outcome_type(type_of(arguments[2]));
      break;
    case Builtin::Draw:
    case Builtin::Interpolate:
      for (std::size_t index = 1; index < arguments.size(); ++index) {
        if (is_upper(function.letter_for(index))) refuse_roll(arguments[index], "Each item needs a plain number");
      }
      break;
    default: break;
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    // Each item's roll is a new one, so it can clash only with one that chooses the list.
    FormulaType of_item = without_kind(type_of(arguments[0]));
    combine(index > 0 && is_upper(function.letter_for(index)) ? of_item : result, arguments[index]);
    result.is_roll = result.is_roll || of_item.is_roll;
  }
  result.is_roll = result.is_roll || function.rolls();
  return result;
}

}  // namespace opengdd
