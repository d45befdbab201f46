#include "core/balance/wording.hpp"

#include "core/balance/number_line.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"
#include "core/text/range.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string in_full_digits(double number) { return format_readable(number, Digits::Full); }

std::string describe_stretch(const SafeStretch& stretch) {
  const Range range = stretch.shown;
  if (stretch.is_endless_below && stretch.is_endless_above) return "any number";
  if (stretch.is_endless_below) return in_full_digits(range.high) + " or less";
  if (stretch.is_endless_above) return in_full_digits(range.low) + " or more";
  return range.low == range.high ? "only " + in_full_digits(range.low) : describe_range(range);
}

std::string describe_bounds(const SafeValues& safe) {
  std::vector<std::string> causes;
  bool is_set_by_a_rule = false;
  const auto add = [&](double bound, std::string_view rule) {
    is_set_by_a_rule = is_set_by_a_rule || !rule.empty();
    const std::string source = rule.empty() ? "its range" : fmt::format("`{}`", shortened(rule));
    std::string cause = fmt::format("{} from {}", in_full_digits(bound), source);
    if (causes.empty() || causes.back() != cause) causes.push_back(std::move(cause));
  };
  for (const SafeStretch& stretch : safe.stretches) {
    if (!stretch.is_endless_below) add(stretch.shown.low, stretch.low_rule);
    if (!stretch.is_endless_above) add(stretch.shown.high, stretch.high_rule);
  }
  if (causes.empty()) return "";
  return is_set_by_a_rule ? fmt::format(" ({})", in_a_sentence(std::move(causes), "and")) : ", its whole range";
}

/// "8 * 0.1 = 0.8", or just "4" when there is nothing to work out.
std::string worked_side(const Rule& rule, const Expr& side, std::span<const double> numbers,
                        const std::string& result) {
  const std::string sum = shortened(filled_in(rule, side.span, numbers));
  return is_number(sum) ? result : fmt::format("{} = {}", sum, result);
}

}  // namespace

std::string in_a_sentence(std::vector<std::string> items, std::string_view conjunction) {
  constexpr std::size_t kMostListed = 6;
  if (const std::size_t count = items.size(); count > kMostListed) {
    items.resize(kMostListed - 1);
    items.push_back(fmt::format("{} more", count - items.size()));
  }
  if (items.size() < 2) return join(items, "");
  return fmt::format("{} {} {}", join(std::span(items).first(items.size() - 1), ", "), conjunction, items.back());
}

std::string describe_failure(const RuleModel& model, std::span<const double> numbers) {
  const Rule& rule = model.written_rule();
  if (const auto name = model.uncomputable_name(numbers))
    return fmt::format("the formula of `{}` cannot be computed", shortened(*name));
  const std::vector<double> written = model.written_numbers(numbers);
  const RuleResult result = evaluate(rule, written);
  if (result.fault) return explain_fault(rule, *result.fault);
  const auto [left, right] = format_apart(result.left, result.right, Digits::Full);
  const std::string subject = worked_side(rule, rule.left, written, left);
  return fmt::format("{}{} is not {} {}", subject, is_number(subject) ? "" : ", which", symbol_of(rule.comparison),
                     worked_side(rule, rule.right, written, right));
}

std::string describe_choice(const RuleModel& model, std::span<const double> numbers) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Quantity& quantity = model.quantities[i];
    if (quantity.can_move())
      items.push_back(fmt::format("`{}` = {}", shortened(quantity.name), in_full_digits(numbers[i])));
  }
  return in_a_sentence(std::move(items), "and");
}

std::string describe_always_holding(bool can_move) {
  return can_move ? "Always holds: proved for every number that a build may choose."
                  : "Always holds: a build cannot change any of its numbers.";
}

std::string describe_proof(const RuleModel& model, const Proof& proof) {
  const bool can_move = std::ranges::any_of(model.quantities, &Quantity::can_move);
  switch (proof.outlook) {
    case Outlook::AlwaysHolds: return describe_always_holding(can_move);
    case Outlook::Breakable:
      return fmt::format("Can be broken {}: {}.",
                         can_move ? "with " + describe_choice(model, proof.witness) : "as it stands",
                         describe_failure(model, proof.witness));
    case Outlook::Undecided: break;
  }
  return "Undecided: the search ended with no proof that it always holds, and no numbers that break it.";
}

std::optional<std::string> describe_false_under(const std::vector<std::string>& presets, std::string_view summary) {
  if (presets.empty() || (presets.size() == 1 && contains(summary, presets.front()))) return std::nullopt;
  return fmt::format("It is false with {}.", list_of(presets, "or"));
}

std::string describe_safe_values(const SafeValues& safe) {
  std::vector<std::string> stretches(safe.stretches.size());
  std::ranges::transform(safe.stretches, stretches.begin(), describe_stretch);
  std::string text = "Safe: ";
  if (!stretches.empty()) {
    text += in_a_sentence(std::move(stretches), "or") + describe_bounds(safe) + ".";
    if (!safe.is_complete) text += " Other values may be safe too.";
  } else if (safe.is_complete) {
    text += fmt::format("no value, until another number changes (see {}).", list_of(safe.limiting_rules, "and"));
  } else {
    text += "no value was found, though there may be one.";
  }
  if (safe.is_sampled) text += " Formulas were tried at sample values.";
  if (!safe.untried.empty())
    text += fmt::format(" This leaves out {}, which would take too long.", list_of(safe.untried, "and"));
  if (safe.skipped_rules.empty()) return text;
  return text + fmt::format(" This leaves out {}, which cannot be computed yet.", list_of(safe.skipped_rules, "and"));
}

Range scale_of(const Quantity& quantity, const SafeValues& safe) {
  if (quantity.range) return *quantity.range;
  Range scale;
  const auto include = [&](double number) {
    const double doubled = 2 * std::clamp(number, -kVast, kVast);
    scale = {std::min(scale.low, doubled), std::max(scale.high, doubled)};
  };
  include(quantity.written.value_or(0));
  for (const SafeStretch& stretch : safe.stretches) {
    if (!stretch.is_endless_below) include(stretch.shown.low);
    if (!stretch.is_endless_above) include(stretch.shown.high);
  }
  return scale.low < scale.high ? scale : Range{0, 10};
}

std::string draw_gauge(const Quantity& quantity, const SafeValues& safe) {
  constexpr std::size_t kLastCell = 23;
  const Range scale = scale_of(quantity, safe);
  const auto cell_of = [&](double number) {
    // Halves, because the width of a range can overflow.
    const double width = scale.high / 2 - scale.low / 2;
    const double share = width > 0 ? (number / 2 - scale.low / 2) / width : 0;
    return static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * kLastCell));
  };
  std::vector<std::string_view> cells(kLastCell + 1, "·");
  for (const SafeStretch& stretch : safe.stretches) {
    if (stretch.shown.high < scale.low || stretch.shown.low > scale.high) continue;
    for (std::size_t cell = cell_of(stretch.shown.low); cell <= cell_of(stretch.shown.high); ++cell) cells[cell] = "━";
  }
  if (quantity.written) cells[cell_of(*quantity.written)] = safe.contains(*quantity.written) ? "●" : "×";
  return fmt::format("{} {} {}", in_full_digits(scale.low), join(cells, ""), in_full_digits(scale.high));
}

}  // namespace opengdd
