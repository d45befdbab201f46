#include "core/ide/brief_values.hpp"

#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/operands.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string brief_number(std::optional<double> number, bool is_open) {
  if (!number) return is_open ? "open" : "";
  return (is_open ? "≈" : "") + format_number(*number);
}

std::string brief_field_value(const View& view, std::string_view field) {
  const Operand operand = operand_of(view, address_of(kFieldValue, field));
  const auto decided = operand.decided[Environment::Authored];
  if (decided || operand.is_open) return brief_number(decided ? decided : operand.guess, !decided);
  constexpr std::size_t kLongestText = 24;
  const JsonValue& value = view.contents(record_path(before_last(field, '.')))->json().root[after_last(field, '.')];
  return value.is_string() ? quote_json(shortened(value.string, kLongestText)) : "";
}

}  // namespace

std::string brief_value(const View& view, const AnyKind& kind, std::string_view name) {
  if (&kind == &kKey) {
    const TuningNumber& number = *find_key(view, name);
    return brief_number(number.number, number.is_open);
  }
  if (&kind == &kFieldValue) return brief_field_value(view, name);
  if (&kind == &kContractValue) return brief_number(*view.find(kContractValue, name), false);
  return &kind == &kColor ? *view.find(kColor, name) : "";
}

}  // namespace opengdd
