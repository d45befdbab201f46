#pragma once

#include <fmt/format.h>
#include <map>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/value.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/table_edits.hpp"

namespace opengdd {

// A gesture is one thing that a user does in a table's view. It becomes one Change, or is refused as a whole.

/// Why a gesture changes nothing, in words for the designer.
struct GestureRefused : std::runtime_error {
  template <typename... Args>
  explicit GestureRefused(fmt::format_string<Args...> why, Args&&... args)
      : std::runtime_error(fmt::format(why, std::forward<Args>(args)...)) {}
};

template <typename Made>
Made or_refuse(Result<Made> result) {
  if (!result) throw GestureRefused("{}", result.error().reason);
  if constexpr (!std::is_void_v<Made>) return *std::move(result);
}

/// Cells, by the ids of their rows and the names of their columns, in the order in which the view shows them.
struct CellBlock {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

/// Gathers the cells that a gesture sets. Every call may throw GestureRefused.
class Gesture {
 public:
  Gesture(const Design& design, const TableLayout& layout, DecimalMark mark = DecimalMark::Unknown)
      : design_(design), layout_(layout), reader_(design, mark) {}

  // The view may lag behind the files, and name what is gone.
  TableRow row(std::string_view id) const;
  std::size_t column(std::string_view name) const;

  /// What `text` means in a column of `row`, or in a field of a list there.
  Datum read(const TableRow& row, const TableColumn& column, std::string_view text, const Value& old);
  /// A row that does not exist is created.
  void set(const TableRow& row, std::size_t column, Datum value);
  void set_text(const TableRow& row, std::size_t column, std::string_view text);
  /// An empty row that is to be created. Links in the same gesture may already lead to it.
  TableRow new_row(const std::string& id);

  Change change() const { return or_refuse(edit_table(design_, layout_, edits_)); }

 private:
  RowEdit& edit_of(const std::string& id);

  Design design_;
  const TableLayout& layout_;
  CellReader reader_;
  RowEdits edits_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace opengdd
