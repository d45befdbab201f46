#include "core/sheet/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "core/balance/following.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/row_merger.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/row_gestures.hpp"
#include "core/table/table_edits.hpp"
#include "core/table/table_lines.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

struct TextLine {
  std::size_t number = 0;
  std::vector<TextCell> cells;

  const std::string& id() const { return cells.front().text; }
};

/// Reads the lines that differ between two texts as a sheet, whose origin is the earlier text.
class TextTableReader {
 public:
  TextTableReader(Package& package, TableLayout layout, bool overrides)
      : package_(package), design_(package), matched_{std::move(layout)}, options_{.overrides = overrides} {}

  Result<TextTableEdit> read(std::string_view base, std::string_view edited) {
    compare(base, edited);
    match_header();
    for (const TextLine& line : lines_) add_row(line);
    if (edit_.faults.empty()) identify_rows();
    if (edit_.faults.empty()) {
      find_deleted_rows();
      if (is_rename()) {
        rename();
      } else if (const auto merged = merge(); !merged) {
        return merged.error();
      }
    }
    if (edit_.faults.empty()) return std::move(edit_);
    std::ranges::stable_sort(edit_.faults, {}, &TextFault::line);
    return TextTableEdit{std::move(edit_.faults), edit_.has_conflicts};
  }

 private:
  const TableLayout& layout() const { return matched_.layout; }

  void add_fault(const TextLine& line, std::size_t cell, std::string message) {
    edit_.faults.push_back({line.number, line.cells[cell < line.cells.size() ? cell : 0].span, std::move(message)});
  }

  /// Lines may have moved anywhere, the header too.
  void compare(std::string_view base, std::string_view edited) {
    const std::vector<std::string_view> base_lines = split(base, '\n');
    const std::string_view base_header = before(base, '\n');
    header_.cells = cells_of_line(base_header);
    for (const TextCell& cell : header_.cells) base_names_.push_back(cell.text);
    std::unordered_map<std::string_view, bool> is_kept;
    for (const std::string_view line : base_lines) is_kept[line] = false;
    std::size_t number = 0;
    for (const std::string_view line : split(edited, '\n')) {
      const auto known = is_kept.find(line);
      const bool is_unchanged = known != is_kept.end() && !std::exchange(known->second, true);
      if (!is_unchanged && !trim(line).empty()) lines_.push_back({number, cells_of_line(line)});
      ++number;
    }
    for (const std::string_view line : base_lines) {
      if (is_kept[line] || line == base_header || line.empty()) continue;
      std::vector<TextCell> cells = cells_of_line(line);
      const std::string id = cells.front().text;
      base_rows_[id] = std::move(cells);
    }
    const auto header = std::ranges::find(lines_, base_names_.front(), &TextLine::id);
    if (is_kept[base_header] || header == lines_.end()) return;
    header_ = *header;
    lines_.erase(header);
  }

  /// Columns may have been moved or taken out.
  void match_header() {
    Sheet& sheet = matched_.sheet;
    sheet.source = Sheet::Source::Rows;
    matched_.columns.has_id_header = true;
    for (const TextCell& cell : header_.cells) {
      const std::size_t index = sheet.header.cells.size();
      if (!is_among(cell.text, base_names_) || is_among(guarded_text(cell.text), sheet.header.cells)) {
        add_fault(header_, index, "Columns cannot be added or renamed here. Undo this, and change the schema instead.");
        lines_.clear();
      }
      sheet.header.cells.push_back(guarded_text(cell.text));
      if (!matched_.columns.matches.emplace_back(layout().index_of(cell.text)))
        matched_.columns.dropped.push_back(index);
    }
    sheet.header.width = sheet.header.cells.size();
    sheet.marks.resize(sheet.header.width, DecimalMark::Unknown);
  }

  const TextCell* base_cell(const std::string& id, std::string_view column) const {
    const auto row = base_rows_.find(id);
    const auto index = index_among(column, base_names_);
    return row != base_rows_.end() && index && *index < row->second.size() ? &row->second[*index] : nullptr;
  }

  /// The exact texts of a cell, as it was and as it is now. What was shown of a number may be rounded.
  std::pair<std::string, std::string> texts_of_cell(const TextLine& line, std::size_t index,
                                                    const std::optional<TableRow>& row) {
    const std::string typed = index < line.cells.size() ? line.cells[index].text : "";
    const TextCell* base = base_cell(line.id(), header_.cells[index].text);
    const std::string shown = base == nullptr ? "" : base->text;
    const auto match = matched_.columns.matches[index];
    if (!match) return {shown, base == nullptr ? "" : typed};
    const TableColumn& column = layout().columns[*match];
    const std::string was = without_result(column, shown);
    const std::string is = without_result(column, typed);
    const bool has_formula = formula_of_cell(design_, layout(), line.id(), *match) != nullptr;
    if (base != nullptr && typed != shown && !typed.empty() && (has_formula || (is == was && is != typed)))
      add_fault(line, index, "This is computed, so it cannot be edited here.");
    if (column.type == ColumnType::Computed) return {};
    // In a copied line, it is another row's result.
    if (has_formula && base == nullptr)
      return {"", column.spec != nullptr && column.spec->is_open ? std::string(kNoGuess) : ""};
    const Value value = row ? row->cells[*match].value() : Value();
    const std::string exact = was == written_text_of(column, value) ? text_of_cell(column, value) : was;
    return {exact, is == was || has_formula ? exact : text_typed_into(column, is)};
  }

  void add_row(const TextLine& line) {
    const std::size_t width = header_.cells.size();
    const bool is_new = !base_rows_.contains(line.id());
    const bool ends_in_bar = line.cells.size() == width + 1 && line.cells.back().text.empty();
    if ((line.cells.size() > width && !ends_in_bar) || (line.cells.size() < width && !is_new)) {
      return add_fault(line, 0,
                       fmt::format("This row has {}, and the header has {}. Write \\| for a bar inside a cell.",
                                   count_of(line.cells.size(), "cell"), width));
    }
    const auto row = is_new ? std::nullopt : find_row(design_, layout(), line.id());
    SheetRow& now = matched_.sheet.rows.emplace_back(SheetRow{.number = line.number + 1, .width = width});
    TableRow was{line.id()};
    for (std::size_t index = 0; index < width; ++index) {
      const auto [old_text, new_text] = texts_of_cell(line, index, row);
      was.cells.emplace_back(Datum::text(old_text));
      // The guard says that this is just what was typed, and nothing that a spreadsheet has rounded or damaged.
      now.cells.push_back(guarded_text(new_text));
    }
    if (!is_new) origin_rows_.push_back(std::move(was));
  }

  /// The sheet's faults start with the name of their cell.
  void place_faults(const std::vector<std::string>& faults) {
    if (faults.empty()) return;
    std::map<std::string, std::pair<const TextLine*, std::size_t>, std::greater<>> cells;
    for (const TextLine& line : lines_) {
      for (std::size_t index = 0; index < header_.cells.size(); ++index)
        cells[matched_.sheet.fault_at(line.number + 1, index, "")] = {&line, index};
    }
    for (const std::string& fault : faults) {
      const auto cell = cells.lower_bound(fault);
      if (cell != cells.end() && fault.starts_with(cell->first)) {
        add_fault(*cell->second.first, cell->second.second, fault.substr(cell->first.size()));
      } else {
        add_fault(header_, 0, fault);
      }
    }
  }

  void identify_rows() {
    matched_.ids = ids_of_rows(design_, layout(), matched_.sheet, matched_.columns, reader_.records());
    place_faults(matched_.ids.faults);
    for (std::size_t index = 0; index < lines_.size() && matched_.ids.faults.empty(); ++index) {
      const std::string& id = matched_.ids.in_order[index];
      if (!base_rows_.contains(lines_[index].id()) && find_row(design_, layout(), id))
        add_fault(lines_[index], 0,
                  fmt::format("`{}` already has `{}`. Name this row otherwise.", layout().name(), id));
    }
  }

  bool is_as_shown(const TableRow& row) const {
    for (std::size_t index = 0; index < layout().columns.size(); ++index) {
      const TableColumn& column = layout().columns[index];
      const TextCell* base = base_cell(row.id, column.name);
      const std::string shown = base == nullptr ? "" : without_result(column, base->text);
      if (column.formula.empty() && shown != written_text_of(column, row.cells[index].value())) return false;
    }
    return true;
  }

  void find_deleted_rows() {
    for (const auto& [id, cells] : base_rows_) {
      if (!matched_.ids.row_numbers.contains(id) && find_row(design_, layout(), id)) edit_.deleted_rows.push_back(id);
    }
  }

  void check_deleted_rows() {
    for (const std::string& id : edit_.deleted_rows) {
      if (options_.overrides || is_as_shown(find_row(design_, layout(), id).value())) continue;
      edit_.has_conflicts = true;
      add_fault(header_, 0, fmt::format("`{}` is deleted here, but the design has changed it since.", id));
    }
  }

  bool is_rename() const {
    if (lines_.size() != 1 || edit_.deleted_rows.size() != 1 || base_rows_.size() != 1) return false;
    const auto cells_after_id = [](const std::vector<TextCell>& cells) { return std::span(cells).subspan(1); };
    return std::ranges::equal(cells_after_id(lines_[0].cells), cells_after_id(base_rows_.begin()->second), {},
                              &TextCell::text, &TextCell::text);
  }

  void rename() {
    auto renamed = rename_row(package_, layout(), edit_.deleted_rows.front(), lines_[0].id());
    if (!renamed) return add_fault(lines_[0], 0, renamed.error().reason);
    edit_ = {.change = std::move(renamed->change), .written_rows = 1};
  }

  void add_origin() {
    TableLayout texts{layout().collection};
    for (const TextCell& cell : header_.cells) texts.columns.push_back({cell.text, ColumnType::Text});
    const OriginCells origin = write_origin(design_, texts, origin_rows_);
    matched_.sheet.origin = read_origin(origin.headers).value();
    auto next = origin.rows.begin();
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      if (base_rows_.contains(lines_[index].id())) matched_.sheet.rows[index].origin = *next++;
    }
  }

  Result<> merge() {
    add_origin();
    ImportPlan plan;
    RowEdits edits = RowMerger(design_, matched_, options_, reader_, plan).merge();
    edit_.has_conflicts = plan.has_conflicts;
    place_faults(plan.faults);
    check_deleted_rows();
    if (!edit_.faults.empty() || (edits.rows.empty() && edit_.deleted_rows.empty())) return {};
    if (!edit_.deleted_rows.empty()) {
      auto deletion = delete_rows(design_, layout(), edit_.deleted_rows);
      if (!deletion) return deletion.error();
      edit_.uses = std::move(deletion->uses);
    }
    edit_.written_rows = edits.rows.size();
    edits.removed = edit_.deleted_rows;
    const auto change = edit_table(design_, layout(), edits);
    if (!change) return change.error();
    Draft draft(package_);
    if (auto made = draft.try_make(make_and_follow(draft, *change)); !made) return made;
    edit_.change = draft.change();
    for (const Regression& regression : regressions_from(draft)) weigh(regression);
    return {};
  }

  /// A value that its field or its range forbids is a fault of its cell. Any other error is the designer's to mend.
  void weigh(const Regression& regression) {
    if (regression.severity != Severity::Error) return;
    const bool is_of_range = regression.is_of_range();
    const std::string message = regression.headline();
    if (lines_.empty() || !(layout().is_tuning() ? is_of_range : regression.is_of_record()))
      return edit_.new_errors.push_back(message);
    const std::vector<std::string>& ids = matched_.ids.in_order;
    const auto id = std::ranges::find_if(ids, [&](const std::string& each) {
      return is_of_range ? contains(regression.message, fmt::format("`{}`", each))
                         : regression.path == record_path(owned_name(layout().collection, each));
    });
    const auto cell = std::ranges::find(header_.cells, is_of_range ? kValueColumn : std::string_view(regression.member),
                                        &TextCell::text);
    add_fault(lines_[id == ids.end() ? 0 : static_cast<std::size_t>(id - ids.begin())],
              static_cast<std::size_t>(cell - header_.cells.begin()), id == ids.end() ? message : regression.message);
  }

  Package& package_;
  Design design_;
  MatchedSheet matched_;
  ImportOptions options_;
  CellReader reader_{design_};
  std::vector<std::string> base_names_;
  /// By id, the rows of the base whose lines are no longer there as they were.
  std::map<std::string, std::vector<TextCell>> base_rows_;
  std::vector<TableRow> origin_rows_;
  TextLine header_;
  /// Those that the base does not have. Each becomes the sheet's row of the same index.
  std::vector<TextLine> lines_;
  TextTableEdit edit_;
};

}  // namespace

Result<TextTableEdit> read_text_table(Package& package, std::string_view table, std::string_view base,
                                      std::string_view edited, bool overrides) {
  auto layout = table_named(Design(package), table);
  if (!layout) return layout.error();
  if (const auto readable = check_readable(package, *layout); !readable) return readable.error();
  return TextTableReader(package, *std::move(layout), overrides).read(base, edited);
}

}  // namespace opengdd
