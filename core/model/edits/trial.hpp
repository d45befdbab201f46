#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/draft.hpp"

namespace opengdd {

/// A finding that a change would add.
struct Regression {
  Code code = Code::PackageDirectory;
  std::string path;
  std::string message;
  Severity severity = Severity::Error;
  /// In a record, the top-level field that it lies in, or that is missing.
  std::string member;

  /// Its file, and the first line of its message.
  std::string headline() const;
  /// Whether a record breaks its own schema. A dangling link is not counted, since deleting another record causes it.
  bool is_of_record() const;
  bool is_of_range() const { return code == Code::TuningRange || code == Code::TuningRangeValue; }
};

/// Takes the draft back, and lists the findings that it had added. Those that are in doubt anyway are no regression:
/// hints, costly advice, and advice on words that only look like names.
std::vector<Regression> regressions_from(Draft& draft);

/// Tries the change in a draft of its own, for a code that it gives more findings, however they are worded. `inspect`
/// is called while the change is in the index.
std::optional<Regression> first_regression_from(Package& package, const Change& change,
                                                const std::function<void()>& inspect = nullptr);

}  // namespace opengdd
