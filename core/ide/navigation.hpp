#pragma once

#include <optional>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

/// Where the name under the cursor is declared. From a record's own field, that is its schema.
std::optional<FileSpan> definition_at(const Design& design, const File& file, std::size_t offset);

struct Mention {
  FileSpan place;
  bool is_declaration = false;
};

/// Every place where the name under the cursor is written.
std::vector<Mention> mentions_at(const Design& design, const File& file, std::size_t offset);

}  // namespace opengdd
