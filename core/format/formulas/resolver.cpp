#include "core/format/formulas/resolver.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <tuple>

#include "core/format/formulas/scope.hpp"
#include "core/format/formulas/type_rules.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// Walks a line with its locals in scope, and gives each node its meaning and type.
class FormulaResolver {
  using Node = FormulaNode::Kind;
  using Type = FormulaType::Kind;

 public:
  FormulaResolver(const View& view, FormulaLine& line, const SignatureSource& signatures)
      : view_(view),
        line_(line),
        syntax_(line.syntax),
        signatures_(signatures),
        scope_(view, line, signatures),
        rules_(view, line) {}

  void run() {
    line_.meanings.resize(syntax_.nodes.size());
    const Span whole(0, syntax_.text.size());
    if (!line_.collection.empty()) scope_.enter({}, whole, {Type::Record, false, {line_.collection}});
    enter_parameters(whole);
    for (const NodeId list : syntax_.lists) open_list(list, whole.end);
    for (const NodeId result : syntax_.results) resolve_result(result);
    std::ranges::stable_sort(line_.mentions, {}, &FormulaMention::span);
  }

 private:
  void enter_parameters(Span whole) {
    const FormulaSignature* signature = syntax_.parameters.empty() ? nullptr : signatures_(line_.name);
    for (const Span parameter : syntax_.parameters) {
      const std::size_t index = line_.locals.size();
      if (std::ranges::count(line_.locals, parameter.in(syntax_.text), &FormulaLocal::name) > 0)
        rules_.fail(parameter, "has two parameters called `{}`", rules_.words(parameter));
      const bool is_known = signature != nullptr && index < signature->parameters.size();
      scope_.enter(parameter, whole, is_known ? signature->parameters[index] : FormulaType());
    }
  }

  void resolve_result(NodeId id) {
    const FormulaType& type = resolve(id);
    const bool is_chances = line_.role == FormulaRole::Plot && syntax_.lists.empty();
    if (line_.role == FormulaRole::Check) {
      if (!may_be(type, Type::Truth))
        rules_.fail(syntax_[id].span, "compares nothing. Join two sides with ==, !=, <, <=, > or >=");
      rules_.refuse_roll(id, "Ask for its `chance`");
    } else if (line_.is_view() && !is_chances) {
      if (line_.role == FormulaRole::Plot) rules_.expect(id, Type::Number);
      rules_.expect_one_value(id);
      rules_.refuse_roll(id, "Show its `average`, a `percentile` or a `chance`");
    }
  }

  const FormulaType& type_of(NodeId id) const { return line_.meanings[id].type; }
  const FormulaType& resolve(NodeId id) { return line_.meanings[id].type = infer(id); }

  FormulaType infer(NodeId id) {
    const FormulaNode& node = syntax_[id];
    switch (node.kind) {
      case Node::Number: return {Type::Number};
      case Node::Text: return {Type::Text};
      case Node::Name: return infer_name(id);
      case Node::Member:
      case Node::Index: return infer_step(node);
      case Node::Call: return infer_call(id);
      case Node::Parentheses: return resolve(node.children[0]);
      case Node::Negate:
      case Node::Power:
      case Node::Arithmetic: return infer_operation(node, Type::Number);
      case Node::Not:
      case Node::And:
      case Node::Or: return infer_operation(node, Type::Truth);
      case Node::Compare: return infer_comparison(node);
      case Node::Range:
        for (const NodeId end : node.children) resolve_plain(end, Type::Number);
        return {Type::List};
      case Node::List: return infer_list(id);
      case Node::Binding:
        rules_.fail(node.mark, "names `{}`, but has no result after it", rules_.words(node.mark));
        return resolve(node.children[0]);
      default: return {};
    }
  }

  void resolve_plain(NodeId id, Type wanted) {
    resolve(id);
    rules_.expect(id, wanted);
    rules_.refuse_roll(id, "Name one outcome of it first, as in `with(n = roll(1, 6), …)`");
  }

  FormulaType infer_name(NodeId id) {
    const std::size_t earlier = line_.mentions.size();
    line_.meanings[id] = scope_.resolve_name(syntax_[id].span);
    const auto supposed = std::find_if(supposed_.rbegin(), supposed_.rend(), [&](NodeId binding) {
      return line_.meanings[binding].paths == line_.meanings[id].paths;
    });
    if (supposed != supposed_.rend()) return type_of(*supposed);
    // In `loot.price`, the roll is `loot`.
    Span roll = syntax_[id].span;
    for (const FormulaMention& part : std::span(line_.mentions).subspan(earlier)) {
      if (part.type.is_roll) roll.end = std::min(roll.end, part.span.end);
    }
    return as_named_roll(type_of(id), roll, line_.locals.size());
  }

  FormulaType infer_operation(const FormulaNode& node, Type type) {
    FormulaType result{type};
    for (const NodeId operand : node.children) {
      resolve(operand);
      rules_.expect(operand, type);
      rules_.combine(result, operand);
    }
    return result;
  }

  /// `.member` or `[index]`.
  FormulaType infer_step(const FormulaNode& node) {
    const std::size_t locals = line_.locals.size();
    FormulaType result =
        node.kind == Node::Index ? infer_index(node) : scope_.resolve_members(resolve(node.children[0]), node.mark);
    return rules_.has_rolled_operand(node) ? result : as_named_roll(result, node.span, locals);
  }

  /// Names a roll after its text and the locals that it reads, of the first `locals`. While another roll is supposed to
  /// be a number, only the evaluator can tell whether this still is one, unless it `has_own_rolls`.
  FormulaType as_named_roll(FormulaType type, Span span, std::size_t locals, bool has_own_rolls = false) const {
    if (!type.is_roll || (supposes_roll_ && !has_own_rolls)) return outcome_type(std::move(type));
    const std::string text = syntax_.words_of(span);
    std::string name;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] != ' ' || (is_word(peek(text, at - 1)) && is_word(peek(text, at + 1)))) name += text[at];
    }
    name += '@';
    for (const FormulaMention& mention : line_.mentions) {
      if (span.covers(mention.span) && mention.local < locals) name += fmt::format("{} ", mention.local);
    }
    type.rolls = {name};
    return type;
  }

  FormulaType infer_index(const FormulaNode& node) {
    const auto [holder, index] = std::pair(node.children[0], node.children[1]);
    resolve(holder);
    rules_.expect(holder, Type::Record);
    if (!may_be(resolve(index), Type::Record)) rules_.expect(index, Type::Text);
    FormulaType result;
    const Span name = syntax_[index].mark;
    if (syntax_[index].kind == Node::Text && is_segment(name.in(syntax_.text)) && !contains(name.in(syntax_.text), "-"))
      result = scope_.resolve_members(outcome_type(type_of(holder)), name);
    for (const NodeId operand : node.children) rules_.combine(result, operand);
    return result;
  }

  FormulaType infer_comparison(const FormulaNode& node) {
    const bool is_equality = node.comparison == Comparison::Equal || node.comparison == Comparison::NotEqual;
    if (!is_equality) return either_type({Type::Truth}, without_kind(infer_operation(node, Type::Number)));
    FormulaType result{Type::Truth};
    for (const NodeId side : node.children) {
      resolve(side);
      rules_.expect_one_value(side);
      rules_.combine(result, side);
    }
    const auto [left, right] = std::pair(node.children[0], node.children[1]);
    rules_.check_text(left, type_of(right));
    rules_.check_text(right, type_of(left));
    rules_.check_comparable(node, type_of(left), type_of(right));
    return result;
  }

  FormulaType infer_list(NodeId id) {
    const std::size_t depth = scope_.depth();
    open_list(id, syntax_[id].span.end);
    scope_.leave_to(depth);
    return type_of(id);
  }

  /// Resolves a list, and leaves its item in scope up to `end`.
  void open_list(NodeId id, std::size_t end, bool is_resolved = false) {
    const FormulaNode& node = syntax_[id];
    const bool has_clauses = node.kind == Node::List;
    const NodeId source = has_clauses ? node.children[0] : id;
    if (!is_resolved) resolve(source);
    rules_.expect(source, Type::List);
    const Span scope(syntax_[source].span.end, std::max<std::size_t>(end, syntax_[source].span.end));
    line_.meanings[id].local = scope_.enter(has_clauses ? node.mark : Span(), scope, item_type(type_of(source)));
    if (!has_clauses) return;
    line_.meanings[id].type = type_of(source);
    for (const NodeId clause : std::span(node.children).subspan(1))
      resolve_plain(syntax_[clause].children[0], syntax_[clause].kind == Node::Where ? Type::Truth : Type::Number);
  }

  FormulaType infer_call(NodeId id) {
    const FormulaNode& node = syntax_[id];
    const std::string name(node.mark.in(syntax_.text));
    if (find_builtin(name) == nullptr) return infer_own_call(node, name);
    line_.mentions.push_back({FormulaMention::Kind::Builtin, node.mark, name});

    // The first argument tells the two forms of a function apart.
    const bool has_clauses = !node.children.empty() && syntax_[node.children[0]].kind == Node::List;
    const bool is_first_resolved = !node.children.empty() && !has_clauses && name != "with";
    const bool starts_with_list = has_clauses || (is_first_resolved && resolve(node.children[0]).kind == Type::List) ||
                                  (name == "average" && node.children.size() > 1);
    const BuiltinFunction& function = *(line_.meanings[id].builtin = find_builtin(name, starts_with_list));
    if (!function.accepts_count(node.children.size()))
      rules_.fail(node.span, "cannot be read: `{0}` is written `{0}({1})`", name, function.parameters);
    if (function.id == Builtin::With) return infer_with(node);

    const std::size_t depth = scope_.depth();
    for (std::size_t index = 0; index < node.children.size(); ++index) {
      const NodeId argument = node.children[index];
      const char letter = function.letter_for(index);
      if (letter == 'L') {
        open_list(argument, node.span.end, is_first_resolved);
        continue;
      }
      scope_.leave_to(depth);
      if (is_upper(letter)) scope_.reenter(line_.meanings[node.children[0]].local);
      if (index > 0 || !is_first_resolved) resolve(argument);
      rules_.check_argument(argument, letter);
    }
    scope_.leave_to(depth);
    return function.accepts_count(node.children.size()) ? rules_.result_of(function, node.children) : FormulaType();
  }

  FormulaType infer_with(const FormulaNode& node) {
    if (node.children.empty()) return {};
    const auto [depth, supposed, supposes_roll] = std::tuple(scope_.depth(), supposed_.size(), supposes_roll_);
    std::vector<NodeId> values;
    for (const NodeId id : std::span(node.children).first(node.children.size() - 1)) {
      if (syntax_[id].kind != Node::Binding) {
        rules_.fail(syntax_[id].span, "cannot be read: `with` is written `with(name = value, result)`");
        resolve(id);
        continue;
      }
      values.push_back(syntax_[id].children[0]);
      bind(id, node.span.end);
    }
    FormulaType result = resolve(node.children.back());
    scope_.leave_to(depth);
    supposed_.resize(supposed);
    supposes_roll_ = supposes_roll;
    for (const NodeId value : values) rules_.combine(result, value);
    return result;
  }

  void bind(NodeId id, std::size_t end) {
    const FormulaNode& binding = syntax_[id];
    const NodeId value = binding.children[0];
    const FormulaType type = outcome_type(resolve(value));
    NodeMeaning& meaning = line_.meanings[id];
    if (!contains(binding.mark.in(syntax_.text), ".") && !scope_.is_quantity(binding.mark)) {
      meaning.local =
          scope_.enter(binding.mark, {binding.span.end, std::max<std::size_t>(end, binding.span.end)}, type);
      return;
    }
    meaning = scope_.resolve_name(binding.mark);
    if (meaning.paths.empty()) return;
    const FormulaPath& path = meaning.paths.back();
    if (path.start != FormulaPath::Start::Global && path.members.empty()) {
      rules_.fail(binding.mark, "can suppose a key, a figure or a record's field, but not `{}`",
                  rules_.words(binding.mark));
    } else if (is_among(meaning.type.kind, std::array{Type::Number, Type::Text, Type::Record})) {
      rules_.expect(value, meaning.type.kind);
      rules_.check_text(value, meaning.type);
    }
    supposes_roll_ = supposes_roll_ || meaning.type.is_roll;
    meaning.type = type;
    supposed_.push_back(id);
  }

  FormulaType infer_own_call(const FormulaNode& node, const std::string& name) {
    line_.mentions.push_back({FormulaMention::Kind::Function, node.mark, name});
    FormulaType result;
    const std::size_t locals = line_.locals.size();
    for (const NodeId argument : node.children) {
      resolve(argument);
      rules_.combine(result, argument);
    }
    const std::vector<std::string>* parameters = view_.find(kFunction, name);
    if (parameters == nullptr) {
      // What its arguments name may well depend on which function was meant.
      std::erase_if(line_.faults, [&](const FormulaFault& fault) { return node.span.covers(fault.span); });
      if (line_.faults.empty()) line_.fault.clear();
      rules_.fail(node.mark, "calls `{}`, which is no function", shortened(name)).suggestion = nearest_function(name);
    } else if (parameters->size() != node.children.size()) {
      rules_.fail(node.span, "gives `{}` {}, but it is `{}({})`", name, count_of(node.children.size(), "argument"),
                  name, join(*parameters, ", "));
    }
    const FormulaSignature* signature = signatures_(name);
    if (signature == nullptr) return result;
    return either_type(result, result.is_roll
                                   ? signature->result
                                   : as_named_roll(signature->result, node.span, locals, signature->has_own_rolls));
  }

  std::string nearest_function(std::string_view typed) const {
    std::vector<std::string_view> known;
    for (const BuiltinFunction& function : builtin_functions()) known.push_back(function.name);
    const std::string_view own = view_.nearest(kFunction, typed);
    return std::string(own.empty() ? nearest_of(known, typed) : own);
  }

  const View& view_;
  FormulaLine& line_;
  const FormulaSyntax& syntax_;
  const SignatureSource& signatures_;
  FormulaScope scope_;
  TypeRules rules_;
  /// The Bindings in force that suppose something.
  std::vector<NodeId> supposed_;
  bool supposes_roll_ = false;
};

/// Where a name with a hyphen names nothing, its last hyphen. None in a name that is nearly another.
std::set<std::size_t> doubtful_hyphens(const FormulaLine& line) {
  std::set<std::size_t> hyphens;
  for (const FormulaFault& fault : line.faults) {
    const auto name = std::ranges::find_if(line.syntax.tokens, [&](const FormulaToken& token) {
      return token.kind == FormulaToken::Kind::Name && token.span.covers(fault.span);
    });
    if (name == line.syntax.tokens.end() || !contains(fault.span.in(line.text()), fault.suggestion)) continue;
    const std::size_t hyphen = Span(fault.span.begin, name->span.end).in(line.text()).rfind('-');
    if (hyphen != kNotFound) hyphens.insert(fault.span.begin + hyphen);
  }
  return hyphens;
}

/// A name may hold hyphens, so `day-1` is one, and a field may be called `not`, so `not -1` may subtract. Where a line
/// has faults, but is sound with such tokens read the other way, that is its only reading.
std::optional<FormulaLine> other_reading_of(const View& view, const FormulaLine& line,
                                            const SignatureSource& signatures) {
  constexpr std::size_t kMostMinusesInAName = 8;
  constexpr std::size_t kMostDoubtfulNots = 3;
  const std::vector<std::size_t>& nots = line.syntax.doubtful_nots;
  for (std::size_t subset = 0; subset < std::size_t{1} << std::min(nots.size(), kMostDoubtfulNots); ++subset) {
    std::set<std::size_t> reread = doubtful_hyphens(line);
    for (std::size_t index = 0; subset >> index != 0; ++index) {
      if ((subset >> index) % 2 == 1) reread.insert(nots[index]);
    }
    for (std::size_t round = 0, tried = 0; round < kMostMinusesInAName && reread.size() > tried; ++round) {
      FormulaLine other{line.name, line.collection, line.role, parse_formula(line.text(), line.syntax.grammar, reread)};
      FormulaResolver(view, other, signatures).run();
      if (other.is_sound() && !other.syntax.error) return other;
      tried = reread.size();
      reread.merge(doubtful_hyphens(other));
    }
  }
  return std::nullopt;
}

}  // namespace

void resolve_formula(const View& view, FormulaLine& line, const SignatureSource& signatures) {
  FormulaResolver(view, line, signatures).run();
  if (line.is_sound() && !line.syntax.error) return;
  if (auto other = other_reading_of(view, line, signatures)) line = std::move(*other);
  const auto& error = line.syntax.error;
  if (!error) return;
  // The other faults may only follow from it.
  line.faults.clear();
  line.fault.clear();
  note_fault(line, error->span, "cannot be read: " + error->message).correction = error->correction;
}

void resolve_formula(const View& view, FormulaLine& line) {
  resolve_formula(view, line, [&](std::string_view name) { return view.find(kFormulaSignature, name); });
}

std::string signature_name(const FormulaLine& line) {
  if (line.role == FormulaRole::Check) return {};
  return line.collection.empty() ? line.name : signature_name(line.collection, line.name);
}

}  // namespace opengdd
