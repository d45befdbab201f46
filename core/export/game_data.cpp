#include "core/export/game_data.hpp"

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/direction.hpp"

namespace opengdd {
namespace {

/// Lua's compiler stops at 200.
constexpr std::size_t kDeepestRecord = 64;

/// A failure's reason completes "The record ...".
Result<> check_record_can_be_written(const Value& value, std::size_t depth) {
  if (std::isinf(value.number())) return Failure{"holds a number that is too large for any game to read"};
  if (depth > kDeepestRecord)
    return Failure{fmt::format("has more than {} levels of lists and groups", kDeepestRecord)};
  for (const Value& part : value.parts()) {
    if (auto checked = check_record_can_be_written(part, depth + 1); !checked) return checked;
  }
  return {};
}

Datum typed_number(const FieldSpec& spec, double number) {
  return spec.type == FieldType::Integer ? Datum::integer(number) : number;
}

/// With the type that its schema gives it, which JSON alone cannot say.
Datum typed_field(const FieldSpec* spec, const Value& field) {
  if (spec == nullptr) return Datum::without_notes(field);
  if (field.is_number()) return typed_number(*spec, field.number());
  if (field.is_text() && is_boolean_field(*spec)) return is_true_option(field.text());
  if (!field.is_list() || !spec->of) return Datum::without_notes(field);
  return Datum::list_of(field.items(), [&](const Value& entry) {
    Datum fields = Datum::group();
    for (const Value& inner : entry.members())
      fields.add(inner.name(), typed_field(spec->of->field(inner.name()), inner));
    return fields;
  });
}

Datum resolved_fields(const Collection& collection, const Record& record, const Build& build) {
  if (collection.schema == nullptr) return Datum::without_notes(record.fields);
  Datum fields = Datum::group();
  for (const Value& field : record.fields.members()) {
    const FieldSpec* spec = collection.schema->field(field.name());
    if (spec != nullptr && spec->is_open) {
      const names::FieldValue name{std::string(collection.id), std::string(record.id), field.name()};
      fields.add(field.name(), typed_number(*spec, build.read(address_of(name)).number.value_or(0)));
    } else {
      fields.add(field.name(), typed_field(spec, field));
    }
  }
  return fields;
}

/// A game gets a column's numbers, truths and texts. `faults` keeps the first that each column meets.
void add_columns(const Collection& collection, const Record& record, const Build& build, Datum& fields,
                 std::map<std::string, std::string>& faults) {
  for (const FormulaLine& column : columns_of(build.view(), collection.id)) {
    if (record.fields[column.name].exists()) continue;
    const FieldSpec* spec = collection.schema == nullptr ? nullptr : collection.schema->field(column.name);
    const Evaluation cell = build.evaluate(column, &record);
    if (cell.lack && cell.lack->kind != Lack::Kind::AbsentField)
      faults.try_emplace(owned_name(collection.id, column.name),
                         fmt::format("for `{}`: {}", record.id, cell.lack->reason));
    if (spec != nullptr) {
      if (const auto number = cell.number()) fields.add(column.name, typed_number(*spec, *number));
    } else if (cell.value) {
      fields.add(column.name, std::visit([](const auto& value) { return Datum(value); }, *cell.value));
    } else if (cell.lack && column.is_sound()) {
      fields.add(column.name, Datum::null());
    }
  }
}

/// The other entries of direction.json are nothing to a game.
void check_palettes_are_sound(const Design& design, std::vector<Explanation>& errors) {
  const File* file = design.contents(kDirectionFile);
  if (file == nullptr) return;
  const Value palettes = direction_of(design)["palette"];
  for (const Finding* finding : findings_of(*file)) {
    const bool is_in_doubt =
        !is_readable(design, kDirectionFile) ||
        (palettes.exists() ? Span(palettes.name_place().in_file().begin, palettes.place().in_file().end)
                                 .touches(finding->place.in_file())
                           : finding->code == Code::DirectionSchema);
    if (is_in_doubt && finding->severity == Severity::Error)
      errors.push_back({fmt::format("{}:{}: {}", file->path, finding->place.line(), finding->message)});
  }
}

Datum palette_colors(const Palette& palette) {
  Datum named = Datum::group();
  for (const PaletteColor& color : palette.colors) {
    if (!color.id.empty()) named.add(color.id, color.hex);
  }
  return Datum::group({{"colors", Datum::list_of(palette.colors, &PaletteColor::hex)}, {"named", std::move(named)}});
}

}  // namespace

GameData::Content content_of(const Design& design, const Build& build, std::vector<Explanation>& errors,
                             std::vector<std::string>& notes) {
  std::map<std::string, std::string> faults;
  GameData::Content content{Datum::group(), Datum::group()};
  for (const Collection& collection : collections_of(design)) {
    Datum records = Datum::group();
    for (const Record& record : records_of(design, collection)) {
      Datum fields = resolved_fields(collection, record, build);
      add_columns(collection, record, build, fields, faults);
      if (const auto checked = check_record_can_be_written(fields.value(), 0); !checked) {
        errors.push_back(
            {fmt::format("The record `collections.{}.{}` {}.", collection.id, record.id, checked.error().reason)});
      }
      records.add(record.id, std::move(fields));
    }
    content.collections.add(collection.id, std::move(records));
  }
  for (const auto& [column, fault] : faults)
    notes.push_back(fmt::format("The column `{}` has no result {}.", column, fault));
  check_palettes_are_sound(design, errors);
  for (const Palette& palette : palettes_of(design)) content.palettes.add(palette.id, palette_colors(palette));
  return content;
}

}  // namespace opengdd
