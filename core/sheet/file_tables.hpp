#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/sheet/import.hpp"
#include "core/sheet/sheet.hpp"

namespace opengdd {

/// A file's sheets that are tables.
struct FileTables {
  /// Each with the name of its table.
  std::vector<std::pair<std::string, Sheet>> sheets;
  /// One for each other tab.
  std::vector<std::string> notes;
};

/// Reads a CSV, TSV or .xlsx file, and finds where each of its sheets goes.
Result<FileTables> tables_in(const Design& design, std::string bytes, const ImportOptions& options);

/// The message with its tab in front, if it has one.
std::string in_tab(std::string_view tab, std::string_view message);

}  // namespace opengdd
