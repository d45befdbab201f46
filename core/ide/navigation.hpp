#pragma once

#include "core/ide/occurrences.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// A range of a file's present text.
struct FileSpan {
  const File* file = nullptr;
  Span span;
};

/// Where the name under the cursor is declared. From a record's own field, that is its schema.
std::optional<FileSpan> definition_at(const Package& package, const File& file, std::size_t offset);

struct Mention {
  FileSpan place;
  bool is_declaration = false;
};

/// Every place where the name under the cursor is written.
std::vector<Mention> mentions_at(const File& file, std::size_t offset);

/// Where a declared name is to be found. For a collection, that is its schema or else its first record.
std::optional<FileSpan> home_of(const Package& package, const Symbol& symbol);

}  // namespace opengdd
