#include "core/compute/flat_lines.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/rules.hpp"

namespace opengdd {
namespace {

/// Columns that each read the one before twice would double without end.
constexpr std::size_t kMostFlatSteps = 10 * kMostItemsSummed;

/// As one number, if it always gives that.
Expr constant_folded(Expr expr) {
  if (std::ranges::count(expr.steps, ExprStep::Kind::Variable, &ExprStep::kind) > 0) return expr;
  const SideResult result = evaluate(expr, {});
  return result.fault ? expr : Expr::of_number(result.number);
}

}  // namespace

FlatLines::FlatLines(const View& view, const Record& record, Columns columns, IsVariable is_variable)
    : view_(view), record_(record), style_(columns), is_variable_(is_variable) {}

/// Its depth is bounded by kMostColumns, and a column on a cycle is not sound.
const std::optional<Expr>& FlatLines::column(std::size_t index) {
  if (!columns_.contains(index)) {
    const RecordLine& line = columns_of(view_, record_.collection)[index];
    LineScopes scopes(view_, record_);
    columns_.emplace(index, side_of(line, line.rule.left, scopes));
  }
  return columns_.at(index);
}

std::optional<Relation> FlatLines::check(const RecordLine& line) {
  LineScopes scopes(view_, record_);
  auto left = side_of(line, line.rule.left, scopes);
  auto right = side_of(line, line.rule.right, scopes);
  if (!left || !right) return std::nullopt;
  return Relation{std::move(*left), std::move(*right), line.rule.comparison};
}

std::optional<Expr> FlatLines::side_of(const RecordLine& line, const Expr& side, LineScopes& scopes) {
  if (!line.is_sound()) return std::nullopt;
  std::vector<Expr> inputs(line.inputs.size());
  for (const ExprStep& step : side.steps) {
    if (step.kind != ExprStep::Kind::Variable || !inputs[step.variable].steps.empty()) continue;
    auto input = input_of(line.inputs[step.variable], line.rule.names[step.variable], scopes);
    if (!input) return std::nullopt;
    inputs[step.variable] = std::move(*input);
  }
  if (side.size_with(inputs) > kMostFlatSteps) return std::nullopt;
  return constant_folded(side.substituted(inputs));
}

std::optional<Expr> FlatLines::input_of(const LineInput& input, const std::string& name, LineScopes& scopes) {
  if (input.kind == LineInput::Kind::Quantity) return quantity(name);
  if (input.kind == LineInput::Kind::Column) {
    const std::optional<Expr>& expr = column(input.column);
    if (!expr || expr->steps.size() == 1 || style_ == Columns::WrittenOut) return expr;
    return variable(fmt::format("collections.{}.{}.{}", record_.collection, record_.id, name));
  }
  const LineScopes::Field field = scopes.find(input);
  if (field.lack) return std::nullopt;
  if (input.kind == LineInput::Kind::Sum) return sum_of(field, input, scopes);
  if (!field.address.empty()) return quantity(field.address);
  if (!field.value.is_number() || !std::isfinite(field.value.number())) return std::nullopt;
  return Expr::of_number(field.value.number());
}

std::optional<Expr> FlatLines::sum_of(const LineScopes::Field& list, const LineInput& sum, LineScopes& scopes) {
  if (list.value.exists() && !list.value.is_null() && !list.value.is_list()) return std::nullopt;
  Expr total = Expr::of_number(0);
  for (const Value& item : list.value.items()) {
    if (total.steps.size() > kMostFlatSteps || !scopes.enter(sum, list, item)) return std::nullopt;
    const auto term = side_of(sum.body.front(), sum.body.front().rule.left, scopes);
    scopes.leave();
    if (!term) return std::nullopt;
    total.steps.insert(total.steps.end(), term->steps.begin(), term->steps.end());
    total.steps.push_back({.kind = ExprStep::Kind::Add, .operands = 2});
  }
  return constant_folded(std::move(total));
}

std::optional<Expr> FlatLines::quantity(const std::string& address) {
  const auto found = quantity_of(view_, address);
  if (!found) return std::nullopt;
  return found->is_open || is_variable_(*found) ? variable(address) : Expr::of_number(*found->written);
}

Expr FlatLines::variable(const std::string& address) {
  const auto [entry, is_new] = variables_.try_emplace(address, addresses_.size());
  if (is_new) addresses_.push_back(address);
  return Expr::of_variable(entry->second);
}

std::optional<Rule> as_rule(const View& view, const Record& record, const RecordLine& check) {
  // A decided number stays a name too, since it may be a follower, which moves with its formula.
  FlatLines lines(view, record, FlatLines::Columns::WrittenOut, [](const Quantity& /*quantity*/) { return true; });
  auto relation = lines.check(check);
  if (!relation) return std::nullopt;
  Rule rule;
  static_cast<Relation&>(rule) = std::move(*relation);
  rule.line = check.rule.line;
  rule.names = lines.addresses();
  return rule;
}

}  // namespace opengdd
