#include "core/model/rules.hpp"

#include "core/format/tuning/entries.hpp"
#include "core/format/tuning/evaluations.hpp"
#include "core/index/paths.hpp"

namespace opengdd {
namespace {

std::optional<RuleEntry> rule_in_part(const View& view, const JsonPart& part, const Place& origin) {
  if (part.table != Table::Rules || !is_entry_in_force(view, part)) return std::nullopt;
  const JsonValue& entry = part.root;
  return RuleEntry{entry.key, find_rule(view, entry.key), origin.with(entry.name_span()), origin.with(entry.span)};
}

bool reads_only_the_base(const View& view, const Rule& rule, const Expr& side) {
  return std::ranges::all_of(side.steps, [&](const ExprStep& step) {
    if (step.kind != ExprStep::Kind::Variable) return true;
    const auto reading = read_quantity(view, rule.names[step.variable]);
    const auto* quantity = std::get_if<Quantity>(&reading);
    return quantity != nullptr && quantity->base_in(Environment::Defaults);
  });
}

}  // namespace

const Rule* find_rule(const View& view, std::string_view name) { return view.find(kRule, name); }

std::vector<RuleEntry> rules_of(const Design& design) {
  const File* tuning = design.contents(kTuningFile);
  return tuning == nullptr ? std::vector<RuleEntry>() : rules_in(design, *tuning, {0, tuning->text().size()});
}

std::vector<RuleEntry> rules_in(const Design& design, const File& file, Span range) {
  std::vector<RuleEntry> rules;
  if (file.type->layout != Layout::Tables) return rules;
  for (std::size_t index = file.piece_index_at(range.begin);
       index < file.pieces.size() && file.pieces[index]->offset() <= range.end; ++index) {
    const Piece& piece = *file.pieces[index];
    // A note here is an error, but it is still no rule.
    if (is_annotation(piece.json->root)) continue;
    if (const auto rule = rule_in_part(design, *piece.json, {&piece, {}})) rules.push_back(*rule);
  }
  return rules;
}

std::optional<RuleEntry> own_rule(const Check& check) { return rule_in_part(check, check.json(), check.place_at({})); }

std::vector<std::string_view> rules_naming(const Design& design, std::string_view address) {
  const auto field = field_named_by(address);
  const Graph& graph = design.package().graph();
  const Symbol* symbol = field ? graph.find(kFieldValue, *field) : graph.find(kKey, address);
  if (symbol == nullptr) return {};
  std::map<std::size_t, std::string_view> by_offset;
  for (const Reference& reference : symbol->references) {
    const Piece& piece = *reference.task->piece;
    if (reference.use == Use::Rule && piece.file->path == kTuningFile && is_entry_in_force(design, *piece.json))
      by_offset.emplace(piece.offset(), piece.json->root.key);
  }
  std::vector<std::string_view> rules;
  rules.reserve(by_offset.size());
  for (const auto& [offset, rule] : by_offset) rules.push_back(rule);
  return rules;
}

bool is_reported_false(const View& view, const Rule& rule, const std::vector<double>& numbers) {
  return std::ranges::any_of(evaluations_of(rule, read_inputs(view, rule)), [&](const RuleEvaluation& evaluation) {
    return !evaluation.result.holds && evaluation.numbers == numbers;
  });
}

std::optional<Formula> pin_of(const View& view, const Quantity& quantity) {
  if (!quantity.is_record_field || !quantity.is_open) return std::nullopt;
  for (const auto& pin : pins_of(view, quantity.name.substr(kFieldValue.prefix.size()))) {
    const Rule* rule = find_rule(view, pin->rule);
    if (rule == nullptr || rule->error) continue;
    const auto on_left = rule->left.lone_variable();
    const Expr& side = on_left && rule->names[*on_left] == quantity.name ? rule->right : rule->left;
    if (reads_only_the_base(view, *rule, side)) return Formula{pin->rule, rule, &side};
  }
  return std::nullopt;
}

std::optional<Formula> lone_equation_of(const View& view, std::string_view address) {
  const auto equations = view.all(kFormula, address);
  const Rule* rule = equations.size() == 1 ? find_rule(view, *equations.front()) : nullptr;
  return rule == nullptr ? std::nullopt : std::optional(Formula{*equations.front(), rule, &rule->right});
}

std::vector<std::size_t> Formula::inputs() const {
  std::set<std::size_t> read;
  for (const ExprStep& step : expr->steps) {
    if (step.kind == ExprStep::Kind::Variable) read.insert(step.variable);
  }
  return {read.begin(), read.end()};
}

std::vector<std::string_view> Formula::input_names() const {
  std::vector<std::string_view> names;
  for (const std::size_t index : inputs()) names.emplace_back(rule->names[index]);
  return names;
}

}  // namespace opengdd
