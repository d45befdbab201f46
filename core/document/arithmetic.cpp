#include "core/document/arithmetic.hpp"

namespace opengdd {
namespace {

std::string_view operation_of(ExprStep::Kind kind) {
  switch (kind) {
    case ExprStep::Kind::Number: return "number";
    case ExprStep::Kind::Variable: return "name";
    case ExprStep::Kind::Negate: return "negate";
    case ExprStep::Kind::Add: return "add";
    case ExprStep::Kind::Subtract: return "subtract";
    case ExprStep::Kind::Multiply: return "multiply";
    case ExprStep::Kind::Divide: return "divide";
    case ExprStep::Kind::Min: return "min";
    case ExprStep::Kind::Max: return "max";
    case ExprStep::Kind::Floor: return "floor";
  }
  return "";
}

}  // namespace

Datum steps_json(const Expr& expr, const std::vector<std::string>& names) {
  return Datum::list_of(expr.steps, [&](const ExprStep& step) -> Datum {
    if (step.kind == ExprStep::Kind::Number) return step.number;
    if (step.kind == ExprStep::Kind::Variable) return names[step.variable];
    return Datum::list({operation_of(step.kind), std::size_t{step.operands}});
  });
}

Datum relation_json(const Relation& relation, const std::vector<std::string>& names) {
  return Datum::group({{"left", steps_json(relation.left, names)},
                       {"comparison", symbol_of(relation.comparison)},
                       {"right", steps_json(relation.right, names)}});
}

}  // namespace opengdd
