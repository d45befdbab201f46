#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/value.hpp"

namespace opengdd {

/// An acceptance test: one of the build plan (§6), or one that a contract's pack generates (§10.7).
struct Test {
  /// As a build record writes it: `AT-<n>` without leading zeros, or `<adoption>/<template>[/<row>]`.
  std::string name;
  /// Its whole heading, name included.
  std::string title;
  /// Of the name in its heading. For a generated test, the start of its adoption's file.
  Place place;
  /// What its block holds: `type`, `given` and so on. Valid while a copy of this Test lives.
  /// The parts of a generated test have no places.
  Value body;
  std::shared_ptr<const JsonDocument> storage;
  /// The heading of the build stage that it stands in, if it stands in one. `find_test` does not give it.
  std::string stage;
  /// It is commented out. A build is still held to it, but nothing that is shared may show it.
  bool is_hidden = false;
  bool is_generated = false;
  /// The Markdown that a pack puts under a generated test.
  std::string text;
};

/// Of the build plan.
std::optional<Test> find_test(const View& view, const names::Test& name);

/// Those of the build plan in its order, and then the generated ones. Of several with one name, only the first that
/// is not commented out, or else the first.
std::vector<Test> tests_of(const Design& design);
std::vector<Test> visible_tests_of(const Design& design);

/// The tests that the contracts' packs generate, as Markdown for reading (§10.8 rule 6).
std::string render_generated_tests(const View& view);

}  // namespace opengdd
