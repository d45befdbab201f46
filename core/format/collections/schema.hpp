#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/index/check.hpp"

namespace opengdd {

enum class FieldType : std::uint8_t { Number, Integer, String, Grid, Link, List };

inline constexpr std::array<std::string_view, 6> kFieldTypeNames{"number", "integer", "string", "grid", "link", "list"};
std::string_view name_of(FieldType type);

/// §12.3 `row`: each named field, with the values that it may hold as JSON text.
using RowCondition = std::vector<std::pair<std::string, std::set<std::string>>>;

bool holds(const RowCondition& condition, const JsonValue& object);

struct FieldSpec;

/// §12.1, in the collection form. A field with a bad name or type is left out.
struct RecordSchema {
  std::vector<FieldSpec> fields;
  /// Indices into `fields`: each field's by its name, and those of the fields that a record may have to hold.
  std::map<std::string, std::size_t, std::less<>> by_name;
  std::vector<std::size_t> demanding;
  /// The fields that are left out.
  std::set<std::string, std::less<>> unread;

  void add(FieldSpec spec);

  const FieldSpec* field(std::string_view name) const;
  bool operator==(const RecordSchema& other) const;
};

struct FieldSpec {
  std::string name;
  /// Its name as a kField.
  std::string full_name;
  FieldType type = FieldType::String;
  bool is_required = false;
  bool is_open = false;
  bool is_unique = false;
  bool must_be_kebab_case = false;
  std::optional<RowCondition> when;
  /// In the order of the text, and again for looking one up.
  std::vector<std::string> options;
  std::set<std::string> allowed;
  /// Its declaration has an error, so what it demands of a record may not be what was meant.
  bool is_faulty = false;
  // For a link.
  std::string to;
  std::string mirrored_by;
  bool is_many = false;
  bool forbids_loops = false;
  // For a list.
  std::optional<RecordSchema> of;

  bool is_numeric() const { return type == FieldType::Number || type == FieldType::Integer; }
  bool is_required_in(const JsonValue& object) const { return when ? holds(*when, object) : is_required; }
  bool operator==(const FieldSpec&) const = default;
};

inline constexpr std::string_view kRecordSchemaField = "record";
/// An annotation of this project's own, which says how a field or a computed column is shown.
inline constexpr std::string_view kFormatsField = "_formats";
inline constexpr std::string_view kPercentFormat = "percent";

/// By collection. One without a `record` schema has none, and is free-form.
inline constexpr Kind<RecordSchema> kSchema{};

/// The field with this name as a kField, or null.
const FieldSpec* find_field(const View& view, std::string_view full_name);

/// §1b and §12.1, on a `_collection.json`.
void declare_schema(Check& check);

}  // namespace opengdd
