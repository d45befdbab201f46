#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/compute/reading.hpp"
#include "core/model/collections.hpp"
#include "core/model/datum.hpp"

namespace opengdd {

// A table is a collection or, under the name `tuning`, the keys. Its first column names each row.

inline constexpr std::string_view kTuningTable = "tuning";
inline constexpr std::string_view kIdColumn = "id";
/// The columns of `tuning`.
inline constexpr std::string_view kKeyColumn = "key";
inline constexpr std::string_view kValueColumn = "value";
inline constexpr std::string_view kMinColumn = "min";
inline constexpr std::string_view kMaxColumn = "max";
inline constexpr std::string_view kOpenColumn = "open";

enum class ColumnType : std::uint8_t {
  /// The first column: a record's id, or a key.
  Id,
  Number,
  Integer,
  Text,
  Boolean,
  Link,
  List,
  Grid,
  /// A field without a schema whose values are of several kinds, or are lists or groups.
  Any,
  /// One of `_columns`. It cannot be edited.
  Computed,
};

struct TableColumn {
  /// Its header, which no other column of the table has.
  std::string name;
  ColumnType type = ColumnType::Any;
  /// The record's field: `name`, unless it is itself called `id`. Empty for the id and for a computed column.
  std::string field;
  /// With its options, its link's target and its list's fields. Null without a schema.
  const FieldSpec* spec = nullptr;
  /// Its line in `_columns`. A field with one holds that formula's results.
  std::string formula;
  /// Whether people read 0.25 as 25%. Sheets and JSON have the number itself.
  bool is_percent = false;
  /// Whether a computed column gives truths, texts, records, lists or rolls.
  bool is_text = false;

  static TableColumn of(const FieldSpec& spec);
  bool is_numeric() const {
    return type == ColumnType::Number || type == ColumnType::Integer || (type == ColumnType::Computed && !is_text);
  }
  bool can_be_percent() const { return is_numeric() && type != ColumnType::Integer; }
  bool is_editable() const { return type != ColumnType::Id && formula.empty(); }
};

/// A table without its rows. Valid until the package changes.
struct TableLayout {
  /// Empty for `tuning`.
  std::string collection;
  /// Null for `tuning`, and for a free-form collection, whose columns are the fields that its records hold.
  const RecordSchema* schema = nullptr;
  std::vector<TableColumn> columns;

  bool is_tuning() const { return collection.empty(); }
  /// As `find_table` takes it.
  std::string name() const;
  std::vector<std::string> column_names() const;
  std::optional<std::size_t> index_of(std::string_view column) const;
};

/// One value, which `text_of_cell` puts into words. It is missing in an empty cell.
class TableCell {
 public:
  TableCell() = default;
  explicit TableCell(Value written) : content_(written) {}
  explicit TableCell(Datum derived) : content_(std::make_shared<const Datum>(std::move(derived))) {}

  Value value() const { return is_written() ? std::get<Value>(content_) : std::get<Derived>(content_)->value(); }
  /// False for an id, for `open` and for a computed number, whose values have no place in a file.
  bool is_written() const { return std::holds_alternative<Value>(content_); }

 private:
  using Derived = std::shared_ptr<const Datum>;

  std::variant<Value, Derived> content_;
};

struct TableRow {
  std::string id;
  /// One for each column.
  std::vector<TableCell> cells;
  /// By column: what the default build takes from a pin, a formula or an answer, in place of what the cell holds.
  /// Empty where it cannot be computed.
  std::map<std::size_t, TableCell> results;

  /// By column: why a formula has no result here.
  std::map<std::size_t, std::shared_ptr<const Lack>> lacks;

  /// What a build gets. Listings, filters and sorting go by this, and only sheets and edits by the cell itself.
  Value in_force(std::size_t column) const;
};

/// `tuning`, and then each collection. One that is itself called `tuning` goes by `collections.tuning`.
std::vector<std::string> table_names(const View& view);
/// `name` may also be a collection's address. It reads the records only when there is no schema.
std::optional<TableLayout> find_table(const View& view, std::string_view name);
/// A failure lists the tables that there are.
Result<TableLayout> table_named(const View& view, std::string_view name);
/// Records come in the order of their ids, with `rank-2` before `rank-10`, and keys in that of tuning.json.
std::vector<TableRow> rows_of(const Design& design, const TableLayout& layout);
std::optional<TableRow> find_row(const Design& design, const TableLayout& layout, std::string_view id);
/// For a name that a user gives, or a view, which may lag behind the files. A column's may be in any letter case.
Result<TableRow> row_named(const Design& design, const TableLayout& layout, std::string_view id);
Result<std::size_t> column_named(const TableLayout& layout, std::string_view name);

/// The figure or column that fills a cell, so that nothing can be typed there. Null for any other cell.
const FormulaLine* formula_of_cell(const View& view, const TableLayout& layout, std::string_view row,
                                   std::size_t column);

std::vector<std::string_view> row_ids(const Design& design, const TableLayout& layout);

/// Names a file of the table that does not parse. The table may then lack columns, rows or cells.
Result<> check_table_readable(const View& view, const TableLayout& layout);

}  // namespace opengdd
