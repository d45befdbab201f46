#include "core/table/typing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>

#include "core/model/formulas.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// What `*1.1`, `/2`, `+5`, `-=5` or `+10%` does to a number.
struct CellArithmetic {
  double factor = 1;
  double divisor = 1;
  double addend = 0;
  bool rounds = false;

  /// Without the noise of binary fractions: `*3` makes 0.1 into 0.3. It may be infinite.
  double applied_to(double number) const {
    // A double has about 15 significant digits, and rounding drops the last, noisy ones. They are counted from the
    // largest term, because a difference is only as exact as that term.
    constexpr int kSureDecimals = 13;
    const double scaled = number * factor / divisor;
    const double result = scaled + addend;
    if (is_whole(result) || !std::isfinite(result)) return result + 0.0;
    const std::string largest = fmt::format("{:.16e}", std::max(std::abs(scaled), std::abs(addend)));
    const auto magnitude = static_cast<int>(parse_number(after(largest, 'e')));
    return parse_number(fmt::format("{:.{}f}", result, std::max(kSureDecimals - magnitude, 0))) + 0.0;
  }
};

/// A plain `-5` is a number.
bool is_cell_arithmetic(std::string_view text) { return text.find_first_of("*/+") == 0 || text.starts_with("-="); }

Result<CellArithmetic> read_cell_arithmetic(std::string_view text) {
  const std::string_view written = trim(text.substr(peek(text, 1) == '=' ? 2 : 1));
  if (!is_cell_number(written))
    return Failure{
        fmt::format("{} needs one number after its sign, as in `*1.1` or `+5`.", quote_json(shortened(text)))};
  const auto operand = read_cell_number(written, DecimalMark::Unknown);
  if (!operand) return operand.error();
  const double number = text.starts_with('-') ? -*operand : *operand;
  if (text.starts_with('*')) return CellArithmetic{.factor = number};
  if (text.starts_with('/') && number == 0) return Failure{"Nothing can be divided by zero."};
  if (text.starts_with('/')) return CellArithmetic{.divisor = number};
  return written.ends_with('%') ? CellArithmetic{.factor = 1 + number} : CellArithmetic{.addend = number};
}

bool takes_arithmetic(const TableColumn& column) {
  return column.type == ColumnType::Number || column.type == ColumnType::Integer || column.type == ColumnType::Any;
}

/// Without a schema, a column of whole numbers is taken for one of integers, unless a fraction is added outright.
bool stays_whole(const Design& design, const TableLayout& layout, const TableColumn& column,
                 const CellArithmetic& arithmetic) {
  if (layout.is_tuning() || layout.schema != nullptr) return column.type == ColumnType::Integer;
  return !column.is_percent && is_whole(arithmetic.addend) &&
         std::ranges::all_of(records_of(design, {layout.collection}),
                             [&](const Record& record) { return is_whole(record.fields[column.field].number()); });
}

struct SelectedCells {
  std::vector<TableRow> rows;
  std::vector<std::size_t> columns;
};

Result<SelectedCells> cells_named(const Design& design, const TableLayout& layout, const CellBlock& block) {
  SelectedCells cells;
  for (const std::string& id : block.rows) {
    auto row = row_named(design, layout, id);
    if (!row) return row.error();
    cells.rows.push_back(*std::move(row));
  }
  for (const std::string& name : block.columns) {
    const auto column = column_named(layout, name);
    if (!column) return column.error();
    cells.columns.push_back(*column);
  }
  return cells;
}

/// Gives each cell the value that `value_for` makes of its column's index and its old value. Those that a formula
/// fills are skipped, unless there are no others.
Result<Change> set_cells(const Design& design, const TableLayout& layout, const SelectedCells& cells,
                         const std::function<Result<Datum>(std::size_t, const Value&)>& value_for) {
  RowEdits edits;
  std::optional<Failure> filled;
  bool has_free_cell = false;
  for (const TableRow& row : cells.rows) {
    RowEdit edit{row.id};
    for (const std::size_t index : cells.columns) {
      const TableColumn& column = layout.columns[index];
      if (const FormulaLine* line = formula_of_cell(design, layout, row.id, index)) {
        filled =
            Failure{fmt::format("`{}` of `{}` is computed by the formula `{}`. Change that, or a number that it reads.",
                                column.name, row.id, shortened(one_line(line->text())))};
        continue;
      }
      has_free_cell = true;
      auto value = value_for(index, row.cells[index].value());
      if (!value) return Failure{fmt::format("`{}` of `{}`: {}", column.name, row.id, value.error().reason)};
      if (!value->equals(row.cells[index].value())) edit.fields.emplace_back(column.field, *std::move(value));
    }
    if (!edit.fields.empty()) edits.rows.push_back(std::move(edit));
  }
  return filled && !has_free_cell ? *filled : edit_table(design, layout, edits);
}

bool holds_number(const SelectedCells& cells, std::size_t column) {
  return std::ranges::any_of(cells.rows, [&](const TableRow& row) { return row.cells[column].value().is_number(); });
}

/// Among percentages `+5` adds five points, so `+5%` could mean that too.
Result<CellArithmetic> arithmetic_in(const TableColumn& column, std::string_view text) {
  auto arithmetic = read_cell_arithmetic(text);
  if (!arithmetic || !column.is_percent || text.find_first_of("*/") == 0) return arithmetic;
  if (text.ends_with('%'))
    return Failure{
        fmt::format("`{}` holds percentages. Type `{}` to change them by so many points, or `*{}` to scale them.",
                    column.name, trim(before(text, '%')), format_readable(arithmetic->factor, Digits::Full))};
  arithmetic->addend /= 100;
  return arithmetic;
}

Result<Change> calculate(const Design& design, const TableLayout& layout, SelectedCells cells, std::string_view text) {
  std::erase_if(cells.columns, [&](std::size_t index) {
    return !takes_arithmetic(layout.columns[index]) || !holds_number(cells, index);
  });
  if (cells.columns.empty()) return Failure{"No selected cell has a number to change."};
  std::map<std::size_t, CellArithmetic> by_column;
  for (const std::size_t index : cells.columns) {
    auto arithmetic = arithmetic_in(layout.columns[index], text);
    if (!arithmetic) return arithmetic.error();
    arithmetic->rounds = stays_whole(design, layout, layout.columns[index], *arithmetic);
    by_column[index] = *arithmetic;
  }
  return set_cells(design, layout, cells, [&](std::size_t index, const Value& old) -> Result<Datum> {
    if (!old.is_number()) return Datum(old);
    const double number = by_column[index].applied_to(old.number());
    if (!std::isfinite(number)) return Failure{"That would be too large a number."};
    // Adding zero makes 0 of -0.
    return Datum::number(by_column[index].rounds ? std::round(number) + 0.0 : number);
  });
}

Result<Datum> entry_from(CellReader& reader, const std::vector<TableColumn>& columns, const Value& old,
                         const std::vector<std::string>& cells) {
  std::vector<std::pair<std::string, Datum>> members;
  for (std::size_t i = 0; i < std::min(columns.size(), cells.size()); ++i) {
    const std::string& field = columns[i].field;
    auto value = reader.read(columns[i], cells[i], old[field]);
    if (!value) return Failure{fmt::format("in `{}`, {}", field, value.error().reason)};
    members.emplace_back(field, *std::move(value));
  }
  return Datum::with_members(old, std::move(members));
}

Result<Datum> list_from(CellReader& reader, const TableColumn& list, const Value& old,
                        const std::vector<TypedEntry>& entries) {
  const std::vector<TableColumn> columns = entry_columns_of(list);
  if (columns.empty()) return Failure{"It is not a list with fields."};
  const std::vector<Value> sources = old.items();
  std::vector<Datum> items;
  for (const TypedEntry& entry : entries) {
    const Value source = entry.was && *entry.was < sources.size() ? sources[*entry.was] : Value();
    if (std::ranges::any_of(entry.cells, [](const std::string& cell) { return !trim(cell).empty(); })) {
      auto item = entry_from(reader, columns, source, entry.cells);
      if (!item) return item;
      items.push_back(*std::move(item));
    } else if (source.exists() && !source.is_group()) {
      return Failure{fmt::format("An entry is {}, which is not an object in {{ }}. Remove it, or fill it in.",
                                 shortened(source.as_json()))};
    }
  }
  return items.empty() ? reader.read(list, "", old) : Datum::list(std::move(items));
}

}  // namespace

Result<double> number_typed_over(std::optional<double> old, std::string_view text, bool is_integer) {
  if (!old || !is_cell_arithmetic(text)) return read_cell_number(text, DecimalMark::Unknown);
  const auto number = read_cell_arithmetic(text).map([&](const CellArithmetic& each) { return each.applied_to(*old); });
  if (number && !std::isfinite(*number)) return Failure{"That gives no number."};
  return number && is_integer ? std::round(*number) : number;
}

Result<Change> type_into(const Design& design, const TableLayout& layout, const CellBlock& block,
                         std::string_view text) {
  auto cells = cells_named(design, layout, block);
  if (!cells) return cells.error();
  // If only ids are selected, the cell reader says why they cannot be edited.
  if (cells->columns.size() > 1) std::erase(cells->columns, std::size_t{0});

  const bool has_numbers = std::ranges::any_of(cells->columns, [&](std::size_t index) {
    const TableColumn& column = layout.columns[index];
    return takes_arithmetic(column) && (column.type != ColumnType::Any || holds_number(*cells, index));
  });
  if (has_numbers) {
    text = trim(text);
    if (is_cell_arithmetic(text)) return calculate(design, layout, *std::move(cells), text);
    if (text.starts_with('-') && is_cell_number(text) && cells->rows.size() * cells->columns.size() > 1)
      return Failure{
          fmt::format("Type `-={0}` to take {0} from each cell, or `=-{0}` to set each to -{0}.", text.substr(1))};
    if (text.starts_with('=') && is_cell_number(trim(text.substr(1)))) text.remove_prefix(1);
  }
  CellReader reader(design);
  return set_cells(design, layout, *cells, [&](std::size_t index, const Value& old) {
    return reader.read(layout.columns[index], text_typed_into(layout.columns[index], text), old);
  });
}

std::vector<TableColumn> entry_columns_of(const TableColumn& list) {
  std::vector<TableColumn> columns;
  if (list.spec != nullptr && list.spec->of)
    std::ranges::transform(list.spec->of->fields, std::back_inserter(columns), TableColumn::of);
  return columns;
}

Result<Change> set_entries(const Design& design, const TableLayout& layout, const std::string& row,
                           const std::string& column, const std::vector<TypedEntry>& entries) {
  const auto cell = cells_named(design, layout, {{row}, {column}});
  if (!cell) return cell.error();
  CellReader reader(design);
  return set_cells(design, layout, *cell, [&](std::size_t index, const Value& old) {
    return list_from(reader, layout.columns[index], old, entries);
  });
}

}  // namespace opengdd
