#pragma once

#include <string>

#include "core/format/collections/schema.hpp"

namespace opengdd {

/// The fields that a line can name at one level: those of a record, or of an item of a list.
struct FieldScope {
  /// What their names as a kField start with.
  std::string owner;
  /// Null for a free-form collection, in which a field is whatever some record holds.
  const RecordSchema* schema = nullptr;

  static FieldScope of_collection(const View& view, std::string_view collection);

  const FieldSpec* spec(std::string_view field) const { return schema == nullptr ? nullptr : schema->field(field); }
  bool has(const View& view, std::string_view field) const;
  /// That of what the field holds: a list's items, or the records that it links to.
  FieldScope inside(const View& view, std::string_view field) const;
};

}  // namespace opengdd
