#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"

namespace opengdd {

/// Changes that are made in the index one after another, each on the last one's result, and are taken back when the
/// draft ends. Each makes pointers into the files that it touches invalid, and so does the end.
class Draft {
 public:
  explicit Draft(Package& package) : package_(package) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// It may create, edit and move files, but not move a folder or remove anything.
  void make(const Change& change);
  /// All of them as one change of the package as it was. It replaces whole texts, so it is for the disk.
  Change change() const;

 private:
  struct Origin {
    /// Empty for a new file.
    std::string path;
    std::string text;
  };

  void remember(const std::string& path);

  Package& package_;
  /// By the present path of each file that has been touched.
  std::map<std::string, Origin> origins_;
  std::vector<std::function<void()>> opposites_;
};

}  // namespace opengdd
