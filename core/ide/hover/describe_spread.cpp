#include "core/ide/hover/describe.hpp"

#include <algorithm>
#include <numeric>

#include "core/compute/build.hpp"
#include "core/model/collections.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct HeldNumber {
  double number = 0;
  std::string_view record;
};

/// `path` has a part for each list that the field lies in.
void add_held_numbers(const Value& group, std::string_view path, std::string_view record,
                      std::vector<HeldNumber>& held) {
  const Value value = group[before(path, '.')];
  if (contains(path, ".")) {
    for (const Value& item : value.items()) add_held_numbers(item, after(path, '.'), record, held);
  } else if (value.is_number()) {
    held.push_back({value.number(), record});
  }
}

std::optional<double> number_in_force(const Design& design, const names::FieldValue& field) {
  return default_build(design).read(address_of(field)).number;
}

/// From the least to the greatest.
std::vector<HeldNumber> numbers_held_in(const Design& design, const names::Field& field) {
  std::vector<HeldNumber> held;
  const FieldSpec* spec = spec_of(design, field);
  for (const Record& record : records_of(design, {field.owner})) {
    if (spec == nullptr || !spec->is_open) {
      add_held_numbers(record.fields, field.id, record.id, held);
    } else if (const auto number = number_in_force(design, {field.owner, std::string(record.id), field.id})) {
      held.push_back({*number, record.id});
    }
  }
  std::ranges::stable_sort(held, {}, &HeldNumber::number);
  return held;
}

std::size_t count_holders(const std::vector<HeldNumber>& held, double number) {
  return static_cast<std::size_t>(std::ranges::count(held, number, &HeldNumber::number));
}

void describe_extreme(const std::vector<HeldNumber>& held, const HeldNumber& extreme, RichText& text) {
  text.strong(format_readable(extreme.number, Digits::Full)).text(" (");
  if (const std::size_t holders = count_holders(held, extreme.number); holders > 1) {
    text.text(fmt::format("{} times", holders));
  } else {
    text.code(extreme.record);
  }
  text.text(")");
}

/// False when there is no spread to stand in.
bool describe_numbers_held(const std::vector<HeldNumber>& held, const names::Field& field, RichText& text) {
  if (held.size() < 2) return false;
  text.paragraph().text("Across " + count_of(held.size(), contains(field.id, ".") ? "item" : "record") + ": ");
  if (held.front().number == held.back().number) {
    text.text("always ").strong(format_readable(held.front().number, Digits::Full)).text(".");
    return false;
  }
  const double median = std::midpoint(held[(held.size() - 1) / 2].number, held[held.size() / 2].number);
  describe_extreme(held, held.front(), text.text("least "));
  text.text(", median ").strong(format_result(median));
  describe_extreme(held, held.back(), text.text(", greatest "));
  text.text(".");
  return true;
}

std::string standing_of(const std::vector<HeldNumber>& held, double number) {
  const auto below =
      static_cast<std::size_t>(std::ranges::lower_bound(held, number, {}, &HeldNumber::number) - held.begin());
  const std::size_t level = count_holders(held, number) - 1;
  const std::size_t above = held.size() - 1 - below - level;
  const std::string ties = level == 0 ? "" : ", level with " + count_of(level, "other");
  if (above == 0 || below == 0) return fmt::format("This one is the {}{}.", above == 0 ? "greatest" : "least", ties);
  return fmt::format("This one is above {} and below {}{}.", below, above, ties);
}

}  // namespace

void describe_spread(const Design& design, const names::Field& field, RichText& text) {
  describe_numbers_held(numbers_held_in(design, field), field, text);
}

void describe_standing(const Design& design, const names::FieldValue& field, RichText& text) {
  const auto own = number_in_force(design, field);
  if (!own) return;
  const names::Field column{field.collection, field.field};
  const std::vector<HeldNumber> held = numbers_held_in(design, column);
  if (describe_numbers_held(held, column, text)) text.text(' ' + standing_of(held, *own));
}

}  // namespace opengdd
