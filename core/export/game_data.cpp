#include "core/export/game_data.hpp"

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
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

Datum resolved_fields(const Collection& collection, const Record& record, const NumbersByName& values) {
  if (collection.schema == nullptr) return Datum::without_notes(record.fields);
  Datum fields = Datum::group();
  for (const Value& field : record.fields.members()) {
    const FieldSpec* spec = collection.schema->field(field.name());
    if (spec != nullptr && spec->is_open) {
      const names::FieldValue name{std::string(collection.id), std::string(record.id), field.name()};
      fields.add(field.name(), typed_number(*spec, values.at(address_of(name))));
    } else {
      fields.add(field.name(), typed_field(spec, field));
    }
  }
  return fields;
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

GameData::Content content_of(const Design& design, const NumbersByName& values, std::vector<Explanation>& errors) {
  GameData::Content content{Datum::group(), Datum::group()};
  for (const Collection& collection : collections_of(design)) {
    Datum records = Datum::group();
    for (const Record& record : records_of(design, collection)) {
      Datum fields = resolved_fields(collection, record, values);
      if (const auto checked = check_record_can_be_written(fields.value(), 0); !checked) {
        errors.push_back(
            {fmt::format("The record `collections.{}.{}` {}.", collection.id, record.id, checked.error().reason)});
      }
      records.add(record.id, std::move(fields));
    }
    content.collections.add(collection.id, std::move(records));
  }
  check_palettes_are_sound(design, errors);
  for (const Palette& palette : palettes_of(design)) content.palettes.add(palette.id, palette_colors(palette));
  return content;
}

}  // namespace opengdd
