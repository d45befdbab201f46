#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/format/collections/schema.hpp"
#include "core/format/shape.hpp"
#include "core/index/file.hpp"

namespace opengdd {

/// A position in JSON, be that a whole file or a `test` block, with the shapes of the values around it.
class JsonCursor {
 public:
  /// Nothing outside JSON.
  static std::optional<JsonCursor> at(const File& file, std::size_t offset);

  /// From the root down to the innermost value at the cursor.
  const std::vector<const JsonValue*>& path() const { return path_; }
  const JsonValue& value() const { return *path_.back(); }
  bool is_on_key() const { return !value().key_span.empty() && in_file(value().key_span).touches(offset_); }

  /// Of the value that is `length` steps into the path. Null where no table says.
  const Shape* shape_at(std::size_t length) const;
  const Shape* shape() const { return shape_at(path_.size()); }
  const Shape* holder_shape() const { return shape_at(path_.size() - 1); }

  /// In a record: the schema of the object that is `length` steps into the path, and the field at the cursor.
  const RecordSchema* schema_at(const View& view, std::size_t length) const;
  const FieldSpec* field_spec(const View& view) const;

  Span in_file(Span span) const { return span.shifted(origin_); }

 private:
  /// Set in a record.
  std::string_view collection_;
  std::shared_ptr<const JsonDocument> owned_;
  std::vector<const JsonValue*> path_;
  const Shape* root_shape_ = nullptr;
  std::size_t origin_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace opengdd
