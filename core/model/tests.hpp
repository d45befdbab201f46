#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/model/value.hpp"

namespace opengdd {

/// An acceptance test of the build plan (§6).
struct Test {
  /// `AT-<n>`, without leading zeros.
  std::string name;
  /// Its whole heading, name included.
  std::string_view title;
  /// Of the name in its heading.
  Place place;
  /// What its block holds: `type`, `given` and so on. Valid while a copy of this Test lives.
  Value body;
  std::shared_ptr<const JsonDocument> storage;
};

std::optional<Test> find_test(const View& view, const names::Test& name);

}  // namespace opengdd
