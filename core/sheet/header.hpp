#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/sheet/sheet.hpp"

namespace opengdd {

/// Moves the header out of `sheet.rows`, and drops the titles above it. There must be a row. `expected` are names that
/// the header is likely to have.
void take_header(Sheet& sheet, const std::vector<std::string>& expected);

/// If the first of `rows` groups the columns that the second names, as `Easy` and `Hard` over `HP, Damage, HP, Damage`:
/// one header for both, with `Easy HP` and so on. The third row, if there is one, helps to tell.
std::optional<SheetRow> join_header_rows(std::span<const SheetRow> rows, const std::vector<std::string>& expected,
                                         const std::vector<MergedCells>& merges = {});

}  // namespace opengdd
