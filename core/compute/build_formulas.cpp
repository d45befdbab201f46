// The part of Build that computes the formula language.

#include "core/compute/build.hpp"
#include "core/compute/evaluator/operations.hpp"

namespace opengdd {
namespace {

using evaluator::Definition, evaluator::Machine, evaluator::Operand, evaluator::Type;

/// Runs `work` on the code of a sound line, in a frame that has the record.
Operand with_code_of(Machine& machine, const FormulaLine& line, const Record* record,
                     const std::function<Operand(const std::vector<evaluator::Code>&)>& work) {
  evaluator::Program& program = machine.program();
  const std::vector<evaluator::Code>& code = program.code_of(program.of_line(line));
  const Operand self = line.collection.empty() ? Operand() : program.record(line.collection, record->id);
  machine.spend(code.back().cost);
  return machine.in_frame(line, std::span(&self, line.collection.empty() ? 0 : 1), [&] { return work(code); });
}

Operand result_of_line(Machine& machine, const FormulaLine& line, const Record* record, std::optional<Chart>& chart) {
  if (!line.is_sound())
    return Operand::lacking({Lack::Kind::Unreadable, line.name, line.fault, &line,
                             line.faults.empty() ? Span() : line.faults.front().span});
  Definition& definition = machine.program().of_line(line);
  if (definition.kind == Definition::Kind::Global) return machine.cell(definition, 0);
  if (definition.kind == Definition::Kind::Member) return machine.cell(definition, definition.rows->row_of(record->id));
  return with_code_of(machine, line, record, [&](const std::vector<evaluator::Code>& code) {
    chart.reset();
    if (line.is_view()) return draw_view(machine, line, code, chart);
    const Operand result = machine.run(code.front());
    return line.role == FormulaRole::Check && !result.is(Type::Truth)
               ? machine.refuse(code.front(), result, Type::Truth)
               : result;
  });
}

Reading reading_of(const Evaluation& result, const FormulaLine& line) {
  Reading reading{result.number(), result.lack, line.name, Reading::Origin::Formula, result.rests_on_guess, &line};
  if (!reading.number && !reading.lack) reading.lack = Lack::of(Lack::Kind::Fault, line.name, "it gives no number");
  return reading;
}

}  // namespace

const FormulaLine& Build::ask(std::string_view text, std::string_view collection) const {
  return program().ask(text, collection);
}

Evaluation Build::evaluate(const FormulaLine& line, const Record* record) const {
  Machine& machine = *machine_;
  Evaluation evaluation;
  const Operand result = request(&line, [&] { return result_of_line(machine, line, record, evaluation.chart); });
  evaluation.rests_on_guess = result.rests_on_guess;
  if (result.is_lack()) {
    evaluation.lack = result.shared_lack();
    evaluation.place_of_lack = machine.place_of(result).value_or(Span());
  } else if (result.is(Type::Roll)) {
    auto& outcomes = evaluation.outcomes.emplace();
    for (const Outcome& outcome : result.roll().distribution.outcomes())
      outcomes.emplace_back(machine.plain(result.roll().like.with(outcome.value)), outcome.chance);
    // Texts and records are numbered as they are met.
    std::ranges::sort(outcomes);
  } else if (result.is(Type::List) && result.list().size > evaluator::kMostListItems) {
    evaluation.lack =
        Lack::of(Lack::Kind::Fault, "", fmt::format("it has more than {} items", evaluator::kMostListItems));
  } else if (result.is(Type::List)) {
    auto& items = evaluation.items.emplace();
    for (std::size_t index = 0; index < result.list().size; ++index)
      items.push_back(machine.plain(result.list()[index]));
  } else if (!evaluation.chart) {
    evaluation.value = machine.plain(result);
  }
  return evaluation;
}

std::string Build::arithmetic_of(const FormulaLine& line, const Record* record) const {
  if (line.is_view() || !evaluate(line, record).value) return {};
  std::string text;
  request(nullptr, [&] {
    return with_code_of(*machine_, line, record, [&](const std::vector<evaluator::Code>& code) {
      text = workings_of(*machine_, code.front());
      return Operand();
    });
  });
  return text;
}

Judgement Build::judge(const FormulaLine& check, const Record* record) const {
  Evaluation result = evaluate(check, record);
  Judgement judgement{result.truth() == true ? Judgement::State::Holds : Judgement::State::Fails};
  const auto title = [&] { return fmt::format("Check \"{}\"", shortened(check.name)); };
  if (result.lack) {
    const auto& [kind, name, reason, line, span] = *result.lack;
    if (kind == Lack::Kind::AbsentField && record != nullptr &&
        before_last(name, '.') == fmt::format("collections.{}.{}", record->collection, record->id))
      result.lack = Lack::of(kind, name, fmt::format("it lacks `{}`", after_last(name, '.')));
    judgement = Judgement::without_numbers(title(), result.lack);
  } else {
    if (judgement.fails()) judgement.complaint = {title() + " does not hold", {check.text(), "it is false"}};
    request(nullptr, [&] {
      return with_code_of(*machine_, check, record, [&](const std::vector<evaluator::Code>& code) {
        const evaluator::Code& test = code.front();
        if (test.run == evaluator::run_comparison)
          judgement.result = {machine_->run(test.children[0]).number, machine_->run(test.children[1]).number};
        if (!judgement.fails()) return Operand();
        std::vector<std::string> lines = why_false(*machine_, test);
        lines.insert(lines.begin(), check.syntax.words_of(test.syntax().span));
        judgement.complaint.lines = std::move(lines);
        return Operand();
      });
    });
  }
  judgement.result.holds = judgement.holds();
  judgement.rests_on_guess = result.rests_on_guess;
  return judgement;
}

FormulaInputs Build::inputs_of(const FormulaLine& line) const {
  FormulaInputs inputs;
  for (const Definition* input : program().all_inputs_of(program().of_line(line))) {
    if (input->kind == Definition::Kind::Member) inputs.fields.insert(owned_name(input->rows->owner, input->name));
    if (input->kind == Definition::Kind::Global && is_declared(view(), names::Key{input->name}))
      inputs.keys.insert(input->name);
  }
  return inputs;
}

StoredResult Build::stored_result(const FormulaLine& line, const Record& record) const {
  StoredResult result{address_of_result(line, record), &line, std::nullopt, reading_of(evaluate(line, &record), line)};
  const auto found = read_quantity(view(), result.address);
  if (const auto* quantity = std::get_if<Quantity>(&found)) result.written = quantity->written;
  if (result.fresh.number) result.fresh.number = as_stored(*result.fresh.number);
  return result;
}

std::vector<StoredResult> Build::stored_results() const {
  std::vector<StoredResult> results;
  for (const FormulaLine* line : figures_and_columns_of(view())) {
    if (keeping_of(view(), *line) != Keeping::Stored) continue;
    for (const Record& record : records_for(view(), *line)) results.push_back(stored_result(*line, record));
  }
  return results;
}

}  // namespace opengdd
