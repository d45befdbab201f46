#include "core/ide/brief_values.hpp"

#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/model/collections.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/value.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string brief_number(std::optional<double> number, bool is_open) {
  if (!number) return is_open ? "open" : "";
  return (is_open ? "≈" : "") + format_readable(*number);
}

std::string brief_field_value(const View& view, const names::FieldValue& field) {
  if (const auto quantity = quantity_of(view, address_of(field))) {
    const auto decided = quantity->decided_in(Environment::Authored);
    return brief_number(decided ? decided : quantity->guess(), !decided);
  }
  constexpr std::size_t kLongestText = 24;
  const Value value = value_of(view, field);
  return value.is_text() ? quote_json(shortened(value.text(), kLongestText)) : "";
}

}  // namespace

std::string brief_value(const View& view, const Name& name) {
  if (const auto* key = std::get_if<names::Key>(&name)) {
    const TuningNumber& number = *find_key(view, key->id);
    const auto answered = default_of(view, key->id);
    return answered ? format_readable(*answered) : brief_number(number.number, number.is_open);
  }
  if (const auto* field = std::get_if<names::FieldValue>(&name)) return brief_field_value(view, *field);
  if (const auto* value = std::get_if<names::ContractValue>(&name)) return brief_number(number_of(view, *value), false);
  const auto* color = std::get_if<names::Color>(&name);
  return color == nullptr ? "" : std::string(hex_of(view, *color));
}

}  // namespace opengdd
