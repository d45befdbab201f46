// From a resolved line to Code.

#include <algorithm>
#include <array>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

using Node = FormulaNode::Kind;

std::optional<Operation> operation_of(Builtin function) {
  using enum Operation;
  // In the order of Builtin, which starts with these.
  constexpr std::array kOperations{Min, Max, Floor, Ceil, Abs, Sqrt, Ln, Exp, Log, Round, Mod};
  const auto index = static_cast<std::size_t>(function);
  return index < kOperations.size() ? std::optional(kOperations.at(index)) : std::nullopt;
}

Code::Run runner_of(Builtin function) {
  switch (function) {
    case Builtin::Clamp: return run_clamp;
    case Builtin::If: return run_if;
    case Builtin::Has: return run_has;
    case Builtin::Roll: return run_roll;
    case Builtin::Happens: return run_happens;
    case Builtin::Chance:
    case Builtin::Average:
    case Builtin::Percentile: return run_measure;
    default: return run_list_function;
  }
}

class Compiler {
 public:
  Compiler(Program& program, const FormulaLine& line) : program_(program), line_(line) {}

  Code compile(NodeId id) {
    const FormulaNode& node = line_.syntax[id];
    switch (node.kind) {
      case Node::Number: return constant(id, Operand::of(node.number));
      case Node::Text: return constant(id, program_.text(node.mark.in(line_.text())));
      case Node::Name: return compile_name(id);
      case Node::Member: {
        Code code = compile(node.children[0]);
        for (const std::string_view name : split(node.mark.in(line_.text()), '.'))
          code = member(id, std::move(code), name);
        return code;
      }
      case Node::Index: return with_operands(id, run_index);
      case Node::Call: return compile_call(id);
      case Node::Negate: return operation(id, Operation::Negate);
      case Node::Power: return operation(id, Operation::Power);
      case Node::Arithmetic: return with_operands(id, run_arithmetic);
      case Node::Compare: return with_operands(id, run_comparison);
      case Node::Not: return with_operands(id, run_not);
      case Node::And:
      case Node::Or: return with_operands(id, run_and_or);
      case Node::Range: return with_operands(id, run_range);
      case Node::List: return compile_list(id);
      default: return compile(node.children.front());
    }
  }

  Code compile_list(NodeId id) {
    const FormulaNode& node = line_.syntax[id];
    const bool has_clauses = node.kind == Node::List;
    std::vector<Code> parts(3);
    parts[0] = compile(has_clauses ? node.children[0] : id);
    for (const NodeId clause : std::span(node.children).subspan(has_clauses ? 1 : node.children.size()))
      parts[line_.syntax[clause].kind == Node::Where ? 1 : 2] = compile(clause);
    Code code = make(id, run_list, Code::Form::List, std::move(parts));
    code.slot = line_.meanings[id].local;
    return code;
  }

 private:
  Code make(NodeId id, Code::Run run, Code::Form form, std::vector<Code> children = {}) const {
    Code code{.run = run, .form = form, .children = std::move(children), .line = &line_, .node = id};
    for (const Code& child : code.children) {
      code.cost += child.cost;
      code.height = std::max(code.height, child.height + 1);
    }
    return code;
  }

  Code constant(NodeId id, Operand value) const {
    Code code = make(id, run_constant, Code::Form::Constant);
    code.constant = std::move(value);
    return code;
  }

  Code read(NodeId id, Definition& definition) const {
    Code code = make(id, run_read, Code::Form::Read);
    code.definition = &definition;
    return code;
  }

  Code member(NodeId id, Code holder, std::string_view name) const {
    const Code::Run run = holder.form == Code::Form::Local ? run_member_of_local : run_member;
    std::vector<Code> children;
    children.push_back(std::move(holder));
    Code code = make(id, run, Code::Form::Member, std::move(children));
    code.slot = code.children[0].slot;
    code.member = name;
    return code;
  }

  Code with_operands(NodeId id, Code::Run run, Code::Form form = Code::Form::Other) {
    const BuiltinFunction* function = line_.meanings[id].builtin;
    std::vector<Code> operands;
    for (const NodeId child : line_.syntax[id].children) {
      const bool is_list = operands.empty() && function != nullptr && function->takes_list();
      operands.push_back(is_list ? compile_list(child) : compile(child));
      operands.back().joined_by = line_.syntax[child].joined_by;
    }
    return make(id, run, form, std::move(operands));
  }

  Code operation(NodeId id, Operation which) {
    Code code = with_operands(id, run_operation);
    code.slot = static_cast<std::uint32_t>(which);
    return code;
  }

  Code compile_path(NodeId id, const FormulaPath& path) {
    Code code;
    if (path.start == FormulaPath::Start::Local) {
      code = make(id, run_local, Code::Form::Local);
      code.slot = path.local;
      outermost_scope_ = std::min(outermost_scope_, line_.locals[path.local].scope.begin);
    } else if (path.start == FormulaPath::Start::Global) {
      code = read(id, program_.global(path.id));
    } else if (path.start == FormulaPath::Start::Record) {
      code = constant(id, program_.record(before(path.id, '.'), after(path.id, '.')));
    } else {
      code = make(id, run_collection, Code::Form::Other);
      code.constant = Operand::record(program_.rows(path.id).index, 0);
    }
    for (const std::string& name : path.members) code = member(id, std::move(code), name);
    return code;
  }

  Code compile_name(NodeId id) {
    std::vector<Code> readings;
    for (const FormulaPath& path : line_.meanings[id].paths) readings.push_back(compile_path(id, path));
    return readings.size() == 1 ? std::move(readings[0])
                                : make(id, run_first_reading, Code::Form::Other, std::move(readings));
  }

  Code compile_call(NodeId id) {
    const FormulaNode& node = line_.syntax[id];
    const BuiltinFunction* function = line_.meanings[id].builtin;
    if (function == nullptr) {
      Code call = with_operands(id, run_call, Code::Form::Call);
      call.definition = &program_.function(node.mark.in(line_.text()));
      return call;
    }
    if (function->id == Builtin::With) return compile_with(id, 0);
    if (const auto which = operation_of(function->id)) return operation(id, *which);

    const std::uint32_t outer = std::exchange(outermost_scope_, UINT32_MAX);
    Code code = with_operands(id, runner_of(function->id));
    const bool reads_no_outer_local = outermost_scope_ > node.span.begin;
    outermost_scope_ = std::min(outermost_scope_, outer);
    if (!function->takes_list() || !reads_no_outer_local) return code;
    // As in `hp / sum(collections.foes, hp)`, it is the same for every record, and so gets a cell of its own.
    Definition& total = program_.add(Definition::Kind::Line, {}, &line_);
    total.code = std::make_unique<std::vector<Code>>();
    total.code->push_back(std::move(code));
    return read(id, total);
  }

  /// Each binding holds all that follow it.
  Code compile_with(NodeId id, std::size_t argument) {
    const std::vector<NodeId>& arguments = line_.syntax[id].children;
    if (argument + 1 == arguments.size()) return compile(arguments.back());
    const NodeMeaning& binding = line_.meanings[arguments[argument]];
    std::vector<Code> parts;
    parts.push_back(compile(arguments[argument]));
    parts.push_back(compile_with(id, argument + 1));
    if (binding.paths.empty()) {
      Code code = make(id, run_naming, Code::Form::Other, std::move(parts));
      code.slot = binding.local;
      return code;
    }
    Code target = compile_path(arguments[argument], binding.paths.back());
    if (target.form == Code::Form::Member) parts.push_back(std::move(target.children[0]));
    Code code = make(id, run_supposing, Code::Form::Other, std::move(parts));
    code.definition = target.definition;
    code.member = target.member;
    return code;
  }

  Program& program_;
  const FormulaLine& line_;
  /// Where the earliest scope begins, of the locals that have been read.
  std::uint32_t outermost_scope_ = UINT32_MAX;
};

}  // namespace

std::vector<Code> compile(Program& program, const FormulaLine& line) {
  Compiler compiler(program, line);
  std::vector<Code> code;
  code.reserve(line.syntax.lists.size() + line.syntax.results.size());
  for (const NodeId list : line.syntax.lists) code.push_back(compiler.compile_list(list));
  for (const NodeId result : line.syntax.results) code.push_back(compiler.compile(result));
  return code;
}

}  // namespace opengdd::evaluator
