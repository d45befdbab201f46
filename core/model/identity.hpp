#pragma once

#include "core/model/value.hpp"

namespace opengdd {

/// Whether a folder with these files is a package: its manifest has an `opengdd` member, or tuning.json lies
/// beside a chapter.
bool is_package(const std::vector<std::string>& file_names, std::string_view manifest_text);

/// §3.
Value manifest_of(const View& view);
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
