#pragma once

#include "tests/support/choices.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {

/// A package that uses most mechanisms, with names that overlap and text that is awkward to edit: twin headings, names
/// in headings and beside slashes, links to files, conditions, repeated members and escapes.
Files generated_package(Choices& choices);

}  // namespace opengdd::testing
