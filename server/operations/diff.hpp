#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// What `diff` found.
struct DesignReview {
  /// By subject.
  std::vector<Difference> differences;
  /// The files that differ in ways that were not compared, such as images, or that cannot be read. Line ends make no
  /// difference. A folder that a limit kept closed is named too, with a slash at its end.
  std::set<std::string> other_files;
  /// Whether all of the design was compared.
  bool is_complete = false;
};

/// `name` is what the user calls the package.
Result<> check_comparable(const PackageFolder& folder, std::string_view name);
/// Both packages must be comparable.
DesignReview review_of(const PackageFolder& before, const PackageFolder& after, bool is_complete);

}  // namespace opengdd
