#pragma once

#include <array>
#include <memory>
#include <string>

#include "core/index/chain.hpp"
#include "core/index/finding.hpp"

namespace opengdd {

struct Task;

/// A namespace of symbols. Each kind is one constant, and its address is its identity.
struct AnyKind {
  /// What a designer calls such a name, as in "rule". Empty for the checks' own bookkeeping, which is
  /// neither listed by name nor shown by any editor feature.
  std::string_view noun;
  /// What prose writes before the name, as in "rules.".
  std::string_view prefix;
  /// The name is its owner's name, a dot and its own part, and only that part is written at each use.
  bool has_owner = false;

  constexpr bool is_name() const { return !noun.empty(); }
};

/// The fact of a symbol that only exists.
struct NoFact {
  bool operator==(const NoFact&) const = default;
};

/// A kind whose declarations each carry a `Fact`: a comparable value that holds no span and no pointer into text.
template <typename Fact = NoFact>
struct Kind : AnyKind {};

class AnyFact {
 public:
  virtual ~AnyFact() = default;
  /// `other` is of the same kind.
  virtual bool equals(const AnyFact& other) const = 0;
};

template <typename Fact>
struct FactOf final : AnyFact {
  explicit FactOf(Fact fact) : value(std::move(fact)) {}
  bool equals(const AnyFact& other) const override { return value == static_cast<const FactOf&>(other).value; }

  Fact value;
};

struct Symbol;

struct Declaration : ChainLink<Declaration> {
  Symbol* symbol = nullptr;
  const Task* task = nullptr;
  /// The name's own text. Empty for what a file or folder declares by being there.
  Span span;
  std::unique_ptr<AnyFact> fact;

  Place place() const;
  template <typename Fact>
  const Fact& fact_as(const Kind<Fact>& /*kind*/) const {
    return static_cast<const FactOf<Fact>&>(*fact).value;
  }
};

/// Where a name is used.
enum class Use : std::uint8_t {
  /// A citation or a tag in a chapter.
  Prose,
  /// A line of tuning.json's `rules`.
  Rule,
  /// A key of tuning.json's `ranges`.
  Range,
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
  /// Put in order when first read after a change.
  mutable Chain<Declaration> declarations;
  Chain<Reference> references;
  Chain<Read> reads;
  std::array<std::uint32_t, kUseCount> use_counts{};
  mutable bool is_in_order = true;
  bool may_be_unused = false;
};

}  // namespace opengdd
