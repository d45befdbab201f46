#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/operations/quoting.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// What git knows of a package's files, by their paths in it.
struct GitStatus {
  /// Files and folders.
  std::set<std::string, std::less<>> ignored;
  /// For the files that git can compare without reading them.
  std::map<std::string, bool> is_unchanged;

  /// Itself, or by a folder above it.
  bool is_ignored(std::string_view path) const;
};

/// What `diff` found.
struct DesignReview {
  /// By subject.
  std::vector<Difference> differences;
  /// The files that differ in ways that were not compared, such as sounds, or that cannot be read. Line ends make no
  /// difference. A folder that a limit kept closed is named too, with a slash at its end. Nothing that git ignores is.
  std::set<std::string> other_files;
  /// Whether all of the design was compared.
  bool is_complete = false;
};

struct ComparedPackages {
  const PackageFolder& earlier;
  const PackageFolder& present;
  GitStatus git;
  /// What the user calls them.
  std::string earlier_name;
  std::string present_name;
  bool is_since_revision = false;
};

/// Of the pictures that the later design shows or links to. Nothing that git ignores is named.
std::vector<Difference> compare_pictures(const ComparedPackages& packages);
/// Since a revision, the review is always complete.
Result<DesignReview> review_of(const ComparedPackages& packages, bool wants_all);

namespace api {

struct ReviewedDifference {
  std::string_view subject;
  std::string_view change;
  std::string name;
  std::string file;
  std::size_t line = 0;
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::vector<Excerpt> citations;
  std::optional<std::string> preset;
  WIRE(ReviewedDifference, subject, change, name, file, line, before | named("old"), after | named("new"), citations,
       preset | kOptional | "The answers under which it holds, where those are not the defaults.");
};

struct Review {
  std::vector<ReviewedDifference> differences;
  std::set<std::string> other_files;
  WIRE(Review, differences, other_files | named("not_compared") | kOptional | "Files that differ in other ways.");
};

}  // namespace api

api::Review review_report(const DesignReview& review);

}  // namespace opengdd
