#pragma once

#include <array>

#include "core/syntax/json.hpp"

namespace opengdd {

/// The maps of tuning.json. That file grows large, so it is read an entry at a time.
enum class Table : std::uint8_t { Values, Open, Ranges, Rules, None };

inline constexpr std::array<std::string_view, 4> kTableNames{"values", "open", "ranges", "rules"};

constexpr std::string_view name_of(Table table) { return kTableNames.at(static_cast<std::size_t>(table)); }

/// All that the scanner remembers between two parts. Scanning can resume from any saved state.
struct TableScanState {
  enum class Place : std::uint8_t { BeforeRoot, InRoot, InTable, AfterRoot, Done };

  Place place = Place::BeforeRoot;
  bool is_first_member = true;
  Table table = Table::None;
  /// How often each table's name has come up, since only the last of a repeated one counts.
  std::array<std::uint32_t, kTableNames.size()> seen{};

  bool operator==(const TableScanState&) const = default;
};

/// A stretch of a JSON file. Its spans count from its own start.
struct JsonPart : JsonDocument {
  enum class Role : std::uint8_t {
    /// `root` is the file's value. In tuning.json, an object holds no members: they follow as parts.
    Root,
    /// `root` is a member of the file's object. A table holds no members: they follow as entries.
    Field,
    /// `root` is a member of `table`.
    Entry,
    /// A closing brace, or the end of the file.
    Closer,
  };

  Role role = Role::Root;
  Table table = Table::None;
  /// 1 for the first table of this name, 2 for a repeat of it, and so on.
  std::uint32_t occurrence = 0;

  bool operator==(const JsonPart&) const = default;
};

/// How many parts before an edit it can affect, through the reader's lookahead.
constexpr std::size_t kTableLookahead = 4;

/// Reads the part that starts at `offset` into `part`, advances `state`, and returns where the part ends.
std::size_t scan_table_part(std::string_view text, std::size_t offset, TableScanState& state, JsonPart& part);

}  // namespace opengdd
