#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/model/edits/change.hpp"

namespace opengdd {

/// A finding that a change would add.
struct Harm {
  Code code = Code::PackageDirectory;
  std::string path;
  std::string message;
};

/// Makes the change in the index, and updates. Returns the change's opposite.
std::function<void()> make_change(Package& package, const Change& change);

/// Tries the change on the index and takes it back, which costs what typing it would. Findings that are in doubt
/// anyway are no harm: hints, costly advice, and advice on words that only look like names.
/// Afterwards, every pointer into a file that the change touches is invalid.
std::optional<Harm> harm_of(Package& package, const Change& change);

}  // namespace opengdd
