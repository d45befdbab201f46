#pragma once

// The structures of LSP 3.17 that several messages share. Each has only the fields that this server uses.

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/wire/fields.hpp"

namespace lsp {

using Json = nlohmann::json;

struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
  static constexpr wire::ByHand kWire{"Position"};

  bool operator==(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;
  WIRE(Range, start, end);

  bool operator==(const Range&) const = default;
};

struct Location {
  std::string uri;
  Range range;
  WIRE(Location, uri, range);

  bool operator==(const Location&) const = default;
};

struct TextEdit {
  Range range;
  std::string new_text;
  /// The id of one of its workspace edit's `confirmations`, or empty.
  std::string annotation;
  WIRE(TextEdit, range, new_text, annotation | named("annotationId") | kOptional);
};

struct FileRename {
  std::string old_uri;
  std::string new_uri;
  WIRE(FileRename, old_uri, new_uri);
};

struct WorkspaceEdit {
  struct DocumentEdit {
    std::string uri;
    std::optional<std::int64_t> version;
    std::vector<TextEdit> edits;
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
  static constexpr wire::ByHand kWire{"WorkspaceEdit"};
};

struct Diagnostic {
  enum class Severity { Error = 1, Warning, Information, Hint };
  using Datum = std::variant<std::string, double, std::vector<std::string>, std::map<std::string, double, std::less<>>>;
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
  /// The members of an object.
  std::vector<std::pair<std::string_view, Datum>> data;

  bool operator==(const Diagnostic&) const = default;
};

/// Each part runs from 0 to 1.
struct Color {
  double red = 0;
  double green = 0;
  double blue = 0;
  int alpha = 1;
  WIRE(Color, red, green, blue, alpha | kLenient);
};

/// Clamps what is out of range.
void from_json(const Json& json, Position& position);
void to_json(Json& json, const Position& position);
void to_json(Json& json, const WorkspaceEdit& edit);
void to_json(Json& json, const Diagnostic& diagnostic);

}  // namespace lsp
