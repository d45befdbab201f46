#include "core/compute/build.hpp"

#include "core/compute/evaluator/machine.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

using evaluator::Machine, evaluator::Operand, evaluator::World;

Judgement judgement_of(std::string_view title, const Rule& rule, evaluator::RuleOperands operands) {
  const RuleResult result = operands.lack ? RuleResult() : evaluate(rule, operands.numbers);
  if (result.fault) operands.lack = Lack::of(Lack::Kind::Fault, "", explain_fault(rule, *result.fault));
  Judgement judgement{Judgement::State::Holds};
  if (operands.lack) {
    judgement = Judgement::without_numbers(title, operands.lack);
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
    if (!reading.is_computed() || reading.line != nullptr || reading.source != name) continue;
    const auto quantity = quantity_of(build.view(), rule.names[*target]);
    Judgement judgement{Judgement::State::Fails};
    if (reading.lack && reading.lack->name == rule.names[*target]) {
      judgement = Judgement::without_numbers(title, Lack::of(reading.lack->kind, "", reading.lack->reason));
    } else if (const auto why = reading.number && quantity ? objection_to(*quantity, *reading.number) : std::nullopt) {
      judgement.lack = Lack::of(Lack::Kind::Fault, "", *why);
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

Judgement Judgement::without_numbers(std::string_view title, std::shared_ptr<const Lack> lack) {
  using enum Judgement::State;
  Judgement judgement{.lack = std::move(lack)};
  const auto& [kind, name, reason, line, span] = *judgement.lack;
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

Build::Build(const View& view, Scenario scenario)
    : machine_(std::make_shared<Machine>(view)),
      world_(std::make_shared<World>(machine_->program(), std::move(scenario))) {}

Build Build::with(Scenario scenario) const {
  Build other = *this;
  other.world_ = std::make_shared<World>(program(), std::move(scenario));
  return other;
}

Build Build::supposing(const NumbersByName& numbers) const {
  std::vector<evaluator::Override> overrides;
  for (const auto& [address, number] : numbers) {
    const auto [field, row] = program().field_at(address);
    overrides.push_back(
        {field != nullptr ? field : &program().global(address), field != nullptr ? row : 0, Operand::of(number)});
  }
  Build other = *this;
  other.world_ = std::make_shared<World>(*world_, std::move(overrides));
  return other;
}

Build Build::polling(Cancellation cancellation) const {
  Build other = *this;
  other.cancellation_ = std::move(cancellation);
  return other;
}

void Build::choose(std::string_view address, double number) {
  world_->root.choose(address, number);
  machine_->drop_worlds();
}

const View& Build::view() const { return program().view(); }

const Scenario& Build::scenario() const { return world_->root.scenario; }

Formulas& Build::formulas() const { return program().formulas(); }

evaluator::Program& Build::program() const { return machine_->program(); }

const std::set<std::string_view>& Build::questions_read() const { return world_->root.questions_read; }

std::size_t Build::steps() const { return static_cast<std::size_t>(machine_->steps()); }

Operand Build::request(const FormulaLine* line, const std::function<Operand()>& attempt) const {
  return machine_->request(*world_, line == nullptr ? nullptr : &program().of_line(*line), cancellation_, attempt);
}

bool Build::within(std::size_t steps, const std::function<void()>& work) const {
  const std::uint64_t now = machine_->steps();
  const std::uint64_t former = machine_->pause_after(now + std::min<std::uint64_t>(steps, UINT64_MAX - now));
  const auto restore = [this](const std::uint64_t* setting) { machine_->pause_after(*setting); };
  const std::unique_ptr<const std::uint64_t, decltype(restore)> guard(&former, restore);
  try {
    work();
    return true;
  } catch (const evaluator::Paused&) {
    return false;
  }
}

Reading Build::read(std::string_view address) const {
  Reading reading;
  const FormulaLine* line = formula_for(view(), address);
  const Operand ended = request(line != nullptr && keeping_of(view(), *line) != Keeping::Stored ? line : nullptr, [&] {
    reading = machine_->quantity(address);
    return Operand();
  });
  if (ended.is_lack()) return {.lack = ended.shared_lack(), .origin = Reading::Origin::Formula, .line = line};
  const auto quantity = reading.number && reading.line != nullptr ? quantity_of(view(), address) : std::nullopt;
  if (const auto why = quantity ? objection_to(*quantity, *reading.number) : std::nullopt) {
    reading.number.reset();
    reading.lack = std::make_shared<const Lack>(Lack{Lack::Kind::Fault, std::string(address), *why, line});
  }
  return reading;
}

Reading Build::compute(const Formula& formula) const {
  const Operand result = request(nullptr, [&] { return machine_->result_of(formula); });
  if (result.is_lack()) return {.lack = result.shared_lack()};
  return {.number = result.number, .rests_on_guess = result.rests_on_guess};
}

Judgement Build::judge(std::string_view rule_name) const {
  const Rule& rule = *find_rule(view(), rule_name);
  const std::string title = fmt::format("rule \"{}\"", rule_name);
  if (rule.error) {
    return {.lack = Lack::of(Lack::Kind::Unreadable, "", "it cannot be read: " + rule.error->message),
            .complaint = {fmt::format("{} cannot be read: {}.", title, rule.error->message)}};
  }
  if (auto judgement = judge_as_formula(*this, rule_name, rule)) return std::move(*judgement);
  evaluator::RuleOperands operands;
  const Operand ended = request(nullptr, [&] {
    operands = machine_->operands_of(rule, {&rule.left, &rule.right});
    return Operand();
  });
  if (ended.is_lack()) operands.lack = ended.shared_lack();
  return judgement_of(title, rule, std::move(operands));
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
