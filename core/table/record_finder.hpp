#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/index/name_list.hpp"
#include "core/index/view.hpp"
#include "core/model/display_names.hpp"

namespace opengdd {

/// Finds a record by its id or by its display name, in any letter case. It reads a collection's names at most
/// once.
class RecordFinder {
 public:
  explicit RecordFinder(const View& view) : view_(view) {}

  /// Counts in a record that is about to be added or renamed.
  void expect(const std::string& collection, const std::string& id, std::string_view name);
  /// The ids that the words may mean. An id as it is written beats a name, which beats the id that the words give.
  std::vector<std::string> find(const std::string& collection, std::string_view words);
  /// Fails unless there is exactly one.
  Result<std::string> find_one(const std::string& collection, std::string_view words);
  /// How many records are expected, by collection.
  std::map<std::string, std::size_t> expected_counts() const;
  bool has_id(const std::string& collection, std::string_view id) const;

 private:
  struct Known {
    std::unordered_set<std::string> expected;
    /// By folded name.
    std::unordered_map<std::string, std::set<std::string>> ids;
    /// Whether the collection's own records are in `ids`.
    bool is_read = false;
    /// For "did you mean".
    NameList all_ids;
  };

  const View& view_;
  /// By collection.
  std::map<std::string, Known> known_;
};

}  // namespace opengdd
