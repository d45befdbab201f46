#pragma once

#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

/// Replaces the first `from` in a file, and updates.
inline void replace_in(Fixture& fixture, const std::string& path, std::string_view from, std::string_view to) {
  std::string text(fixture.package().file(path)->text());
  const std::size_t found = text.find(from);
  REQUIRE_MESSAGE(found != kNotFound, from, " is not in ", path);
  fixture.put(path, text.replace(found, from.size(), to));
  fixture.package().update();
}

}  // namespace opengdd::testing
