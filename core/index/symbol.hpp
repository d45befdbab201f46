#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/index/chain.hpp"
#include "core/index/declaration.hpp"
#include "core/syntax/rule.hpp"

namespace opengdd {

/// Where a name is used.
enum class Use : std::uint8_t {
  /// A citation or a tag in a chapter.
  Prose,
  /// A line of tuning.json's `rules`, or of a collection's `_columns` or `_checks`.
  Rule,
  /// One that does not count as reading the name, such as a key of tuning.json's `ranges`.
  Incidental,
  /// Any other JSON field that holds a name.
  Field,
  /// Free text that no check resolves, such as a test's instructions.
  Text,
};
constexpr std::size_t kUseCount = 5;

struct Reference : ChainLink<Reference> {
  Symbol* symbol = nullptr;
  const Task* task = nullptr;
  /// The text that renaming the symbol replaces.
  Span span;
  /// The whole address, when this symbol is what it stands for. Empty when the symbol is only a step on the way,
  /// as the collection is in `collections.foes.slime`.
  Span address;
  Use use = Use::Prose;

  Place place() const;
};

/// What a check asked about a symbol. It runs again only when that changes.
enum class Aspect : std::uint8_t { Presence, Facts, Places, Uses, NamesOfKind };

struct Read : ChainLink<Read> {
  Symbol* symbol = nullptr;
  Task* task = nullptr;
  Aspect aspect = Aspect::Presence;
};

/// Lives while anything declares it, refers to it or has asked about it.
struct Symbol {
  const AnyKind* kind = nullptr;
  std::string name;
  DeclarationList declarations;
  Chain<Reference> references;
  /// Those of facts and places, which any declaration may wake, are kept apart from the rest, which few do.
  Chain<Read> detail_reads;
  Chain<Read> other_reads;
  std::array<std::uint32_t, kUseCount> use_counts{};
  bool may_be_unused = false;

  Chain<Read>& reads_of(Aspect aspect) {
    return aspect == Aspect::Facts || aspect == Aspect::Places ? detail_reads : other_reads;
  }
  std::uint32_t use_count(Use use) const { return use_counts.at(static_cast<std::size_t>(use)); }
};

}  // namespace opengdd
