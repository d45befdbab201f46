#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/compute/reading.hpp"
#include "core/model/columns.hpp"

namespace opengdd {

/// For one line of one record. Sums over links inside one another multiply.
constexpr std::size_t kMostItemsSummed = 100'000;

/// Finds what the fields that a line names hold for one record, through its links and inside its sums.
class LineScopes {
 public:
  /// A record, or an item of a list.
  struct Holder {
    Value fields;
    /// What the names of its fields start with: for a record, its collection.
    std::string owner;
    /// Nothing for an item.
    std::optional<std::string_view> id;
  };

  struct Field {
    Value value;
    /// As a rule would name it. Empty for a field of an item.
    std::string address;
    /// For a list, what the names of its items' fields start with.
    std::string owner;
    /// Why the way to it ends early, or why its absence cannot be taken at its word.
    std::shared_ptr<const Lack> lack;
  };

  LineScopes(const View& view, const Record& record);

  /// The field that the input reads, or the list that it sums.
  Field find(const LineInput& input) const;
  /// Puts an item of the list that `sum` runs over in scope. False once there have been too many.
  bool enter(const LineInput& sum, const Field& list, const Value& item);
  void leave() { holders_.pop_back(); }

 private:
  Holder linked_record(std::string_view collection, const Value& link) const;
  std::shared_ptr<const Lack> lack_in(const Holder& holder, std::string_view field, bool is_list) const;

  const View& view_;
  std::vector<Holder> holders_;
  std::size_t items_entered_ = 0;
};

}  // namespace opengdd
