#include "core/compute/flat_lines.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

class Flattener {
 public:
  explicit Flattener(Program& program) : program_(program) {}

  std::optional<Rule> rule_of(const FormulaLine& check, const Operand& record) {
    if (!check.is_sound()) return std::nullopt;
    const Code& code = program_.code_of(program_.of_line(check)).front();
    if (code.run != run_comparison) return std::nullopt;
    Frame frame(check.locals.size() + 1, {record});
    rule_.line = check.text();
    rule_.comparison = code.syntax().comparison;
    if (!write(code.children[0], frame, rule_.left) || !write(code.children[1], frame, rule_.right))
      return std::nullopt;
    return std::move(rule_);
  }

 private:
  /// A record or a list that is the same in every build, or else arithmetic.
  struct Bound {
    Operand fixed;
    Expr expr;
  };
  using Frame = std::vector<Bound>;

  /// Unset where `code` is no record or list that is the same in every build.
  Operand fixed(const Code& code, const Frame& frame) {
    if (code.form == Code::Form::Constant) return code.constant;
    if (code.form == Code::Form::Local) return frame[code.slot].fixed;
    if (code.run == run_collection) return program_.all_records(program_.rows_of(code.constant), [](std::size_t) {});
    if (code.form != Code::Form::Member) return {};
    const Operand holder = fixed(code.children[0], frame);
    Definition* field = holder.is(Type::Record) ? member_for(program_, code, holder) : nullptr;
    return field != nullptr && field->line == nullptr ? program_.written(*field, holder.index()) : Operand();
  }

  /// Appends the steps of `code`, or gives false.
  bool write(const Code& code, Frame& frame, Expr& out) {
    // Columns that each read the one before twice would double without end.
    constexpr std::size_t kMostNodes = 1'000'000;
    constexpr std::size_t kMostLevels = 600;
    if (++nodes_ > kMostNodes || depth_ == kMostLevels) return false;
    ++depth_;
    const bool is_written = write_node(code, frame, out);
    --depth_;
    return is_written;
  }

  bool write_node(const Code& code, Frame& frame, Expr& out) {
    switch (code.form) {
      case Code::Form::Constant: return write_number(code.constant, out);
      case Code::Form::Local: {
        const auto& [value, expr] = frame[code.slot];
        nodes_ += expr.steps.size();
        out.steps.insert(out.steps.end(), expr.steps.begin(), expr.steps.end());
        return !expr.steps.empty() || write_number(value, out);
      }
      case Code::Form::Read: return write_read(*code.definition, out);
      case Code::Form::Member: return write_member(code, frame, out);
      case Code::Form::Call: return write_call(code, frame, out);
      default: break;
    }
    if (code.calls(Builtin::Sum)) return write_sum(code, frame, out);
    if (code.run == run_operation) return write_operation(code, frame, out);
    if (code.run != run_arithmetic) return false;
    for (const Code& operand : code.children) {
      if (!write(operand, frame, out)) return false;
      using enum ExprStep::Kind;
      if (&operand != code.children.data())
        add_step(std::array{Add, Subtract, Multiply, Divide}.at(std::string_view("+-*/").find(operand.joined_by)), 2,
                 out);
    }
    return true;
  }

  static void add_step(ExprStep::Kind kind, std::size_t operands, Expr& out) {
    out.steps.push_back({.kind = kind, .operands = static_cast<std::uint16_t>(operands)});
  }

  static bool write_number(const Operand& value, Expr& out) {
    out.steps.push_back({.number = value.number});
    return value.is_number();
  }

  bool write_quantity(const std::string& address, Expr& out) {
    if (!quantity_of(program_.view(), address)) return false;
    const auto [entry, is_new] = variables_.try_emplace(address, rule_.names.size());
    if (is_new) rule_.names.push_back(address);
    out.steps.push_back(Expr::of_variable(entry->second).steps.front());
    return true;
  }

  bool write_line(Definition& definition, Frame frame, Expr& out) {
    if (!definition.line->is_sound()) return false;
    frame.resize(definition.line->locals.size() + 1);
    return write(program_.code_of(definition).front(), frame, out);
  }

  bool write_read(Definition& definition, Expr& out) {
    if (definition.line == nullptr) return write_quantity(definition.name, out);
    // An answer counts before a formula.
    return assignments_of(program_.view(), definition.name).empty() && write_line(definition, {}, out);
  }

  bool write_member(const Code& code, const Frame& frame, Expr& out) {
    const Operand holder = fixed(code.children[0], frame);
    Definition* member = holder.is(Type::Record) ? member_for(program_, code, holder) : nullptr;
    if (member == nullptr) return false;
    if (member->line != nullptr) return write_line(*member, {{holder}}, out);
    if (!member->rows->is_collection()) return write_number(program_.written(*member, holder.index()), out);
    return write_quantity(member->name_at(holder.index()), out);
  }

  bool write_call(const Code& code, Frame& frame, Expr& out) {
    Frame arguments;
    for (const Code& argument : code.children) {
      Bound& bound = arguments.emplace_back(Bound{fixed(argument, frame)});
      if (!bound.fixed.is(Type::Record) && !bound.fixed.is(Type::List) && !write(argument, frame, bound.expr))
        return false;
    }
    return write_line(*code.definition, std::move(arguments), out);
  }

  bool write_sum(const Code& code, Frame& frame, Expr& out) {
    const Code& list = code.children[0];
    const Operand items = fixed(list.children[0], frame);
    if (list.children[1].run != nullptr || list.children[2].run != nullptr || !items.is(Type::List)) return false;
    write_number(Operand::of(0.0), out);
    for (std::size_t index = 0; index < items.list().size; ++index) {
      frame[list.slot] = {items.list()[index]};
      if (!write(code.children[1], frame, out)) return false;
      add_step(ExprStep::Kind::Add, 2, out);
    }
    return true;
  }

  bool write_operation(const Code& code, Frame& frame, Expr& out) {
    const auto operation = index_among(static_cast<Operation>(code.slot),
                                       std::array{Operation::Min, Operation::Max, Operation::Floor, Operation::Negate});
    if (!operation ||
        !std::ranges::all_of(code.children, [&](const Code& operand) { return write(operand, frame, out); }))
      return false;
    using enum ExprStep::Kind;
    add_step(std::array{Min, Max, Floor, Negate}.at(*operation), code.children.size(), out);
    return true;
  }

  Program& program_;
  Rule rule_;
  std::map<std::string, std::size_t> variables_;
  std::size_t nodes_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace
}  // namespace opengdd::evaluator

namespace opengdd {

std::optional<Rule> as_rule(const Design& design, const Record& record, const FormulaLine& check) {
  evaluator::Program& program = default_build(design).program();
  return evaluator::Flattener(program).rule_of(check, program.record(record.collection, record.id));
}

std::optional<Rule> as_rule(const Design& design, const FormulaLine& check) {
  return evaluator::Flattener(default_build(design).program()).rule_of(check, {});
}

}  // namespace opengdd
