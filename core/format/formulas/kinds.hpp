#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/format/formulas/line.hpp"
#include "core/format/kinds.hpp"

// How formulas pass through the index. The piece that holds a formula declares its source. One check of the whole
// package infers the signatures from all sources. The piece then resolves its formulas with those signatures, and
// declares them again as they are computed. So no fact depends on itself, though formulas may.

namespace opengdd {

/// A line that several declarations may hold.
struct SharedLine {
  std::shared_ptr<const FormulaLine> line;

  bool operator==(const SharedLine& other) const { return *line == *other.line; }
};

/// Every figure, function, check, view and column, with its names not resolved. It has no name.
inline constexpr Kind<FormulaLine> kFormulaSource{};

struct FormulaSignature {
  /// All that the package's calls give each.
  std::vector<FormulaType> parameters;
  FormulaType result;
  /// It may roll whatever is supposed, since not all its rolls are those of figures and columns.
  bool has_own_rolls = false;

  bool operator==(const FormulaSignature&) const = default;
};

/// By the name of a figure or a function, or by a column's `signature_name`.
inline constexpr Kind<FormulaSignature> kFormulaSignature{};
inline std::string signature_name(std::string_view collection, std::string_view column) {
  return address_of(kCollection, owned_name(collection, column));
}

/// Placed on its text. Each is declared under no name, and a figure or a function under its own name too.
inline constexpr Kind<SharedLine> kFenceLine{{.is_data = true}};

struct RecordLines {
  std::vector<FormulaLine> columns;
  /// What cannot be read as a check at all is here too, with its fault, so that nothing is switched off unseen.
  std::vector<FormulaLine> checks;

  bool operator==(const RecordLines&) const = default;
};

/// By collection, for one that has any.
inline constexpr Kind<RecordLines> kRecordLines{{.is_data = true}};

/// By `<collection>.<field>`, for each rule of tuning.json that is a formula for that field of some record. The
/// fact is that record's field, as an address.
inline constexpr Kind<std::string> kFieldEquation{};

}  // namespace opengdd
