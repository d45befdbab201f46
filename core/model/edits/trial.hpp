#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"

namespace opengdd {

/// A finding that a change would add.
struct Regression {
  Code code = Code::PackageDirectory;
  std::string path;
  std::string message;
  Severity severity = Severity::Error;
  /// In a record, the top-level field that it lies in, or that is missing.
  std::string member;
};

/// Makes the change in the index, and updates. Returns the change's opposite.
std::function<void()> make_change(Package& package, const Change& change);

/// Tries the change on the index and takes it back, which costs what typing it would. Findings that are in doubt
/// anyway are no regression: hints, costly advice, and advice on words that only look like names.
/// Afterwards, every pointer into a file that the change touches is invalid.
/// `inspect` is called while the change is in the index. If it throws, the change is still taken back.
std::optional<Regression> first_regression_from(Package& package, const Change& change,
                                                const std::function<void()>& inspect = nullptr);

/// The same trial, for every regression that the change would add.
std::vector<Regression> regressions_from(Package& package, const Change& change,
                                         const std::function<void()>& inspect = nullptr);

/// One change that does `first`, and then what `next` makes of the package as `first` leaves it. Only `first` may move
/// or remove a file. Pointers become invalid as after a trial.
Result<Change> followed_by(Package& package, Result<Change> first, const std::function<Result<Change>()>& next);

}  // namespace opengdd
