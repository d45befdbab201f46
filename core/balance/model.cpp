#include "core/balance/model.hpp"

#include <algorithm>

#include "core/format/tuning/numbers.hpp"

namespace opengdd {
namespace {

std::optional<Quantity> field_quantity(const View& view, std::string_view address) {
  const Operand operand = operand_of(view, address);
  if (!operand.fault.empty() || operand.is_unavailable) return std::nullopt;
  return Quantity{.name = address,
                  .written = operand.is_open ? operand.guess : operand.base[Environment::Authored],
                  .is_open = operand.is_open,
                  .is_record_field = true,
                  .must_be_whole = operand.must_be_whole};
}

std::optional<Quantity> key_quantity(const View& view, std::string_view key) {
  const TuningNumber* entry = find_key(view, key);
  const auto* range = view.find(kRange, key);
  if (entry == nullptr || entry->is_malformed) return std::nullopt;
  if (range != nullptr && (!*range || (*range)->low > (*range)->high)) return std::nullopt;
  Quantity quantity{.name = key, .written = entry->number, .is_open = entry->is_open};
  if (range != nullptr) quantity.range = *range;
  if (quantity.can_move()) quantity.by_default = default_of(view, key);
  return quantity;
}

bool reads_only_the_base(const View& view, const Rule& rule, const RuleSide& side) {
  return std::ranges::all_of(side.steps, [&](const RuleStep& step) {
    return step.kind != RuleStep::Kind::Name || operand_of(view, rule.names[step.name]).base[Environment::Defaults];
  });
}

bool read_quantities(const View& view, const Rule& rule, std::vector<Quantity>& quantities) {
  quantities.clear();
  quantities.reserve(rule.names.size());
  for (const std::string& name : rule.names) {
    const auto quantity = quantity_of(view, name);
    if (!quantity) return false;
    quantities.push_back(*quantity);
  }
  return !rule.error;
}

}  // namespace

Range Quantity::freedom() const {
  if (range) return *range;
  return is_open || !written ? kEveryNumber : Range{*written, *written};
}

std::optional<double> Quantity::number_in(Environment environment) const {
  if (environment == Environment::Defaults) return by_default ? by_default : written;
  return is_open ? std::nullopt : written;
}

std::optional<Quantity> quantity_of(const View& view, std::string_view name) {
  return field_named_by(name) ? field_quantity(view, name) : key_quantity(view, name);
}

std::string pin_formula_of(const View& view, std::string_view address) {
  for (const auto& pin : pins_of(view, address.substr(kFieldValue.prefix.size()))) {
    const Rule* rule = view.find(kRule, pin->rule);
    if (rule == nullptr || rule->error) continue;
    const auto on_left = rule->left.lone_name();
    const RuleSide& formula = on_left && rule->names[*on_left] == address ? rule->right : rule->left;
    if (reads_only_the_base(view, *rule, formula)) return std::string(formula.span.in(rule->line));
  }
  return "";
}

std::optional<RuleModel> RuleModel::of(const View& view, const Rule& rule) {
  RuleModel model;
  model.written_ = &rule;
  if (!read_quantities(view, rule, model.quantities)) return std::nullopt;
  if (!model.find_pins(view)) return model;
  model.expanded_ = model.expand_pins();
  if (!model.expanded_ || !read_quantities(view, *model.expanded_, model.quantities)) return std::nullopt;
  return model;
}

/// False when the rule reads no pinned field.
bool RuleModel::find_pins(const View& view) {
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    const Quantity& field = quantities[i];
    const std::string formula = field.is_record_field && field.is_open ? pin_formula_of(view, field.name) : "";
    if (formula.empty()) continue;
    if (replacements_.empty()) replacements_ = written_->names;
    // With `floor`, the pin itself is false exactly where it would give a whole-number field a fraction.
    replacements_[i] = fmt::format("{}({})", field.must_be_whole ? "floor" : "", formula);
  }
  return !replacements_.empty();
}

/// Null when the line would be far longer than a rule may be.
std::shared_ptr<const Rule> RuleModel::expand_pins() const {
  constexpr std::size_t kLongestLine = 100'000;
  std::string line;
  std::size_t copied = 0;
  for (const RuleMention& mention : written_->mentions) {
    line.append(Span(copied, mention.span.begin).in(written_->line)).append(replacements_[mention.name]);
    copied = mention.span.end;
    if (line.size() > kLongestLine) return nullptr;
  }
  return std::make_shared<Rule>(parse_rule(line.append(written_->line, copied)));
}

std::optional<std::size_t> RuleModel::index_of(std::string_view name) const {
  const auto found = std::ranges::find(quantities, name, &Quantity::name);
  if (found == quantities.end()) return std::nullopt;
  return static_cast<std::size_t>(found - quantities.begin());
}

std::optional<std::vector<double>> RuleModel::numbers_in(Environment environment) const {
  std::vector<double> numbers;
  numbers.reserve(quantities.size());
  for (const Quantity& quantity : quantities) {
    const auto number = quantity.number_in(environment);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Environment> RuleModel::failing_environment() const {
  for (const Environment environment : kEnvironments) {
    const auto numbers = numbers_in(environment);
    if (numbers && !evaluate(rule(), *numbers).holds) return environment;
  }
  return std::nullopt;
}

std::vector<double> RuleModel::written_numbers(std::span<const double> numbers) const {
  if (!expanded_) return {numbers.begin(), numbers.end()};
  std::vector<double> written;
  for (const std::string& replacement : replacements_) {
    const Rule formula = parse_rule(replacement + " == 0");
    std::vector<double> inputs;
    for (const std::string& name : formula.names) inputs.push_back(numbers[index_of(name).value_or(0)]);
    written.push_back(evaluate(formula.left, inputs).number);
  }
  return written;
}

NumbersByName RuleModel::numbers_by_name(std::span<const double> numbers) const {
  NumbersByName named;
  for (std::size_t i = 0; i < numbers.size(); ++i) named.emplace(quantities[i].name, numbers[i]);
  const std::vector<double> written = written_numbers(numbers);
  for (std::size_t i = 0; i < written.size(); ++i) named.emplace(written_->names[i], written[i]);
  return named;
}

}  // namespace opengdd
