#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// A declaration or a use of a name. Spans count from the start of the file.
struct Occurrence {
  Name name;
  const File* file = nullptr;
  /// The text that renaming replaces.
  Span span;
  /// The whole address, when the name is what it stands for. Empty when the name is only a step on the way, as the
  /// collection is in `collections.foes.slime`.
  Span address;
  /// Nothing for a declaration.
  std::optional<Use> use;
  /// Whether anything declares the name, and whether anything uses it.
  bool resolves = false;
  bool is_used = false;

  template <typename Alternative>
  const Alternative* as() const {
    return std::get_if<Alternative>(&name);
  }
  template <typename Alternative>
  bool is() const {
    return std::holds_alternative<Alternative>(name);
  }
};

/// Those written in the blocks or entries that touch `range`, in the order of the text.
std::vector<Occurrence> occurrences_in(const File& file, Span range);
/// Its declarations, then its uses by file and place.
std::vector<Occurrence> occurrences_of(const Design& design, const Name& name);
std::size_t count_uses(const Design& design, const Name& name, Use use);

/// What the whole address under the cursor stands for.
std::optional<Occurrence> address_at(const File& file, std::size_t offset);
/// What the one part under the cursor stands for: the collection, say, at the `foes` of `collections.foes.slime`.
std::optional<Occurrence> part_at(const File& file, std::size_t offset);

/// Runtime values and rulesets are declared wherever they are written.
bool is_declared_by_use(const Name& name);
/// Where a declared name is to be found. For a collection, that is its schema or else its first record.
std::optional<FileSpan> home_of(const Design& design, const Name& name);

}  // namespace opengdd
