#include "core/ide/hover/describe.hpp"

#include "core/compute/judgements.hpp"
#include "core/model/collections.hpp"

namespace opengdd {

void describe_column(const Design& design, const names::Column& name, RichText& text) {
  const auto columns = columns_of(design, name.owner);
  const auto column = std::ranges::find(columns, name.id, &FormulaLine::name);
  if (column == columns.end()) return;
  std::vector<double> numbers;
  for (const Record& record : records_of(design, {name.owner})) {
    if (const auto number =
            default_build(design).read(record, static_cast<std::size_t>(column - columns.begin())).number)
      numbers.push_back(*number);
  }
  text.block(column->text()).paragraph();
  if (numbers.empty()) {
    text.text("No record has a number for it.");
  } else {
    text.text(fmt::format("From {} to {}, over {}.", format_readable(std::ranges::min(numbers)),
                          format_readable(std::ranges::max(numbers)), count_of(numbers.size(), "record")));
  }
}

void describe_check(const Design& design, const CheckAt& check, RichText& text) {
  const FormulaLine& line = checks_of(design, check.collection)[check.index];
  const CheckTally tally = tally_of(default_build(design), check.collection, line);
  text.text("Check ").code(line.name).text(fmt::format(" holds for {}.", count_of(tally.held, "record")));
  std::vector<std::string_view> failing(tally.failures.size());
  std::ranges::transform(tally.failures, failing.begin(), &CheckFailure::record);
  if (!failing.empty()) text.paragraph().sentence(fmt::format("It is false for {}.", list_of(failing, "and")));
  if (!tally.skipped.empty()) text.paragraph().sentence(tally.skipping_words());
  if (tally.fault) text.paragraph().sentence(tally.fault_words());
}

}  // namespace opengdd
