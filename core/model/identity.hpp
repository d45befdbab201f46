#pragma once

#include "core/index/view.hpp"

namespace opengdd {

/// The manifest's `id`. Nothing while that does not parse or is no text.
std::optional<std::string> package_id(const View& view);

/// What opengdd-build.json claims (§7).
struct BuildClaims {
  /// Whether it parses, and says which package it was built from.
  bool names_package = false;
  std::optional<std::string> package_id;
  double total_tests = 0;
  std::vector<std::string_view> tests_not_passed;
};
BuildClaims build_claims(const View& view);

}  // namespace opengdd
