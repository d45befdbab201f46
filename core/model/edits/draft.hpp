#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// Makes the change in the index, and updates. Returns a function that undoes it.
std::function<void()> make_change(Package& package, const Change& change);

/// Changes that are made in the index one after another, each on the last one's result, and are taken back when the
/// draft ends. Each makes pointers into the files that it touches invalid, and so does the end. Only the first may move
/// a folder or remove a file.
class Draft {
 public:
  explicit Draft(Package& package);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  Package& package() const { return package_; }
  void make(const Change& change);
  /// Passes a failure on.
  Result<> try_make(const Result<Change>& change);
  /// Takes them back before the draft ends.
  void take_back();

  /// All of them as one change of the package as it was. A file that was edited twice gets one edit.
  const Change& change() const { return all_; }
  /// The same with one more, which is not made in the index. Nothing can follow it.
  Result<Change> finish_with(const Result<Change>& last);

 private:
  void compose(const Change& next);

  Package& package_;
  /// The changed files that were waiting to be published.
  std::set<std::string> unpublished_;
  Change all_;
  /// The first text of each edited file, by its first path.
  std::map<std::string, std::string> originals_;
  std::vector<std::function<void()>> undos_;
};

}  // namespace opengdd
