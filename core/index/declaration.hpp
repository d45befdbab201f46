#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/index/chain.hpp"
#include "core/index/finding.hpp"

namespace opengdd {

struct Naming;
struct Symbol;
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
  /// What the language says about such names. Null for those that no designer writes.
  const Naming* naming = nullptr;
  /// What the package derives from its data may point into these facts. So one stays in place for as long as it is
  /// declared the same, and any other change to them is a change of data.
  bool is_data = false;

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

struct Declaration : ChainLink<Declaration> {
  Symbol* symbol = nullptr;
  const Task* task = nullptr;
  /// The name's own text. Empty for what a file or folder declares by being there.
  Span span;
  std::unique_ptr<AnyFact> fact;

  Place place() const;
};

/// The declarations of one symbol.
class DeclarationList {
 public:
  bool empty() const { return chain_.empty(); }
  /// By file name and then by place. Sorted once, and kept in order from then on, since one name can have thousands.
  std::span<Declaration* const> in_order() const;

  void add(Declaration& declaration);
  void remove(Declaration& declaration);
  /// Call before removing a declaration whose piece has left its file, and so has no place to be found by.
  void forget_order() { sorted_.reset(); }

 private:
  Chain<Declaration> chain_;
  /// Null until the order of several is asked for.
  mutable std::unique_ptr<std::vector<Declaration*>> sorted_;
};

}  // namespace opengdd
