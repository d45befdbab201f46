#include "core/compute/cells.hpp"

#include "core/compute/record_lines.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// What looking a name up costs, beside a step of arithmetic.
constexpr std::size_t kStepsOfALookup = 20;

std::optional<double> number_among(const NumbersByName& numbers, std::string_view name) {
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

/// A fault that others read must say whose it is.
Reading blamed_on(Reading reading, std::string_view name) {
  if (!reading.lack || !reading.lack->name.empty()) return reading;
  return Reading::lacking(reading.lack->kind, name, reading.lack->reason);
}

}  // namespace

double Operands::take(const Reading& reading) {
  if (reading.lack && (!lack || reading.lack->kind > lack->kind)) lack = reading.lack;
  is_complete = is_complete && reading.number.has_value();
  rests_on_guess = rests_on_guess || reading.rests_on_guess;
  return reading.number.value_or(0);
}

Reading Operands::result_of(const Rule& rule, const Expr& side) const {
  if (!is_complete) return {.lack = lack};
  const SideResult result = evaluate(side, numbers);
  Reading reading = result.fault ? Reading::lacking(Lack::Kind::Fault, "", explain_fault(rule, *result.fault))
                                 : Reading{result.number};
  reading.rests_on_guess = rests_on_guess;
  return reading;
}

Cells::Cells(std::shared_ptr<Formulas> formulas, Scenario scenario)
    : formulas_(std::move(formulas)), scenario_(std::move(scenario)) {
  for (const auto& [question, answer] : scenario_.answers) answers_[question] = answer;
}

void Cells::choose(std::string_view address, double number) {
  scenario_.chosen[std::string(address)] = number;
  numbers_.erase(std::string(address));
}

Reading Cells::number(std::string_view address) {
  if (const auto known = numbers_.find(address); known != numbers_.end()) return look_at(known->second, address);
  Cell cell = cell_for(address);
  // What is just written is as quickly found again, and there may be many thousands.
  if (cell.state == Cell::State::Ready && cell.reading.origin != Reading::Origin::Answer) return look_at(cell, address);
  auto& [name, kept] = *numbers_.emplace(address, std::move(cell)).first;
  std::get<NumberFormula>(kept.formula).address = name;
  return look_at(kept, address);
}

Reading Cells::column(const Record& record, std::size_t index) {
  const auto [found, is_new] = rows_.try_emplace(owned_name(record.collection, record.id));
  Row& row = found->second;
  if (is_new) {
    row.record = {before(found->first, '.'), after(found->first, '.'), record.fields};
    const auto columns = columns_of(view(), record.collection);
    row.cells.reserve(columns.size());
    for (const RecordLine& line : columns) row.cells.push_back({.formula = ColumnFormula{&row.record, &line}});
  }
  Cell& cell = row.cells[index];
  return look_at(cell, std::get<ColumnFormula>(cell.formula).line->name);
}

Operands Cells::operands(const Rule& rule, std::initializer_list<const Expr*> sides) {
  Operands operands{std::vector<double>(rule.names.size())};
  for (const Expr* side : sides) {
    spend(side->steps.size());
    for (const ExprStep& step : side->steps) {
      if (step.kind == ExprStep::Kind::Variable)
        operands.numbers[step.variable] = operands.take(number(rule.names[step.variable]));
    }
  }
  return operands;
}

Cells::Cell Cells::cell_for(std::string_view address) {
  using enum Reading::Origin;
  const auto ready = [](Reading reading) { return Cell{.reading = std::move(reading), .state = Cell::State::Ready}; };
  const auto found = read_quantity(view(), address);
  if (const auto* lack = std::get_if<NoQuantity>(&found)) {
    return ready(Reading::lacking(
        Lack::Kind::Unreadable, address,
        fmt::format("it reads `{}`, {}", shortened(address), lack->reason.value_or("whose file cannot be read"))));
  }
  const auto& quantity = std::get<Quantity>(found);
  if (const auto number = number_among(scenario_.supposed, address))
    return ready({.number = number, .origin = Supposed});
  if (auto answered = answer_for(quantity)) return ready(std::move(*answered));
  if (const auto number = number_among(scenario_.chosen, address)) return ready({.number = number, .origin = Chosen});
  if (const auto formula = quantity.is_open ? formulas_->of(quantity) : std::nullopt)
    return {.formula = NumberFormula{{}, *formula, pin_of(view(), quantity).has_value()}};

  const auto rewritten = number_among(scenario_.rewritten, address);
  Reading reading{.number = rewritten ? rewritten : quantity.written};
  if (!reading.number)
    reading = Reading::lacking(Lack::Kind::NoGuess, address, fmt::format("`{}` is open and has no guess", address));
  reading.origin = quantity.is_open ? Guess : Written;
  reading.rests_on_guess = quantity.is_open;
  return ready(std::move(reading));
}

/// §5 Procedure, step 2: a later answer replaces an earlier one.
std::optional<Reading> Cells::answer_for(const Quantity& quantity) {
  if (scenario_.is_unanswered || quantity.is_record_field) return std::nullopt;
  std::optional<Reading> last;
  for (const auto& set : assignments_of(view(), quantity.name)) {
    questions_read_.insert(set->question);
    const auto given = answers_.find(set->question);
    const bool is_given = given != answers_.end();
    const bool is_typed_number = is_given && set->option.empty() && is_number(given->second);
    if (!is_typed_number && !(is_given ? given->second == set->option : set->is_default)) continue;
    last = {.number = is_typed_number ? parse_number(given->second) : set->number,
            .source = set->question,
            .origin = Reading::Origin::Answer};
  }
  return last && can_be_answered(view(), quantity.name) ? last : std::nullopt;
}

Reading Cells::look_at(Cell& cell, std::string_view name) {
  spend(kStepsOfALookup);
  // The cells that have started are those that wait for the present one.
  if (cell.state == Cell::State::Started)
    return Reading::lacking(Lack::Kind::Fault, name, "it depends on its own result");
  if (cell.state == Cell::State::Waiting) wanted_.push_back(&cell);
  return cell.reading;
}

void Cells::compute_wanted() {
  while (!wanted_.empty()) {
    Cell& cell = *wanted_.back();
    if (cell.state != Cell::State::Ready) {
      cell.state = Cell::State::Started;
      const std::size_t count = wanted_.size();
      Reading reading = std::visit([this](const auto& formula) { return this->attempt(formula); }, cell.formula);
      if (wanted_.size() > count) continue;
      cell.reading = std::move(reading);
      cell.state = Cell::State::Ready;
    }
    wanted_.pop_back();
  }
}

Reading Cells::attempt(const NumberFormula& cell) {
  const Formula& formula = cell.formula;
  Reading reading =
      blamed_on(operands(*formula.rule, {formula.expr}).result_of(*formula.rule, *formula.expr), cell.address);
  reading.source = formula.rule_name;
  reading.origin = cell.is_pin ? Reading::Origin::Pin : Reading::Origin::Formula;
  return reading;
}

Reading Cells::attempt(const ColumnFormula& cell) {
  Reading reading = blamed_on(LineEvaluator(*this, *cell.record).result_of(*cell.line), cell.line->name);
  reading.source = cell.line->name;
  reading.origin = Reading::Origin::Formula;
  return reading;
}

}  // namespace opengdd
