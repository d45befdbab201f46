#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/model/collections.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/sheet/workbook.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

// Excel's limits, in characters.
constexpr std::size_t kLongestTabName = 31;
constexpr std::size_t kLongestCell = 32'767;
constexpr std::size_t kLongestChoices = 255;

/// A name that Excel would refuse is cut, and ends in `~` and its tab's number.
std::string tab_name(const std::string& table, std::size_t number) {
  const std::size_t legal =
      skip_while(table, 0, [](char c) { return is_lower(c) || is_digit(c) || c == '-' || c == '.'; });
  if (legal == table.size() && legal <= kLongestTabName && table != "history") return table;
  const std::string mark = fmt::format("~{}", number);
  return table.substr(0, std::min(legal, kLongestTabName - mark.size())) + mark;
}

/// As Excel counts: an emoji is two.
std::size_t length_in_excel(std::string_view text) {
  const auto starts_four_bytes = [](char c) { return static_cast<unsigned char>(c) >= 0xF0U; };
  return count_scalars(text) + static_cast<std::size_t>(std::ranges::count_if(text, starts_four_bytes));
}

WorkbookCell workbook_cell(std::size_t index, const TableColumn& column, const Value& value) {
  using enum WorkbookCell::Kind;
  const WorkbookCell::Kind other = value.is_boolean() ? Truth : Text;
  return {index, value.is_number() ? Number : other, with_line_feeds(text_of_cell(column, value))};
}

class WorkbookWriter {
 public:
  WorkbookWriter(const Design& design, const std::vector<ChosenRows>& tables) : design_(design), tables_(tables) {
    for (std::size_t index = 0; index < tables.size(); ++index) {
      const auto& [layout, rows] = tables[index];
      tabs_.push_back({tab_name(layout.name(), index + 1)});
      // With room for the records that are added below them.
      if (rows.size() == row_ids(design, layout).size())
        id_ranges_[layout.collection] = column_range(tabs_.back().name, 0, 2, rows.size() + 101);
    }
  }

  Result<std::string> write() {
    for (std::size_t index = 0; index < tables_.size(); ++index) {
      if (const auto filled = fill(tabs_[index], tables_[index]); !filled) return filled.error();
    }
    if (!choices_.rows.empty()) tabs_.push_back(std::move(choices_));
    return write_xlsx(tabs_);
  }

 private:
  Result<> fill(WorkbookTab& tab, const ChosenRows& table) {
    const auto& [layout, rows] = table;
    const OriginCells origin = write_origin(design_, layout, rows, true);
    WorkbookRow header{1};
    for (const TableColumn& column : layout.columns) {
      header.cells.push_back({.column = tab.columns.size(), .text = column.name});
      tab.columns.push_back(format_of(column));
    }
    for (const std::string& text : origin.headers) {
      header.cells.push_back({.column = tab.columns.size(), .text = text});
      tab.columns.emplace_back();
    }
    tab.rows.push_back(std::move(header));
    for (const TableRow& row : rows) {
      WorkbookRow written{tab.rows.size() + 1};
      for (std::size_t index = 0; index < layout.columns.size(); ++index) {
        WorkbookCell cell = workbook_cell(index, layout.columns[index], row.cells[index].value());
        cell.is_set_apart = formula_of_cell(design_, layout, row.id, index) != nullptr;
        fit(tab.columns[index], cell);
        if (!cell.text.empty()) written.cells.push_back(std::move(cell));
      }
      written.cells.push_back({.column = layout.columns.size(), .text = origin.rows[tab.rows.size() - 1]});
      if (std::ranges::any_of(written.cells,
                              [](const WorkbookCell& cell) { return length_in_excel(cell.text) > kLongestCell; })) {
        return Failure{
            fmt::format("`{}` of `{}` has more text than the {} characters that a workbook's cell can hold. "
                        "Write this table as CSV.",
                        row.id, layout.name(), kLongestCell)};
      }
      tab.rows.push_back(std::move(written));
    }
    return {};
  }

  static void fit(WorkbookColumn& column, const WorkbookCell& cell) {
    constexpr std::size_t kWidestText = 60;
    constexpr std::size_t kWidestNumber = 14;
    const std::size_t widest = cell.kind == WorkbookCell::Kind::Number ? kWidestNumber : kWidestText;
    for (const std::string_view line : split(cell.text, '\n'))
      column.width = std::max(column.width, std::min(display_width(line) + 2, widest));
    if (column.style == WorkbookColumn::Style::Text && contains(cell.text, "\n"))
      column.style = WorkbookColumn::Style::Lines;
  }

  WorkbookColumn format_of(const TableColumn& column) {
    using enum WorkbookColumn::Style;
    constexpr std::size_t kRoomForFilter = 5;
    const bool is_text = !column.is_numeric() && column.type != ColumnType::Any && column.type != ColumnType::Boolean;
    WorkbookColumn format{is_text ? Text : General,
                          std::min(display_width(column.name), kLongestTabName) + kRoomForFilter};
    if (column.spec != nullptr) format.note = shortened(description_of(design_, *column.spec), kLongestCell / 2);
    if (column.is_percent) format.style = Percent;
    if (!column.formula.empty()) {
      format.style = Computed;
      format.note += fmt::format("{}Computed as {}\nWhat you type here is not imported.",
                                 format.note.empty() ? "" : "\n", shortened(column.formula, kLongestCell / 4));
    } else if (column.type == ColumnType::Boolean) {
      format.choices = R"("TRUE,FALSE")";
    } else if (column.type == ColumnType::Link) {
      // A link may also be a name, a list, or a record that the workbook adds.
      format.choices = ids_of(column.spec->to);
    } else if (column.spec != nullptr && !column.spec->options.empty()) {
      const std::vector<std::string>& options = column.spec->options;
      const bool fits =
          join(options, ",").size() <= kLongestChoices && join(options, "").find_first_of(",\"") == kNotFound;
      format.choices = fits ? '"' + join(options, ",") + '"' : add_choices({options.begin(), options.end()});
      format.allows_only_choices = true;
    }
    return format;
  }

  std::string ids_of(const std::string& collection) {
    const auto [range, is_new] = id_ranges_.try_emplace(collection);
    if (is_new) range->second = add_choices(row_ids(design_, {collection}));
    return range->second;
  }

  /// Returns their range in the hidden tab.
  std::string add_choices(const std::vector<std::string_view>& choices) {
    const std::size_t first = choices_.rows.size() + 1;
    for (const std::string_view choice : choices)
      choices_.rows.push_back({choices_.rows.size() + 1, {{.text = std::string(choice)}}});
    return choices.empty() ? "" : column_range(kChoicesTab, 0, first, choices_.rows.size());
  }

  Design design_;
  const std::vector<ChosenRows>& tables_;
  std::vector<WorkbookTab> tabs_;
  WorkbookTab choices_{std::string(kChoicesTab), true};
  /// By collection.
  std::map<std::string, std::string> id_ranges_;
};

}  // namespace

Result<std::string> write_workbook(const Design& design, const std::vector<ChosenRows>& tables) {
  return WorkbookWriter(design, tables).write();
}

}  // namespace opengdd
