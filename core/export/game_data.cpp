#include "core/export/game_data.hpp"

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/direction.hpp"

namespace opengdd {
namespace {

/// Lua's compiler stops at 200.
constexpr std::size_t kDeepestRecord = 64;

/// Completes "The record ...".
std::optional<Failure> obstacle_in(const Literal& literal, std::size_t depth) {
  if (std::isinf(literal.number)) return Failure{"holds a number that is too large for any game to read"};
  if (depth > kDeepestRecord)
    return Failure{fmt::format("has more than {} levels of lists and groups", kDeepestRecord)};
  for (const Literal& child : literal.children) {
    if (auto failure = obstacle_in(child, depth + 1)) return failure;
  }
  return std::nullopt;
}

void mark_integers(const RecordSchema& schema, Literal& fields) {
  for (Literal& field : fields.children) {
    const FieldSpec* spec = schema.field(field.name);
    if (spec == nullptr) continue;
    if (spec->type == FieldType::Integer && field.kind == Literal::Kind::Number) field.kind = Literal::Kind::Integer;
    if (!spec->of) continue;
    for (Literal& entry : field.children) mark_integers(*spec->of, entry);
  }
}

Literal resolved_fields(const Collection& collection, const Record& record, const NumbersByName& values) {
  Literal fields = Literal::of(record.fields);
  if (collection.schema == nullptr) return fields;
  for (Literal& field : fields.children) {
    const FieldSpec* spec = collection.schema->field(field.name);
    if (spec == nullptr || !spec->is_open) continue;
    field.kind = Literal::Kind::Number;
    field.number =
        values.at(address_of(names::FieldValue{std::string(collection.id), std::string(record.id), field.name}));
  }
  mark_integers(*collection.schema, fields);
  return fields;
}

/// The other entries of direction.json are nothing to a game.
void check_palettes_are_sound(const Design& design, std::vector<Explanation>& errors) {
  const File* file = design.contents(kDirectionFile);
  if (file == nullptr) return;
  const Value palettes = Value::of_file(design, kDirectionFile)["palette"];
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

Literal palette_literal(const Palette& palette) {
  Literal literal =
      Literal::group({{"colors", Literal::list(palette.colors, [](const PaletteColor& color) { return color.hex; })}});
  Literal& named = literal.add("named", Literal::group());
  for (const PaletteColor& color : palette.colors) {
    if (!color.id.empty()) named.add(color.id, color.hex);
  }
  return literal;
}

}  // namespace

GameData::Content content_of(const Design& design, const NumbersByName& values, std::vector<Explanation>& errors) {
  GameData::Content content{Literal::group(), Literal::group()};
  for (const Collection& collection : collections_of(design)) {
    Literal& records = content.collections.add(collection.id, Literal::group());
    for (const Record& record : records_of(design, collection)) {
      const Literal& fields = records.add(record.id, resolved_fields(collection, record, values));
      if (const auto failure = obstacle_in(fields, 0))
        errors.push_back(
            {fmt::format("The record `collections.{}.{}` {}.", collection.id, record.id, failure->reason)});
    }
  }
  check_palettes_are_sound(design, errors);
  for (const Palette& palette : palettes_of(design)) content.palettes.add(palette.id, palette_literal(palette));
  return content;
}

}  // namespace opengdd
