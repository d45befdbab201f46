#include "core/format/tuning/quantity.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

using Reading = std::variant<Quantity, NoQuantity>;

Reading read_key_quantity(const View& view, std::string_view key) {
  const TuningNumber* entry = find_key(view, key);
  if (entry == nullptr) {
    if (is_runtime_address(key))
      return NoQuantity{"but a rule cannot read what changes during play. Make this an acceptance test"};
    if (view.has(kNestedKey, key)) return NoQuantity{fmt::format("which {}", kNestedKeyFault)};
    return NoQuantity{"which is not in `values` or `open`"};
  }
  if (entry->is_malformed) return NoQuantity{"which does not hold a number"};
  return Quantity{
      .name = key, .written = entry->number, .by_default = default_of(view, key), .is_open = entry->is_open};
}

/// §4 Evaluation, rules 4 and 5: pins decide a field only when they agree, and are whole where they must be.
PerEnvironment pinned_number(const View& view, std::string_view field, bool must_be_whole) {
  PerEnvironment pinned;
  const auto pins = pins_of(view, field);
  for (const Environment environment : kEnvironments) {
    for (const auto& pin : pins) {
      const auto number = pin->number[environment];
      if (!number || (must_be_whole && !is_whole(*number))) continue;
      if (pinned[environment] && pinned[environment] != number) {
        pinned[environment].reset();
        break;
      }
      pinned[environment] = number;
    }
  }
  return pinned;
}

/// §4 Rules, rules 2 and 3. `field` is `<collection>.<record>.<field>`.
Reading read_field_quantity(const View& view, std::string_view address, std::string_view field) {
  if (std::ranges::count(field, '.') != 2)
    return NoQuantity{"but a rule reads a record as `collections.<collection>.<record>.<field>`"};
  const std::string_view collection = before(field, '.');
  const std::string_view record = before_last(field, '.');
  if (view.has(kBrokenFile, record_path(record)) || view.has(kBrokenFile, schema_path(collection))) return NoQuantity{};
  const FieldValue* value = view.find(kFieldValue, field);
  if (value == nullptr) {
    return NoQuantity{view.has(kRecord, record) ? "but that record has no such field" : "but there is no such record"};
  }

  const RecordSchema* schema = view.find(kSchema, collection);
  const FieldSpec* spec = schema == nullptr ? nullptr : schema->field(after_last(field, '.'));
  Quantity quantity{.name = address,
                    .is_open = spec != nullptr && spec->is_open,
                    .is_record_field = true,
                    .must_be_whole = spec != nullptr && spec->type == FieldType::Integer};
  if (value->type == JsonType::Number && std::isfinite(value->number)) quantity.written = value->number;
  const bool is_numeric_field = schema == nullptr || (spec != nullptr && spec->is_numeric());
  const bool awaits_guess = quantity.is_open && value->type == JsonType::Null;
  if (!is_numeric_field || !(quantity.written || awaits_guess)) return NoQuantity{"which does not hold a number"};
  if (quantity.is_open) quantity.pinned = pinned_number(view, field, quantity.must_be_whole);
  return quantity;
}

}  // namespace

std::optional<double> Quantity::best_known_in(Environment environment) const {
  return pinned[environment] ? pinned[environment] : number_in(environment);
}

Range Quantity::freedom() const {
  if (range) return *range;
  return is_open || !written ? kEveryNumber : Range{*written, *written};
}

std::optional<double> Quantity::base_in(Environment environment) const {
  if (environment == Environment::Defaults && by_default) return by_default;
  return is_open ? std::nullopt : written;
}

std::optional<double> Quantity::decided_in(Environment environment) const {
  return pinned[environment] ? pinned[environment] : base_in(environment);
}

std::optional<double> Quantity::number_in(Environment environment) const {
  const auto base = base_in(environment);
  return base || environment == Environment::Authored ? base : written;
}

std::variant<Quantity, NoQuantity> read_quantity(const View& view, std::string_view name) {
  const auto field = field_named_by(name);
  return field ? read_field_quantity(view, name, *field) : read_key_quantity(view, name);
}

std::optional<Quantity> quantity_of(const View& view, std::string_view name) {
  Reading reading = read_quantity(view, name);
  auto* quantity = std::get_if<Quantity>(&reading);
  if (quantity == nullptr) return std::nullopt;
  if (const auto* range = quantity->is_record_field ? nullptr : view.find(kRange, name)) {
    if (!*range || (*range)->low > (*range)->high) return std::nullopt;
    quantity->range = *range;
  }
  return *quantity;
}

std::optional<Place> place_of_quantity(const View& view, std::string_view name) {
  const auto field = field_named_by(name);
  return field ? view.place_of(kFieldValue, *field) : view.place_of(kKey, name);
}

}  // namespace opengdd
