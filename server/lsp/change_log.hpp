#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace opengdd {

/// Remembers which paths of a package have changed lately, so that a view can be sent only what is new to it.
class ChangeLog {
 public:
  /// Names the package's present state, and has its changes remembered from now on.
  std::uint64_t follow(const std::string& root);
  /// Nothing when the revision is too old to tell, or is not of this package.
  std::optional<std::set<std::string>> paths_since(const std::string& root, std::uint64_t revision) const;

  void note(const std::string& root, const std::set<std::string>& paths);
  /// After a change that may affect any path.
  void forget_all();

 private:
  struct Followed {
    /// The state before the first of `changes`.
    std::uint64_t oldest = 0;
    /// Each path with the revision that it made, the latest last.
    std::deque<std::pair<std::uint64_t, std::string>> changes;
  };

  std::map<std::string, Followed> packages_;
  std::uint64_t revision_ = 0;
};

}  // namespace opengdd
