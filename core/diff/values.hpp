#pragma once

#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/value.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

// A review is for others to read, so a note, at any depth, is no difference and is never quoted.

/// A group's members. Of those whose names start with `_`, only `_columns` and `_checks` are design.
std::vector<Value> members_without_notes(const Value& group);
/// `Exact` has every digit, for two values that would otherwise read alike. `Canonical` also sorts the members.
enum class JsonForm : std::uint8_t { Readable, Exact, Canonical };
/// On one line.
std::string json_without_notes(const Value& value, JsonForm form = JsonForm::Readable);
/// Adds "<prefix>.<member>=<value>" for each number, text and so on inside `value`.
void add_leaves(const Value& value, const std::string& prefix, std::vector<std::string>& leaves);

/// Compares what a designer has shaped freely, member by member and item by item. What came or went is one difference,
/// however much it holds.
class ValueComparison {
 public:
  /// `containers` are the members that only hold others, such as `questions`. They are left out of addresses.
  ValueComparison(Difference::Subject subject, std::vector<Difference>& differences,
                  std::vector<std::string_view> containers = {})
      : subject_(subject), differences_(differences), containers_(std::move(containers)) {}

  /// Either value may be missing.
  void compare(const std::string& address, const Value& before, const Value& after);
  /// The same for two groups, of which a missing one counts as empty.
  void compare_members(const std::string& address, const Value& before, const Value& after);

 private:
  void compare_member(const std::string& owner, const Value& before, const Value& after);
  void compare_items(const std::string& address, const Value& before, const Value& after, bool names_by_id);

  Difference::Subject subject_;
  std::vector<Difference>& differences_;
  std::vector<std::string_view> containers_;
};

}  // namespace opengdd
