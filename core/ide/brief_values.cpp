#include "core/ide/brief_values.hpp"

#include "core/compute/build.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/model/collections.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/value.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string brief_number(const Design& design, std::string_view address) {
  const Build& build = default_build(design);
  Reading reading;
  if (!build.within(kStepsForLabel, [&] { reading = build.read(address); })) return "…";
  if (!reading.number) return reading.lack->kind == Lack::Kind::NoGuess ? "open" : "";
  return (reading.rests_on_guess ? "≈" : "") + format_readable(*reading.number);
}

std::string brief_field_value(const Design& design, const names::FieldValue& field) {
  constexpr std::size_t kLongestText = 24;
  const Value value = value_of(design, field);
  return value.is_text() ? quote_json(shortened(value.text(), kLongestText)) : brief_number(design, address_of(field));
}

}  // namespace

std::string brief_value(const Design& design, const Name& name) {
  if (const auto* key = std::get_if<names::Key>(&name)) return brief_number(design, key->id);
  if (const auto* field = std::get_if<names::FieldValue>(&name)) return brief_field_value(design, *field);
  if (const auto* value = std::get_if<names::ContractValue>(&name)) {
    const auto number = number_of(design, *value);
    return number ? format_readable(*number) : "";
  }
  const auto* color = std::get_if<names::Color>(&name);
  return color == nullptr ? "" : std::string(hex_of(design, *color));
}

}  // namespace opengdd
