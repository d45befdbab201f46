#pragma once

// What clients send.

#include "protocol/structures.hpp"

namespace lsp {

struct DocumentParams {
  std::string uri;
  WIRE(DocumentParams, uri | named("textDocument/uri"));
};

struct PositionParams : DocumentParams {
  Position position;
  WIRE(PositionParams, position).extends<DocumentParams>();
};

struct RangeParams : DocumentParams {
  Range range;
  WIRE(RangeParams, range).extends<DocumentParams>();
};

struct DidOpenParams : DocumentParams {
  std::int64_t version = 0;
  std::string text;
  WIRE(DidOpenParams, version | named("textDocument/version") | kLenient, text | named("textDocument/text"))
      .extends<DocumentParams>();
};

struct DidChangeParams : DocumentParams {
  struct Change {
    /// Nothing for the whole text.
    std::optional<Range> range;
    std::string text;
    WIRE(Change, range, text);
  };

  std::int64_t version = 0;
  std::vector<Change> changes;
  WIRE(DidChangeParams, version | named("textDocument/version") | kLenient, changes | named("contentChanges"))
      .extends<DocumentParams>();
};

struct CodeActionParams : RangeParams {
  /// The kinds wanted. Empty for all.
  std::vector<std::string> only;
  WIRE(CodeActionParams, only | named("context/only") | kLenient).extends<RangeParams>();
};

struct ReferenceParams : PositionParams {
  bool include_declaration = false;
  WIRE(ReferenceParams, include_declaration | named("context/includeDeclaration") | kOptional)
      .extends<PositionParams>();
};

struct RenameParams : PositionParams {
  std::string new_name;
  WIRE(RenameParams, new_name).extends<PositionParams>();
};

struct ColorPresentationParams : RangeParams {
  Color color;
  WIRE(ColorPresentationParams, color).extends<RangeParams>();
};

struct WorkspaceSymbolParams {
  std::string query;
  WIRE(WorkspaceSymbolParams, query);
};

/// A file or a folder.
struct Resource {
  std::string uri;
  WIRE(Resource, uri);
};

struct FolderChangeParams {
  std::vector<Resource> added;
  std::vector<Resource> removed;
  WIRE(FolderChangeParams, added | named("event/added") | kOptional, removed | named("event/removed") | kOptional);
};

struct WatchedFilesParams {
  std::vector<Resource> changes;
  WIRE(WatchedFilesParams, changes);
};

struct RenameFilesParams {
  std::vector<FileRename> files;
  WIRE(RenameFilesParams, files);
};

}  // namespace lsp
