#include "core/compute/build.hpp"

#include "core/compute/cells.hpp"
#include "core/compute/record_lines.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// `title` starts the complaint, as in `rule "fair"`.
Judgement judgement_without_numbers(std::string_view title, std::shared_ptr<const Lack> lack) {
  using enum Judgement::State;
  Judgement judgement{.lack = std::move(lack)};
  const auto& [kind, name, reason] = *judgement.lack;
  if (kind == Lack::Kind::Fault) {
    judgement.state = Fails;
    judgement.complaint = {name.empty()
                               ? fmt::format("{} cannot be computed: {}.", title, reason)
                               : fmt::format("{} cannot be computed, since `{}` cannot: {}.", title, name, reason)};
    return judgement;
  }
  if (kind != Lack::Kind::Unreadable) judgement.state = kind == Lack::Kind::NoGuess ? Waits : Skipped;
  judgement.complaint = {fmt::format("{} cannot be judged: {}.", title, reason)};
  return judgement;
}

Judgement judgement_of(std::string_view title, const Rule& rule, Operands operands) {
  const RuleResult result = operands.is_complete ? evaluate(rule, operands.numbers) : RuleResult();
  if (result.fault) operands.take(Reading::lacking(Lack::Kind::Fault, "", explain_fault(rule, *result.fault)));
  Judgement judgement{Judgement::State::Holds};
  if (operands.lack) {
    judgement = judgement_without_numbers(title, operands.lack);
  } else {
    if (!result.holds) {
      judgement.state = Judgement::State::Fails;
      judgement.complaint = {fmt::format("{} does not hold", title), explain_failure(rule, operands.numbers)};
    }
    judgement.numbers = std::move(operands.numbers);
  }
  judgement.result = result;
  judgement.rests_on_guess = operands.rests_on_guess;
  return judgement;
}

/// Why no build may give the quantity this number, if none may.
std::optional<std::string> objection_to(const Quantity& quantity, double number) {
  if (quantity.must_be_whole && !is_whole(number))
    return fmt::format("`{}` holds whole numbers, but would be {}", quantity.name,
                       format_apart(number, std::round(number), Digits::Full).first);
  if (!quantity.range || quantity.range->contains(number)) return std::nullopt;
  const double nearest = std::clamp(number, quantity.range->low, quantity.range->high);
  return fmt::format("{} is outside the range of `{}`, {} to {}", format_apart(number, nearest, Digits::Full).first,
                     quantity.name, format_readable(quantity.range->low, Digits::Full),
                     format_readable(quantity.range->high, Digits::Full));
}

/// What the rule says as the formula of a number that this build computes, if that is not just "it holds".
std::optional<Judgement> judge_as_formula(const Build& build, std::string_view name, const Rule& rule) {
  if (rule.comparison != Comparison::Equal) return std::nullopt;
  const std::string title = fmt::format("rule \"{}\"", name);
  for (const Expr* side : {&rule.left, &rule.right}) {
    const auto target = side->lone_variable();
    const Reading reading = target ? build.read(rule.names[*target]) : Reading();
    if (!reading.is_computed() || reading.source != name) continue;
    const auto quantity = quantity_of(build.view(), rule.names[*target]);
    Judgement judgement{Judgement::State::Fails};
    if (reading.lack && reading.lack->name == rule.names[*target]) {
      judgement = judgement_without_numbers(title, Reading::lacking(reading.lack->kind, "", reading.lack->reason).lack);
    } else if (const auto why = reading.number && quantity ? objection_to(*quantity, *reading.number) : std::nullopt) {
      judgement.lack = Reading::lacking(Lack::Kind::Fault, "", *why).lack;
      judgement.complaint = {fmt::format("{} cannot hold: {}.", title, *why)};
    } else {
      continue;
    }
    judgement.rests_on_guess = reading.rests_on_guess;
    return judgement;
  }
  return std::nullopt;
}

}  // namespace

Build::Build(const View& view, Scenario scenario)
    : cells_(std::make_shared<Cells>(std::make_shared<Formulas>(view), std::move(scenario))) {}

Build Build::with(Scenario scenario) const {
  return Build(std::make_shared<Cells>(cells_->formulas(), std::move(scenario)));
}

void Build::choose(std::string_view address, double number) { cells_->choose(address, number); }

const View& Build::view() const { return cells_->view(); }

const Scenario& Build::scenario() const { return cells_->scenario(); }

Formulas& Build::formulas() const { return *cells_->formulas(); }

std::size_t Build::steps() const { return cells_->steps(); }

const std::set<std::string_view>& Build::questions_read() const { return cells_->questions_read(); }

Reading Build::read(std::string_view address) const {
  return cells_->settled([&] { return cells_->number(address); });
}

Reading Build::read(const Record& record, std::size_t column) const {
  return cells_->settled([&] { return cells_->column(record, column); });
}

Reading Build::compute(const Formula& formula) const {
  return cells_->settled([&] { return cells_->operands(*formula.rule, {formula.expr}); })
      .result_of(*formula.rule, *formula.expr);
}

Judgement Build::judge(std::string_view rule_name) const {
  const Rule& rule = *find_rule(view(), rule_name);
  const std::string title = fmt::format("rule \"{}\"", rule_name);
  if (rule.error) {
    return {.lack = Reading::lacking(Lack::Kind::Unreadable, "", "it cannot be read: " + rule.error->message).lack,
            .complaint = {fmt::format("{} cannot be read: {}.", title, rule.error->message)}};
  }
  if (auto judgement = judge_as_formula(*this, rule_name, rule)) return std::move(*judgement);
  return judgement_of(title, rule, cells_->settled([&] { return cells_->operands(rule, {&rule.left, &rule.right}); }));
}

Judgement Build::judge(const Record& record, const RecordLine& check) const {
  Judgement judgement =
      judgement_of(fmt::format("Check \"{}\"", shortened(check.name)), check.rule,
                   cells_->settled([&] { return LineEvaluator(*cells_, record).operands_of(check); }));
  if (judgement.fails() && !judgement.lack) {
    for (std::string& line : cells_->settled([&] { return LineEvaluator(*cells_, record).workings_of(check); }))
      judgement.complaint.lines.push_back(std::move(line));
  }
  return judgement;
}

const Build& default_build(const Design& design) {
  const Build& usual = design.package().derived<Build>(design);
  if (design.chosen_answers().empty()) return usual;
  auto& builds = design.package().derived<std::map<TypedPairs, Build>>();
  const auto kept = builds.find(design.chosen_answers());
  if (kept != builds.end()) return kept->second;
  return builds.emplace(design.chosen_answers(), usual.with({answers_in_force(design)})).first->second;
}

}  // namespace opengdd
