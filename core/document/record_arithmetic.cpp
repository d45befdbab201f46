#include "core/document/record_arithmetic.hpp"

#include <algorithm>
#include <utility>

#include "core/document/arithmetic.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {
namespace {

Expr literal_expr(double number) { return {.steps = {{.number = number}}}; }

bool has_variable(const Expr& expr) {
  return std::ranges::any_of(expr.steps, [](const ExprStep& step) { return step.kind == ExprStep::Kind::Variable; });
}

/// As one number, if it always gives that.
Expr constant_folded(Expr expr) {
  if (has_variable(expr)) return expr;
  const SideResult result = evaluate(expr, {});
  return result.fault ? expr : literal_expr(result.number);
}

}  // namespace

RecordArithmetic::RecordArithmetic(const View& view, const Record& record)
    : view_(view),
      column_lines_(columns_of(view, record.collection)),
      scopes_{{record.fields, address_of(names::Record{std::string(record.collection), std::string(record.id)})}} {}

PageJson RecordArithmetic::column_json(std::size_t index) {
  const std::optional<Expr>& expr = column(index);
  return expr ? steps_json(*expr, addresses_) : PageJson();
}

PageJson RecordArithmetic::check_json(const RecordLine& check) {
  auto left = side_of(check, check.rule.left);
  auto right = side_of(check, check.rule.right);
  return left && right ? relation_json({std::move(*left), std::move(*right), check.rule.comparison}, addresses_)
                       : PageJson();
}

const std::optional<Expr>& RecordArithmetic::column(std::size_t index) {
  if (!columns_.contains(index)) {
    // A column is about the record, even when a sum reads it.
    std::vector<Holder> outer = std::exchange(scopes_, {scopes_.front()});
    columns_.emplace(index, side_of(column_lines_[index], column_lines_[index].rule.left));
    scopes_ = std::move(outer);
  }
  return columns_.at(index);
}

std::optional<Expr> RecordArithmetic::side_of(const RecordLine& line, const Expr& side) {
  if (!line.is_sound()) return std::nullopt;
  std::vector<Expr> inputs(line.inputs.size());
  for (const ExprStep& step : side.steps) {
    if (step.kind != ExprStep::Kind::Variable || !inputs[step.variable].steps.empty()) continue;
    auto input = input_of(line.inputs[step.variable], line.rule.names[step.variable]);
    if (!input) return std::nullopt;
    inputs[step.variable] = std::move(*input);
  }
  return constant_folded(side.substituted(inputs));
}

std::optional<Expr> RecordArithmetic::input_of(const LineInput& input, const std::string& name) {
  if (input.kind == LineInput::Kind::Quantity) return quantity(name);
  if (input.kind == LineInput::Kind::Column) {
    const std::optional<Expr>& expr = column(input.column);
    if (!expr || expr->steps.size() == 1) return expr;
    return variable(owned_name(scopes_.front().address, column_lines_[input.column].name));
  }
  Holder holder = scopes_[input.scope];
  for (const LineInput::Step& step : std::span(input.path).first(input.path.size() - 1)) {
    holder = linked_record(step.linked, holder.fields[step.field]);
  }
  const std::string& field = input.path.back().field;
  const Value value = holder.fields[field];
  if (input.kind == LineInput::Kind::Sum) return sum_of(value, input);
  if (!holder.address.empty()) return quantity(owned_name(holder.address, field));
  return value.is_number() ? std::optional(literal_expr(value.number())) : std::nullopt;
}

std::optional<Expr> RecordArithmetic::sum_of(const Value& list, const LineInput& sum) {
  const std::string& linked = sum.path.back().linked;
  if (!list.is_list() && (linked.empty() || !list.is_null())) return std::nullopt;
  Expr total = literal_expr(0);
  for (const Value& item : list.items()) {
    if (++items_summed_ > kMostItemsInSums) return std::nullopt;
    scopes_.push_back(linked.empty() ? Holder{item, ""} : linked_record(linked, item));
    const auto term = side_of(sum.body.front(), sum.body.front().rule.left);
    scopes_.pop_back();
    if (!term) return std::nullopt;
    total.steps.insert(total.steps.end(), term->steps.begin(), term->steps.end());
    total.steps.push_back({.kind = ExprStep::Kind::Add, .operands = 2});
  }
  return constant_folded(std::move(total));
}

std::optional<Expr> RecordArithmetic::quantity(const std::string& address) {
  const auto found = quantity_of(view_, address);
  if (found && found->can_move()) return variable(address);
  return found && found->written ? std::optional(literal_expr(*found->written)) : std::nullopt;
}

Expr RecordArithmetic::variable(std::string address) {
  addresses_.push_back(std::move(address));
  return Expr::of_variable(addresses_.size() - 1);
}

RecordArithmetic::Holder RecordArithmetic::linked_record(const std::string& collection, const Value& link) const {
  const names::Record record{collection, link.text()};
  return is_declared(view_, record) ? Holder{value_of(view_, record), address_of(record)} : Holder();
}

}  // namespace opengdd
