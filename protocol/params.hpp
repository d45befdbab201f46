#pragma once

// What clients send.

#include "protocol/structures.hpp"

namespace lsp {

struct DocumentParams {
  std::string uri;
  static constexpr auto kWire = object("DocumentParams", field("textDocument/uri", &DocumentParams::uri));
};

struct PositionParams : DocumentParams {
  Position position;
  static constexpr auto kWire =
      DocumentParams::kWire.extended("PositionParams", field("position", &PositionParams::position));
};

struct RangeParams : DocumentParams {
  Range range;
  static constexpr auto kWire = DocumentParams::kWire.extended("RangeParams", field("range", &RangeParams::range));
};

struct DidOpenParams : DocumentParams {
  std::int64_t version = 0;
  std::string text;
  static constexpr auto kWire =
      DocumentParams::kWire.extended("DidOpenParams", lenient_field("textDocument/version", &DidOpenParams::version),
                                     field("textDocument/text", &DidOpenParams::text));
};

struct DidChangeParams : DocumentParams {
  struct Change {
    /// Nothing for the whole text.
    std::optional<Range> range;
    std::string text;
    static constexpr auto kWire = object("Change", field("range", &Change::range), field("text", &Change::text));
  };

  std::int64_t version = 0;
  std::vector<Change> changes;
  static constexpr auto kWire = DocumentParams::kWire.extended(
      "DidChangeParams", lenient_field("textDocument/version", &DidChangeParams::version),
      field("contentChanges", &DidChangeParams::changes));
};

struct CodeActionParams : RangeParams {
  /// The kinds wanted. Empty for all.
  std::vector<std::string> only;
  static constexpr auto kWire =
      RangeParams::kWire.extended("CodeActionParams", lenient_field("context/only", &CodeActionParams::only));
};

struct ReferenceParams : PositionParams {
  bool include_declaration = false;
  static constexpr auto kWire = PositionParams::kWire.extended(
      "ReferenceParams", optional_field("context/includeDeclaration", &ReferenceParams::include_declaration));
};

struct RenameParams : PositionParams {
  std::string new_name;
  static constexpr auto kWire =
      PositionParams::kWire.extended("RenameParams", field("newName", &RenameParams::new_name));
};

struct ColorPresentationParams : RangeParams {
  Color color;
  static constexpr auto kWire =
      RangeParams::kWire.extended("ColorPresentationParams", field("color", &ColorPresentationParams::color));
};

struct WorkspaceSymbolParams {
  std::string query;
  static constexpr auto kWire = object("WorkspaceSymbolParams", field("query", &WorkspaceSymbolParams::query));
};

/// A file or a folder.
struct Resource {
  std::string uri;
  static constexpr auto kWire = object("Resource", field("uri", &Resource::uri));
};

struct FolderChangeParams {
  std::vector<Resource> added;
  std::vector<Resource> removed;
  static constexpr auto kWire = object("FolderChangeParams", optional_field("event/added", &FolderChangeParams::added),
                                       optional_field("event/removed", &FolderChangeParams::removed));
};

struct WatchedFilesParams {
  std::vector<Resource> changes;
  static constexpr auto kWire = object("WatchedFilesParams", field("changes", &WatchedFilesParams::changes));
};

struct RenameFilesParams {
  std::vector<FileRename> files;
  static constexpr auto kWire = object("RenameFilesParams", field("files", &RenameFilesParams::files));
};

}  // namespace lsp
