#include "core/sheet/file_tables.hpp"

#include <fmt/format.h>

#include <functional>

#include "core/sheet/destination.hpp"
#include "core/sheet/workbook.hpp"
#include "core/sheet/xlsx/tabs.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::vector<std::string> likely_headers(const Design& design, std::string_view table) {
  std::vector<std::string> headers = table_called(design, table).value_or(TableLayout()).column_names();
  headers.insert(headers.end(), {"name", std::string(kIdColumn)});
  return headers;
}

Result<FileTables> tables_in_workbook(const Design& design, std::string_view bytes, const ImportOptions& options) {
  auto book = read_workbook(bytes, [&](const std::string& tab) {
    return likely_headers(design, options.into.empty() ? table_for_tab(design, tab, options.file) : options.into);
  });
  if (!book) return book.error();
  std::vector<Sheet>& sheets = book->sheets;
  FileTables tables{.notes = std::move(book->notes)};
  const auto pass_over = [&](std::string_view why, const std::function<bool(const Sheet&)>& is_meant) {
    std::erase_if(sheets, [&](const Sheet& sheet) {
      if (is_meant(sheet))
        tables.notes.push_back(fmt::format("The tab `{}` is passed over: {}.", shortened(sheet.tab), why));
      return is_meant(sheet);
    });
  };
  const auto is_no_table = [&](const Sheet& sheet) {
    return !sheet.origin && !looks_like_a_table(sheet) && !find_table(design, table_for_tab(design, sheet.tab, ""));
  };
  pass_over("it has no cells", [](const Sheet& sheet) { return sheet.header.cells.empty() && sheet.rows.empty(); });
  // A tab that is alone is read as a CSV file would be, which says what keeps it from being a table.
  if (sheets.size() > 1) pass_over("it is no table", is_no_table);
  if (sheets.empty()) return Failure{"None of its visible tabs is a table, with a header and rows under it."};
  if (sheets.size() > 1 && !options.into.empty()) {
    const std::string asked = table_for_tab(design, options.into, "");
    pass_over(fmt::format("only `{}` was asked for", asked), [&](const Sheet& sheet) {
      return destination_of(design, sheet, table_for_tab(design, sheet.tab, "")) != asked;
    });
    if (sheets.empty())
      return Failure{
          fmt::format("It has several tabs, and none is called `{}`. Import it without naming a table, and each tab "
                      "goes into its own.",
                      asked)};
  }
  for (Sheet& sheet : sheets) {
    const std::string name = table_for_tab(design, sheet.tab, sheets.size() == 1 ? options.file : "");
    const auto table = options.into.empty() ? destination_of(design, sheet, name) : options.into;
    if (!table) return Failure{in_tab(sheet.tab, table.error().reason)};
    tables.sheets.emplace_back(*table, std::move(sheet));
  }
  return tables;
}

}  // namespace

Result<FileTables> tables_in(const Design& design, std::string bytes, const ImportOptions& options) {
  if (bytes.size() > kMostSheetBytes)
    return Failure{fmt::format("A sheet or a workbook can be at most {} MiB. Split it.", kMostSheetBytes / kMebibyte)};
  if (is_workbook(bytes)) return tables_in_workbook(design, bytes, options);
  const std::string name = options.into.empty() ? table_for_file(design, options.file) : options.into;
  auto sheet = read_sheet(std::move(bytes), likely_headers(design, name));
  if (!sheet) return sheet.error();
  const auto table = options.into.empty() ? destination_of(design, *sheet, name) : name;
  if (!table) return table.error();
  FileTables tables;
  tables.sheets.emplace_back(*table, *std::move(sheet));
  return tables;
}

std::string in_tab(std::string_view tab, std::string_view message) {
  return tab.empty() ? std::string(message) : fmt::format("tab `{}`: {}", shortened(tab), message);
}

}  // namespace opengdd
