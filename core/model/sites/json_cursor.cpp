#include "core/model/sites/json_cursor.hpp"

#include "core/format/acceptance_tests.hpp"
#include "core/format/build_record/record.hpp"
#include "core/format/clocks.hpp"
#include "core/format/collections/records.hpp"
#include "core/format/collections/schema_shape.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/manifest.hpp"
#include "core/format/personalization.hpp"
#include "core/format/project_settings.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

/// The shape table of a JSON file that has a fixed one, or null.
const Shape* shape_of_file(const File& file) {
  const ContractPart contract_part = contract_part_of(file.path, file.entry);
  if (contract_part == ContractPart::Adoption) return &adoption_shape();
  if (contract_part == ContractPart::Pack) return &pack_shape();
  if (file.path == kBuildRecordFile) return &build_record_shape();
  if (file.path == kManifestFile) return &manifest_shape();
  if (file.path == kTuningFile) return &tuning_shape();
  if (file.path == kClocksFile) return &clocks_shape();
  if (file.path == kPersonalizationFile) return &personalization_shape();
  if (file.path == kDirectionFile) return &direction_shape();
  if (file.path == kSettingsFile) return &settings_shape();
  const bool is_schema = file.type->layout == Layout::Json && file.path == schema_path(collection_of(file.path));
  return is_schema ? &schema_file_shape() : nullptr;
}

JsonValue object_around(JsonValue member, std::string key, Span span) {
  JsonValue object{.type = JsonType::Object, .key = std::move(key), .span = span};
  if (!member.key_span.empty()) object.children.push_back(std::move(member));
  return object;
}

/// One part of tuning.json inside the objects that hold it, so that a cursor there costs no more than the part.
JsonValue surroundings_of(const Piece& piece) {
  const Span all(0, piece.size);
  const bool is_root = piece.json->role == JsonPart::Role::Root;
  const Table table = piece.state_before.table;
  if (is_root) return piece.json->root;
  if (table == Table::None) return object_around(piece.json->root, "", all);
  JsonValue root = object_around({}, "", all);
  root.children.push_back(object_around(piece.json->root, std::string(name_of(table)), all));
  return root;
}

}  // namespace

std::optional<JsonCursor> JsonCursor::at(const File& file, std::size_t offset) {
  const std::size_t index = file.piece_index_at(offset);
  if (index == file.pieces.size()) return std::nullopt;
  const Piece& piece = *file.pieces[index];
  JsonCursor cursor;
  cursor.origin_ = piece.offset();
  cursor.offset_ = offset;
  cursor.root_shape_ = shape_of_file(file);
  if (file.path == record_path(record_name_of(file.path)))
    cursor.collection_ = cursor.root_shape_ == nullptr ? collection_of(file.path) : "";
  if (file.type->layout == Layout::Tables) {
    cursor.owned_ = std::make_shared<JsonDocument>(JsonDocument{surroundings_of(piece)});
  } else if (file.path == kBuildPlanFile) {
    const auto block = test_block_of(piece.text(), lines_of(piece.text()));
    if (!block || !block->body || !block->body->touches(offset - piece.offset())) return std::nullopt;
    cursor.owned_ =
        std::make_shared<JsonDocument>(parse_json(piece.text().substr(0, block->body->end), block->body->begin));
    cursor.root_shape_ = &test_shape();
  } else if (file.type->layout != Layout::Json) {
    return std::nullopt;
  }
  cursor.path_ = json_path_at(cursor.owned_ ? cursor.owned_->root : piece.json->root, offset - piece.offset());
  return cursor;
}

const RecordSchema* JsonCursor::schema_at(const View& view, std::size_t length) const {
  const RecordSchema* schema = collection_.empty() || length % 2 == 0 ? nullptr : view.find(kSchema, collection_);
  // The path alternates between a list field and one of its entries.
  for (std::size_t i = 1; i < length && schema != nullptr; i += 2) {
    const FieldSpec* list = schema->field(path_[i]->key);
    schema = list != nullptr && list->of ? &*list->of : nullptr;
  }
  return schema;
}

const FieldSpec* JsonCursor::field_spec(const View& view) const {
  if (path_.size() < 2) return nullptr;
  const std::size_t member = path_.size() - (value().key_span.empty() ? 2 : 1);
  const RecordSchema* schema = schema_at(view, member);
  return schema == nullptr ? nullptr : schema->field(path_[member]->key);
}

const Shape* JsonCursor::shape_at(std::size_t length) const {
  const Shape* shape = length == 0 ? nullptr : root_shape_;
  for (std::size_t i = 0; i < length && shape != nullptr; ++i) {
    if (i > 0) shape = shape->child(*path_[i]);
    if (shape != nullptr) shape = &shape->applied_to(*path_[i]);
  }
  return shape;
}

}  // namespace opengdd
