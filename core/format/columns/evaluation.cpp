#include "core/format/columns/evaluation.hpp"

#include "core/format/collections/records.hpp"
#include "core/format/collections/schema.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {
namespace {

/// The record's own field that a line reads first, if it reads any.
std::string_view first_field_of(const RecordLines& lines, const RecordLine& line, std::size_t depth = 0) {
  for (const LineInput& input : line.inputs) {
    if (!input.path.empty()) return input.path.front().field;
  }
  const auto column = std::ranges::find(line.inputs, LineInput::Kind::Column, &LineInput::kind);
  return column == line.inputs.end() || depth == kMostColumns
             ? ""
             : first_field_of(lines, lines.columns[column->column], depth + 1);
}

}  // namespace

RecordCalculator::RecordCalculator(const View& view, const RecordLines& lines, std::string_view path,
                                   const JsonValue& record, const NumbersByName* answered)
    : view_(view),
      lines_(lines),
      answered_(answered),
      scopes_{{&record, record_name_of(path)}},
      columns_(lines.columns.size()) {}

LineResult RecordCalculator::column(std::size_t index) {
  if (!columns_[index]) {
    // A column is about the record, even when a sum reads it.
    std::vector<Holder> outer = std::exchange(scopes_, {scopes_.front()});
    columns_[index] = compute(lines_.columns[index]);
    scopes_ = std::move(outer);
  }
  return *columns_[index];
}

CheckResult RecordCalculator::check(const RecordLine& line) {
  const std::string title = fmt::format("Check \"{}\"", shortened(line.name));
  std::vector<double> numbers;
  LineResult failed;
  const bool is_complete = gather(line, numbers, failed);
  const RuleResult result = is_complete ? evaluate(line.rule, numbers) : RuleResult();
  if (result.holds) return {CheckResult::State::Holds, {}};
  if (result.fault) failed.fault = explain_fault(line.rule, *result.fault);
  if (failed.fault)
    return {CheckResult::State::Fails, {fmt::format("{} cannot be computed: {}.", title, *failed.fault)}};
  if (!is_complete) return {};
  Explanation complaint{title + " does not hold", explain_failure(line.rule, numbers)};
  add_workings(line, complaint.lines);
  return {CheckResult::State::Fails, std::move(complaint)};
}

bool RecordCalculator::gather(const RecordLine& line, std::vector<double>& numbers, LineResult& failed) {
  if (!line.is_sound()) return false;
  for (std::size_t i = 0; i < line.inputs.size(); ++i) {
    LineResult input = input_of(line, i);
    // A missing field outweighs a fault, since the line is then not about this record at all.
    if (!input.number && !input.fault) {
      failed = {};
      return false;
    }
    if (input.fault && !failed.fault) failed = input;
    numbers.push_back(input.number.value_or(0));
  }
  return !failed.fault;
}

LineResult RecordCalculator::compute(const RecordLine& line) {
  std::vector<double> numbers;
  LineResult failed;
  if (!gather(line, numbers, failed)) return failed;
  const SideResult result = evaluate(line.rule.left, numbers);
  return result.fault ? LineResult{{}, explain_fault(line.rule, *result.fault)} : LineResult{result.number, {}};
}

LineResult RecordCalculator::input_of(const RecordLine& line, std::size_t index) {
  const LineInput& input = line.inputs[index];
  if (input.kind == LineInput::Kind::Column) return column(input.column);
  if (input.kind == LineInput::Kind::Sum) return sum_of(input, nullptr);
  if (input.kind == LineInput::Kind::Quantity) return {quantity(line.rule.names[index]), {}};
  const Holder holder = holder_of_last_step(input);
  const std::string& field = input.path.back().field;
  const JsonValue& value = (*holder.object)[field];
  const FieldSpec* spec =
      holder.record.empty() ? nullptr : find_field(view_, owned_name(before(holder.record, '.'), field));
  // A pin may decide an open field.
  if (spec != nullptr && spec->is_open)
    return {quantity(address_of(kFieldValue, owned_name(holder.record, field))), {}};
  return value.is_number() ? LineResult{value.number, {}} : LineResult();
}

/// With `terms`, also writes out what each item adds.
LineResult RecordCalculator::sum_of(const LineInput& sum, std::vector<std::string>* terms) {
  const LineInput::Step& list = sum.path.back();
  const JsonValue& items = (*holder_of_last_step(sum).object)[list.field];
  if (!items.is_array() && (list.linked.empty() || !items.is_null())) return {};
  const RecordLine& body = sum.body.front();
  double total = 0;
  for (const JsonValue& item : items.elements()) {
    if (++items_summed_ > kMostItemsInSums)
      return {{}, fmt::format("its sums run over more than {} items", kMostItemsInSums)};
    scopes_.push_back(list.linked.empty() ? Holder{&item, ""} : linked_record(list.linked, item));
    LineResult term = compute(body);
    std::vector<double> numbers;
    if (terms != nullptr && gather(body, numbers, term))
      terms->push_back(filled_in(body.rule, body.rule.left.span, numbers));
    scopes_.pop_back();
    if (!term.number) return term;
    total += *term.number;
  }
  return std::isfinite(total) ? LineResult{total, {}} : LineResult{{}, "its sum is too large a number"};
}

RecordCalculator::Holder RecordCalculator::holder_of_last_step(const LineInput& input) const {
  Holder holder = scopes_[input.scope];
  for (const LineInput::Step& step : std::span(input.path).first(input.path.size() - 1)) {
    holder = linked_record(step.linked, (*holder.object)[step.field]);
  }
  return holder;
}

RecordCalculator::Holder RecordCalculator::linked_record(std::string_view collection, const JsonValue& link) const {
  const std::string record = owned_name(collection, link.string);
  const File* file = is_kebab_case(link.string) ? view_.contents(record_path(record)) : nullptr;
  return file == nullptr || file->json().error ? Holder{&missing_json(), ""} : Holder{&file->json().root, record};
}

std::optional<double> RecordCalculator::quantity(std::string_view address) const {
  auto reading = read_quantity(view_, address);
  auto* found = std::get_if<Quantity>(&reading);
  if (found == nullptr) return std::nullopt;
  if (answered_ != nullptr) {
    if (const auto answer = answered_->find(address); answer != answered_->end()) return answer->second;
    found->by_default.reset();
  }
  return found->best_known_in(Environment::Defaults);
}

/// A line for each column and each sum that `line` reads itself.
void RecordCalculator::add_workings(const RecordLine& line, std::vector<std::string>& lines) {
  constexpr std::size_t kLongestWorking = 240;
  for (std::size_t i = 0; i < line.inputs.size(); ++i) {
    const bool is_column = line.inputs[i].kind == LineInput::Kind::Column;
    const RecordLine& source = is_column ? lines_.columns[line.inputs[i].column] : line;
    const auto lone = is_column ? source.rule.left.lone_variable() : i;
    std::vector<std::string> terms;
    if (lone && source.inputs[*lone].kind == LineInput::Kind::Sum) {
      sum_of(source.inputs[*lone], &terms);
    } else if (is_column) {
      std::vector<double> numbers;
      LineResult failed;
      if (gather(source, numbers, failed)) terms.push_back(filled_in(source.rule, source.rule.left.span, numbers));
    }
    if (!terms.empty())
      lines.push_back(fmt::format("{} = {}", line.rule.names[i], shortened(join(terms, " + "), kLongestWorking)));
  }
}

void check_record_lines(Check& check) {
  const RecordLines* lines = check.find(kRecordLines, collection_of(check.path()));
  const JsonValue& record = check.json().root;
  if (lines == nullptr || check.json().error || !record.is_object()) return;
  RecordCalculator calculator(check, *lines, check.path(), record);
  for (const RecordLine& line : lines->checks) {
    CheckResult result = calculator.check(line);
    if (result.state != CheckResult::State::Fails) continue;
    const JsonValue& field = record[first_field_of(*lines, line)];
    check.report(Code::AdviceRecordCheck, field.exists() ? field.mark() : record.mark(), std::move(result.complaint))
        .data = fmt::format(R"({{"check":{}}})", quote_json(line.name));
  }
}

}  // namespace opengdd
