#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/compute/distribution.hpp"
#include "core/compute/reading.hpp"

namespace opengdd::evaluator {

struct List;
struct Roll;

/// Any value of the formula language, or the lack of one.
struct Operand {
  /// The first two are states of a cell, and never a result.
  enum class Type : std::uint8_t { Unset, Started, Number, Truth, Text, Record, List, Roll, Lack };

  Type type = Type::Unset;
  /// Set only in a cell.
  bool rests_on_guess = false;
  /// For a record, the index of its RowSet. For the text of a field with options, or the lack that stands for what a
  /// field holds and no formula can use, the id of that field's Definition.
  std::uint32_t owner = 0;
  /// A truth is 1 or 0, a text is its index among the Program's texts, and a record is its row.
  double number = 0;
  /// A List, a Roll or a Lack.
  std::shared_ptr<const void> box;

  static Operand of(double number) { return {.type = Type::Number, .number = number}; }
  static Operand truth(bool is_true) { return {.type = Type::Truth, .number = is_true ? 1.0 : 0.0}; }
  static Operand record(std::uint32_t rows, std::uint32_t row) {
    return {.type = Type::Record, .owner = rows, .number = static_cast<double>(row)};
  }
  static Operand of(std::shared_ptr<const Lack> lack) { return {.type = Type::Lack, .box = std::move(lack)}; }
  static Operand lacking(Lack lack) { return of(std::make_shared<const Lack>(std::move(lack))); }
  static Operand of(List list);
  static Operand of(Roll roll);

  bool is(Type wanted) const { return type == wanted; }
  bool is_number() const { return type == Type::Number; }
  bool is_lack() const { return type == Type::Lack; }
  bool is_plain() const { return type >= Type::Number && type <= Type::Record; }
  bool is_absent() const { return is_lack() && lack().kind == Lack::Kind::AbsentField; }
  /// It is of that type, or is a roll whose outcomes are.
  bool gives(Type wanted) const { return like().type == wanted; }
  /// Itself, or what the outcomes of a roll are like.
  const Operand& like() const;
  std::uint32_t index() const { return static_cast<std::uint32_t>(number); }
  /// Another of the same type.
  Operand with(double other) const { return {.type = type, .owner = owner, .number = other}; }

  const Lack& lack() const { return *static_cast<const Lack*>(box.get()); }
  std::shared_ptr<const Lack> shared_lack() const { return std::static_pointer_cast<const Lack>(box); }
  const List& list() const { return *static_cast<const List*>(box.get()); }
  const Roll& roll() const { return *static_cast<const Roll*>(box.get()); }
};

using Type = Operand::Type;

struct List {
  /// Every item is like it. A range counts up from it.
  Operand first = Operand::of(0.0);
  std::size_t size = 0;
  /// Empty for a range.
  std::vector<double> items;
  /// It is all the records of a collection.
  bool is_collection = false;
  /// It stands for a list field that its record does not hold.
  bool is_absent = false;

  static List of(Operand like, std::vector<double> items) { return {std::move(like), items.size(), std::move(items)}; }
  double at(std::size_t index) const {
    return items.empty() ? first.number + static_cast<double>(index) : items[index];
  }
  Operand operator[](std::size_t index) const { return first.with(at(index)); }
};

/// A rolled figure, or one record's rolled column.
struct RollSource {
  std::uint32_t definition = 0;
  std::uint32_t row = 0;
  /// It was read in another round of a function that calls itself. Each round rolls anew.
  bool is_of_other_round = false;

  auto operator<=>(const RollSource&) const = default;
};

struct Roll {
  /// Every outcome is like it.
  Operand like;
  Distribution distribution;
  /// Sorted. Two rolls that share one are not independent, and so cannot be combined.
  std::vector<RollSource> sources;
};

inline Operand Operand::of(List list) {
  return {.type = Type::List, .box = std::make_shared<const List>(std::move(list))};
}

inline Operand Operand::of(Roll roll) {
  return {.type = Type::Roll, .box = std::make_shared<const Roll>(std::move(roll))};
}

inline const Operand& Operand::like() const { return type == Type::Roll ? roll().like : *this; }

/// Of two operands, at least one of them a lack, the lack that counts.
inline const Operand& graver(const Operand& one, const Operand& other) {
  return !one.is_lack() || (other.is_lack() && other.lack().kind > one.lack().kind) ? other : one;
}

}  // namespace opengdd::evaluator
