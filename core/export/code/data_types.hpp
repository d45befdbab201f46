#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/model/datum.hpp"

namespace opengdd {

/// The type of a field, a list's items or a record, for the languages that declare types.
struct DataType {
  /// A Choice is one of some ids. Nothing is known of an Unseen, and a Mixed has held values of different kinds.
  enum class Kind : std::uint8_t { Unseen, Boolean, Integer, Number, Text, Choice, List, Group, Mixed };

  Kind kind = Kind::Unseen;
  /// Where it is in the design, as in `recipes.inputs.count`.
  std::string path;
  /// The identifier of a Choice or a Group.
  std::string name;
  /// A group's fields, or the one type of a list's items.
  std::vector<DataType> parts;
  std::map<std::string, std::size_t, std::less<>> index_of_field;
  bool may_be_null = false;
  /// The greatest magnitude that an Integer has in any record.
  double largest = 0;

  // Of a field.
  std::string field;
  std::string description;
  bool may_be_absent = false;

  const DataType& field_named(std::string_view member) const { return parts[index_of_field.find(member)->second]; }
};

/// A collection's record ids, or a field's options.
struct ChoiceType {
  std::string name;
  /// For a message, as in "the options of `items.kind`".
  std::string origin;
  std::vector<std::string> ids;
};

struct CollectionType {
  std::string id;
  std::string id_type;
  DataType record;
  /// By id. Each fits `record`: a link that holds none is null, or an empty list where it can hold many.
  Datum records;
};

struct DesignTypes {
  std::vector<ChoiceType> choices;
  std::vector<CollectionType> collections;
};

/// From each collection's schema or, where it has none, from what its records hold.
DesignTypes types_of(const View& view, const Datum& collections);

/// The groups that `type` is made of, each after those that it holds.
std::vector<const DataType*> groups_in(const DataType& type);

}  // namespace opengdd
