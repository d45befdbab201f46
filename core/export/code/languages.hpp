#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/export/game_data.hpp"

namespace opengdd {

inline constexpr std::string_view kGeneratedNotice =
    "Written by `opengdd-lsp export`. To change a number, edit the design.";

/// A file that a game can load.
struct GeneratedCode {
  std::string text;
  /// What the language cannot hold, or cannot tell apart. With any of these, `text` must not be used.
  std::vector<Explanation> errors;
};

// In each, every number reads back exactly. With content, all that the numbers alone would give is still there.

GeneratedCode write_json_data(const View& view, const GameData& data);
GeneratedCode write_lua(const View& view, const GameData& data);
GeneratedCode write_javascript(const View& view, const GameData& data);
GeneratedCode write_typescript(const View& view, const GameData& data);
GeneratedCode write_csharp(const View& view, const GameData& data);
GeneratedCode write_gdscript(const View& view, const GameData& data);

struct ExportFormat {
  /// As `--format` has it.
  std::string_view name;
  std::array<std::string_view, 2> file_endings;
  GeneratedCode (*write)(const View& view, const GameData& data);
};

inline constexpr auto kExportFormats = std::to_array<ExportFormat>({
    {"json", {".json"}, write_json_data},
    {"lua", {".lua"}, write_lua},
    {"js", {".js", ".mjs"}, write_javascript},
    {"ts", {".ts", ".mts"}, write_typescript},
    {"csharp", {".cs"}, write_csharp},
    {"gdscript", {".gd"}, write_gdscript},
});

/// Each record gets a line of its own, which suits a diff. So does each half of a palette.
constexpr std::size_t kContentLevels = 2;

}  // namespace opengdd
