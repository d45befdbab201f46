#pragma once

// The structures of LSP 3.17 that several messages share. Each has only the fields that this server uses.

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lsp {

using Json = nlohmann::json;

struct Position {
  std::size_t line = 0;
  std::size_t character = 0;

  bool operator==(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;

  bool operator==(const Range&) const = default;
};

struct Location {
  std::string uri;
  Range range;

  bool operator==(const Location&) const = default;
};

struct TextEdit {
  Range range;
  std::string new_text;
  /// The id of one of its workspace edit's `confirmations`, or empty.
  std::string annotation;
};

struct WorkspaceEdit {
  struct DocumentEdit {
    std::string uri;
    std::optional<std::int64_t> version;
    std::vector<TextEdit> edits;
  };
  struct FileRename {
    std::string old_uri;
    std::string new_uri;
  };

  /// Applied in this order. Without `uses_document_changes`, only the edits can be sent.
  std::vector<std::string> created_uris;
  std::vector<DocumentEdit> documents;
  std::vector<FileRename> renames;
  std::vector<std::string> deleted_uris;
  bool uses_document_changes = false;

  /// What the user is asked about the edits that carry its id.
  struct Confirmation {
    std::string id;
    std::string label;
    std::string description;
  };
  std::vector<Confirmation> confirmations;
};

struct Diagnostic {
  enum class Severity { Error = 1, Warning, Information, Hint };
  struct Related {
    Location location;
    std::string message;

    bool operator==(const Related&) const = default;
  };

  Range range;
  Severity severity = Severity::Error;
  std::string_view code;
  std::string_view source;
  std::string message;
  std::vector<Related> related;
  bool is_unnecessary = false;
  /// JSON text, or empty.
  std::string data;

  bool operator==(const Diagnostic&) const = default;
};

struct MarkupContent {
  bool is_markdown = false;
  std::string value;
};

void from_json(const Json& json, Position& position);
void from_json(const Json& json, Range& range);
void to_json(Json& json, const Position& position);
void to_json(Json& json, const Range& range);
void to_json(Json& json, const Location& location);
void to_json(Json& json, const TextEdit& edit);
void to_json(Json& json, const WorkspaceEdit& edit);
void to_json(Json& json, const Diagnostic& diagnostic);
void to_json(Json& json, const MarkupContent& content);

}  // namespace lsp
