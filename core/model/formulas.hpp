#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/format/formulas/line.hpp"  // IWYU pragma: export
#include "core/model/collections.hpp"

namespace opengdd {

// The formulas of `formulas` fences, and what all formulas share. A fence inside a comment is switched off, and is in
// none of these. See columns.hpp for a collection's `_columns` and `_checks`.

/// A formula where it is written.
struct WrittenFormula {
  const FormulaLine* line = nullptr;
  /// Of its text, which in JSON is a string with its quotation marks.
  Place place;

  /// Of a span of the line's own text.
  Place place_of(Span span) const;
  /// Of its name, or else of its first word.
  Place mark() const;
  /// The offset in the line's own text of one in the file, kept inside that text.
  std::size_t offset_of(std::size_t in_file) const;

  /// For a line in JSON.
  std::optional<Span> key;
};

/// Of any kind, also in a collection.
bool has_formulas(const View& view);
/// The figures, functions, checks and views of all chapters, by file and then in the order of the text. Those with a
/// fault are there too.
std::vector<WrittenFormula> fence_lines_of(const View& view);
/// Those of a chapter or of a `_collection.json` that touch `range`, in the order of the text.
std::vector<WrittenFormula> formulas_in(const View& view, const File& file, Span range);
/// The figure or function of this name, or null. A figure's name may also be a key.
const FormulaLine* find_formula(const View& view, std::string_view name);
/// Nothing for a line that is not of this package.
std::optional<WrittenFormula> where_written(const View& view, const FormulaLine& line);

/// The figure or column that computes a key or a record's field, or null.
const FormulaLine* formula_for(const View& view, std::string_view address);

/// What becomes of the result of a figure or a column.
enum class Keeping : std::uint8_t {
  /// Its name is not declared.
  Shown,
  /// It is a key of `values`, or a field of the schema.
  Stored,
  /// It is an open key or field, which each build computes.
  Open,
};
Keeping keeping_of(const View& view, const FormulaLine& line);

/// The addresses of the records' fields of this name for which a rule of tuning.json is a formula.
std::vector<std::string_view> equations_of_field(const View& view, std::string_view collection, std::string_view field);

/// Reads a text that is not in the package: an expression or a view, and with `collection` one about each record.
FormulaLine read_formula(const View& view, std::string text, std::string_view collection = {});

/// Equal for two lines that differ only in their names, layout, comments and needless parentheses.
std::string normal_form_of_line(const FormulaLine& line);

}  // namespace opengdd
