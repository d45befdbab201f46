#include <map>

#include "core/compute/formulas.hpp"
#include "core/document/parts.hpp"
#include "core/model/contracts.hpp"
#include "core/model/formulas.hpp"
#include "core/model/rules.hpp"

namespace opengdd {
namespace {

/// In postfix order. An operation is named as in web/arithmetic.ts.
Datum steps_json(const Expr& expr, const std::vector<std::string>& names) {
  return Datum::list_of(expr.steps, [&](const ExprStep& step) -> Datum {
    const auto operation = [&](std::string_view name) { return Datum::list({name, std::size_t{step.operands}}); };
    switch (step.kind) {
      case ExprStep::Kind::Number: break;
      case ExprStep::Kind::Variable: return names[step.variable];
      case ExprStep::Kind::Negate: return operation("negate");
      case ExprStep::Kind::Add: return operation("add");
      case ExprStep::Kind::Subtract: return operation("subtract");
      case ExprStep::Kind::Multiply: return operation("multiply");
      case ExprStep::Kind::Divide: return operation("divide");
      case ExprStep::Kind::Min: return operation("min");
      case ExprStep::Kind::Max: return operation("max");
      case ExprStep::Kind::Floor: return operation("floor");
    }
    return step.number;
  });
}

Datum sides_json(const Rule& rule) {
  return Datum::group({{"left", steps_json(rule.left, rule.names)},
                       {"comparison", symbol_of(rule.comparison)},
                       {"right", steps_json(rule.right, rule.names)}});
}

Datum held_json(HeldResults& held, const FormulaLine& figure) {
  const auto result_in = [&](const Build& build) { return Datum::list({reading_data(build.evaluate(figure))}); };
  return Datum::group({{"cases", held.cases_of(result_in)}, {"index", 0}});
}

/// A field's formula is given with its collection.
Datum quantity_json(Formulas& formulas, HeldResults& held, std::string_view address) {
  const auto quantity = quantity_of(formulas.view(), address);
  if (!quantity) return Datum::group({{"address", address}, {"isFaulty", true}});
  const auto formula = quantity->is_open ? formulas.of(*quantity) : std::nullopt;
  const FormulaLine* figure = quantity->is_record_field ? nullptr : formula_for(formulas.view(), address);
  return Datum::group({{"address", address},
                       {"line", figure == nullptr ? Datum() : figure->text()},
                       {"held", figure != nullptr && quantity->is_open ? held_json(held, *figure) : Datum()},
                       {"written", quantity->written},
                       {"range", quantity->range},
                       {"isOpen", quantity->is_open ? Datum(true) : Datum()},
                       {"isWhole", quantity->must_be_whole ? Datum(true) : Datum()},
                       {"formula", formula ? Datum::group({{"rule", formula->rule_name},
                                                           {"steps", steps_json(*formula->expr, formula->rule->names)}})
                                           : Datum()}});
}

/// Text and names in turn.
Datum line_parts(const Rule& rule) {
  std::vector<Datum> parts;
  std::size_t copied = 0;
  for (const RuleMention& mention : rule.mentions) {
    parts.insert(parts.end(), {Span(copied, mention.span.begin).in(rule.line), rule.names[mention.name]});
    copied = mention.span.end;
  }
  parts.emplace_back(rule.line.substr(copied));
  return Datum::list(std::move(parts));
}

Datum option_json(const Design& design, const Option& option) {
  return Datum::group({{"id", option.id},
                       {"label", option.label},
                       {"notes", with_names_cited(design, option.notes)},
                       {"sets", Datum::list_of(option.sets, [](const Setter& set) {
                          return Datum::list({set.key, set.number});
                        })}});
}

std::string_view type_name_of(const Question& question) {
  if (question.type == Question::Type::Choice) return "choice";
  return question.type == Question::Type::Number ? "number" : "text";
}

}  // namespace

Datum numbers_data(const Design& design, HeldResults& held) {
  Formulas formulas(design);
  std::vector<Datum> numbers;
  for (const std::string_view key : keys_of(design)) numbers.push_back(quantity_json(formulas, held, key));
  for (const std::string& field : open_fields_of(design)) numbers.push_back(quantity_json(formulas, held, field));
  for (const auto& [address, number] : contract_numbers_of(design))
    numbers.push_back(Datum::group({{"address", address}, {"written", number}}));
  return Datum::list(std::move(numbers));
}

Datum rules_data(const Design& design) {
  return Datum::list_of(rules_of(design), [](const RuleEntry& entry) {
    const Rule& rule = *entry.rule;
    return Datum::group(
        {{"name", entry.name}, {"parts", line_parts(rule)}, {"sides", rule.error ? Datum() : sides_json(rule)}});
  });
}

Datum questions_data(const Design& design, const TypedPairs& answers) {
  std::map<std::string_view, std::string_view> given;
  for (const auto& [id, answer] : answers) given[id] = answer;
  return Datum::list_of(questions_of(design), [&](const Question& question) {
    const auto answer = given.find(question.id);
    return Datum::group({{"id", question.id},
                         {"prompt", question.prompt},
                         {"notes", with_names_cited(design, question.notes)},
                         {"type", type_name_of(question)},
                         {"key", question.key},
                         {"options", Datum::list_of(question.options,
                                                    [&](const Option& option) { return option_json(design, option); })},
                         {"usual", default_answer_of(question)},
                         {"given", answer == given.end() ? Datum() : Datum(answer->second)}});
  });
}

}  // namespace opengdd
