#include "core/sheet/destination.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/index/paths.hpp"
#include "core/model/identity.hpp"
#include "core/sheet/columns.hpp"
#include "core/sheet/ids.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/record_finder.hpp"
#include "core/text/unicode_properties.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// What browsers and file managers add to a name that is taken.
std::string_view without_copy_marks(std::string_view stem) {
  constexpr std::string_view kCopyOf = "Copy of ";
  if (stem.starts_with(kCopyOf)) stem.remove_prefix(kCopyOf.size());
  if (stem.ends_with(')') && consists_of(before(after_last(stem, '('), ')'), is_digit) && stem.rfind('(') > 0)
    stem = trim(before_last(stem, '('));
  const std::string_view unnumbered = consists_of(after_last(stem, ' '), is_digit) ? before_last(stem, ' ') : stem;
  if (!contains(unnumbered, " ") || !is_one_of(ascii_lower(after_last(unnumbered, ' ')), {"copy", "kopie", "copie"}))
    return stem;
  stem = before_last(unnumbered, ' ');
  return stem.ends_with(" -") ? before_last(stem, ' ') : stem;
}

/// Whether most of the sheet's rows start with the name or the id of one of its rows.
bool holds_rows_of(const Design& design, const Sheet& sheet, const TableLayout& layout) {
  RecordFinder records(design);
  const auto is_held = [&](const SheetRow& row) {
    return names_a_row(design, layout, records, plain_text_of(row.cells.front()));
  };
  return std::ranges::count_if(sheet.rows, is_held) * 2 > std::ssize(sheet.rows);
}

bool has_only_columns_of(const Design& design, const Sheet& sheet, const TableLayout& layout) {
  const auto columns = match_columns(design, layout, sheet);
  return columns && columns->unknown.empty();
}

}  // namespace

std::optional<TableLayout> table_called(const View& view, std::string_view name) {
  auto layout = find_table(view, name);
  return layout ? layout : find_table(view, id_from_words(name));
}

std::string table_for_file(const View& view, std::string_view file_name) {
  const std::string_view stem = stem_of(file_name.substr(file_name.find_last_of("/\\") + 1));
  const std::string_view plain = without_copy_marks(stem);
  // Google Sheets puts the name of the document before that of the tab.
  const std::size_t dash = plain.rfind(" - ");
  for (const std::string_view name : {stem, plain, dash == kNotFound ? plain : plain.substr(dash + 3)}) {
    if (const auto layout = table_called(view, name)) return layout->name();
  }
  // As in `items 副本.csv`.
  const auto latin = find_table(view, id_from_words(plain, OtherScripts::Drop));
  return latin ? latin->name() : id_from_words(plain);
}

std::string table_for_tab(const View& view, std::string_view tab, std::string_view file_name) {
  const std::string word = lower_case_of(trim(tab.substr(0, skip_back_while(tab, tab.size(), is_digit))));
  const bool is_unnamed =
      is_one_of(word, {"sheet", "tabelle", "tabellenblatt", "feuil", "feuille", "hoja", "foglio", "blad", "planilha",
                       "folha", "arkusz", "ark", "taul", "sayfa", "лист", "аркуш", "工作表", "シート", "시트"});
  if (const auto layout = table_called(view, tab)) return layout->name();
  if (is_unnamed && !file_name.empty()) return table_for_file(view, file_name);
  return ascii_lower(tab).ends_with(".csv") ? table_for_file(view, tab) : id_from_words(tab);
}

Result<> check_readable(const Design& design, const TableLayout& layout) {
  if (auto readable = check_table_readable(design, layout); !readable) return readable;
  return check_encodings(design, {layout.is_tuning() ? std::string(kTuningFile) : collection_path(layout.collection)});
}

Result<TableLayout> table_to_import_into(const Design& design, std::string_view name) {
  const std::string id = id_from_words(name.starts_with("collections.") ? after(name, '.') : name);
  auto layout = find_table(design, name);
  if (!layout) layout = find_table(design, id);
  if (!layout && id.empty())
    return Failure{fmt::format("{} cannot name a collection. Use {}.", quote_json(name), kKebabCaseWords)};
  if (!layout && is_reserved_on_windows(id))
    return Failure{fmt::format("Windows reserves the folder name `{}`. Import it under another name.", id)};
  if (!layout) layout = TableLayout{id, nullptr, {{std::string(kIdColumn), ColumnType::Id}}};
  return check_readable(design, *layout).map([&] { return *layout; });
}

Result<std::string> destination_of(const Design& design, const Sheet& sheet, const std::string& name) {
  if (find_table(design, name)) return name;
  const std::string_view how = sheet.tab.empty() ? "with --into" : "by renaming the tab, or hide the tab";
  if (sheet.origin && sheet.origin->package == package_id(design).value_or("")) {
    if (find_table(design, sheet.origin->table)) return sheet.origin->table;
    return Failure{
        fmt::format("It was made from `{}`, which the design has deleted or renamed since. Name the table "
                    "{}.",
                    shortened(sheet.origin->table), how)};
  }
  if (name.empty()) return Failure{fmt::format("Its name has no letter or digit. Name the table {}.", how)};
  for (const std::string& table : table_names(design)) {
    if (!contains(name, table)) continue;
    // As `items-v2` and `new-items`. The rows of `recipes` and `shop-items` may name items without being them.
    const TableLayout layout = find_table(design, table).value();
    // In a workbook, `items-drops` may well stand beside `items`.
    const bool is_named_as_copy = sheet.tab.empty() && name.starts_with(table + '-');
    if (!(is_named_as_copy || has_only_columns_of(design, sheet, layout)) || !holds_rows_of(design, sheet, layout))
      continue;
    if (!sheet.tab.empty())
      return Failure{fmt::format("Its rows are those of `{0}`. Call the tab `{0}` to update them, or hide it.", table)};
    return Failure{
        fmt::format("Its rows are those of `{0}`. Add --into {0} to update them, or --into {1} to start a "
                    "second collection.",
                    table, name)};
  }
  return name;
}

bool is_origin_of(const View& view, const SheetOrigin& origin, const TableLayout& layout) {
  const bool was_renamed = !find_table(view, origin.table);
  return origin.package == package_id(view).value_or("") && find_table(view, layout.name()) &&
         (origin.table == layout.name() || was_renamed);
}

}  // namespace opengdd
