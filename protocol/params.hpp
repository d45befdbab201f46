#pragma once

// What clients send. A conversion throws when a required field is missing or has the wrong type.

#include <array>

#include "protocol/structures.hpp"

namespace lsp {

struct DocumentParams {
  std::string uri;
};

struct PositionParams : DocumentParams {
  Position position;
};

struct RangeParams : DocumentParams {
  Range range;
};

struct DidOpenParams : DocumentParams {
  std::int64_t version = 0;
  std::string text;
};

struct DidChangeParams : DocumentParams {
  struct Change {
    /// Nothing for the whole text.
    std::optional<Range> range;
    std::string text;
  };

  std::int64_t version = 0;
  std::vector<Change> changes;
};

struct CodeActionParams : RangeParams {
  /// The kinds wanted. Empty for all.
  std::vector<std::string> only;
};

struct ReferenceParams : PositionParams {
  bool include_declaration = false;
};

struct RenameParams : PositionParams {
  std::string new_name;
};

struct ColorPresentationParams : RangeParams {
  /// Red, green and blue, from 0 to 1.
  std::array<double, 3> color{};
};

struct WorkspaceSymbolParams {
  std::string query;
};

struct FolderChangeParams {
  std::vector<std::string> added;
  std::vector<std::string> removed;
};

struct WatchedFilesParams {
  std::vector<std::string> uris;
};

struct RenameFilesParams {
  std::vector<WorkspaceEdit::FileRename> files;
};

void from_json(const Json& json, DocumentParams& params);
void from_json(const Json& json, PositionParams& params);
void from_json(const Json& json, RangeParams& params);
void from_json(const Json& json, DidOpenParams& params);
void from_json(const Json& json, DidChangeParams& params);
void from_json(const Json& json, CodeActionParams& params);
void from_json(const Json& json, ReferenceParams& params);
void from_json(const Json& json, RenameParams& params);
void from_json(const Json& json, ColorPresentationParams& params);
void from_json(const Json& json, WorkspaceSymbolParams& params);
void from_json(const Json& json, FolderChangeParams& params);
void from_json(const Json& json, WatchedFilesParams& params);
void from_json(const Json& json, RenameFilesParams& params);

}  // namespace lsp
