#pragma once

#include <optional>
#include <vector>

#include "core/table/cell_numbers.hpp"
#include "core/table/record_finder.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// Reads what was typed or pasted into a cell. One reader serves all the cells of a gesture or a sheet.
class CellReader {
 public:
  explicit CellReader(const View& view, DecimalMark mark = DecimalMark::Unknown) : records_(view), mark_(mark) {}

  /// Takes every form that `text_of_cell` gives, and also an option in any letter case, a linked record's name, and
  /// `Peat x2`. No text gives a missing Datum, or `[]` for a list that is required. `old` is what the cell holds now:
  /// its own text always reads as itself, and the notes in its entries are kept.
  /// The value is held to its column's type, options and link target, but not to `required`, `when` or `unique`.
  Result<Datum> read(const TableColumn& column, std::string_view text, const Value& old = {});

  void set_mark(DecimalMark mark) { mark_ = mark; }
  RecordFinder& records() { return records_; }

 private:
  Result<Datum> read_value(const TableColumn& column, std::string_view text);
  Result<Datum> read_number(const TableColumn& column, std::string_view text) const;
  Result<Datum> read_any(std::string_view text) const;
  Result<Datum> read_link(const FieldSpec& spec, std::string_view text);
  Result<Datum> read_items(const TableColumn& column, std::string_view text);
  Result<Datum> read_short_entry(const FieldSpec& list, std::string_view text);
  Result<Datum> read_json_item(const TableColumn& column, const Value& item);
  Result<Datum> read_json_entry(const FieldSpec& list, const Value& entry);

  RecordFinder records_;
  DecimalMark mark_;
};

/// A list's entry, with those notes of `old` that it lacks.
Datum with_notes(Datum entry, const Value& old);

/// The items of a cell, between semicolons or line breaks.
std::vector<std::string_view> items_of_cell(std::string_view text);
/// The same, but between commas when the text has no semicolon. Where items have counts, `1,5 peat` is one item.
std::vector<std::string_view> items_between_commas(std::string_view text, bool has_counts);

/// `TRUE` or `false`, also as a spreadsheet saves them in another language.
std::optional<bool> truth_value_of(std::string_view text);

struct CountedThing {
  std::string_view count;
  std::string_view thing;
};

/// Splits `2 Peat`, `2x Peat`, `2 × Peat` or `Peat x2`. Nothing for a text with no such count.
std::optional<CountedThing> split_count(std::string_view item);

}  // namespace opengdd
