#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/tests.hpp"

namespace opengdd {

/// A test's name as a function can have it: `AT_1`, or `bell_health__mends__daybreak`.
std::string function_name_of(std::string_view test);

/// Finds the acceptance tests that the name of a case, a class or a suite holds.
class TestNames {
 public:
  explicit TestNames(const std::vector<Test>& tests);

  /// Indices into the tests. A name must stand whole, so `AT-1` is not in `AT-12`.
  std::set<std::size_t> found_in(std::string_view title) const;

 private:
  void find_numbered(std::string_view title, std::set<std::size_t>& found) const;
  void find_paths(std::string_view title, std::set<std::size_t>& found) const;
  void find_function(std::string_view identifier, std::set<std::size_t>& found) const;

  std::map<std::string, std::size_t, std::less<>> by_name_;
  /// The generated tests' names, by their letters and digits alone.
  std::map<std::string, std::vector<std::string>, std::less<>> by_letters_;
  std::size_t most_letters_ = 0;
};

}  // namespace opengdd
