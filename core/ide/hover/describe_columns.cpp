#include "core/ide/hover/describe_columns.hpp"

#include "core/model/collections.hpp"

namespace opengdd {

void describe_column(const View& view, const names::Column& name, RichText& text) {
  const auto columns = columns_of(view, name.owner);
  const auto column = std::ranges::find(columns, name.id, &RecordLine::name);
  if (column == columns.end()) return;
  std::vector<double> numbers;
  for (const Record& record : records_of(view, {name.owner})) {
    if (const auto number = column_numbers_of(view, record)[static_cast<std::size_t>(column - columns.begin())])
      numbers.push_back(*number);
  }
  text.block(column->rule.line).paragraph();
  if (numbers.empty()) {
    text.text("No record has a number for it.");
  } else {
    text.text(fmt::format("From {} to {}, over {}.", format_number(std::ranges::min(numbers)),
                          format_number(std::ranges::max(numbers)), count_of(numbers.size(), "record")));
  }
}

void describe_check(const View& view, const CheckAt& check, RichText& text) {
  std::map<CheckResult::State, std::vector<std::string_view>> ids;
  for (const Record& record : records_of(view, {check.collection}))
    ids[check_results_of(view, record)[check.index].state].push_back(record.id);
  text.text("Check ").code(checks_of(view, check.collection)[check.index].name);
  text.text(fmt::format(" holds for {}.", count_of(ids[CheckResult::State::Holds].size(), "record")));
  if (const auto& failing = ids[CheckResult::State::Fails]; !failing.empty())
    text.paragraph().sentence(fmt::format("It is false for {}.", list_of(failing, "and")));
  if (const auto& skipped = ids[CheckResult::State::Skipped]; !skipped.empty()) {
    text.paragraph().sentence(
        fmt::format("It skips {}, where something that it names has no number.", list_of(skipped, "and")));
  }
}

}  // namespace opengdd
