#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

struct OutlineItem {
  std::string name;
  std::string detail;
  /// Nothing for a group.
  std::optional<NameKind> kind;
  Span span;
  Span name_span;
  std::vector<OutlineItem> children;
};

/// The names that a file declares, as prose cites them. tuning.json's are grouped by their first part.
/// Headings and a record's fields are left to the editor's own Markdown and JSON outlines.
std::vector<OutlineItem> outline_of(const Design& design, const File& file);

struct FoundName {
  int rank = 0;
  std::string address;
  NameKind kind;
  FileSpan home;
};

/// The `most` declared names that fit `query` best.
std::vector<FoundName> find_names(const Design& design, std::string_view query, std::size_t most);

}  // namespace opengdd
