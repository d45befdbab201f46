#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

/// The options that a column's texts choose among, if they are a few short words, each used twice on average. An option
/// is kebab-case, so "Raw Stuff" stays text rather than lose its spelling.
std::vector<std::string> options_among(const std::vector<std::string_view>& texts);

/// The first of the few texts that alone keep a sheet's column from having options, such as `material.`.
std::optional<std::string_view> stray_among_options(const std::vector<std::string_view>& texts);

/// An option that one cell has, and that is nearly a common one.
struct OptionSlip {
  std::string_view text;
  std::string meant;
};

std::optional<OptionSlip> slip_among_options(const std::vector<std::string_view>& texts);

}  // namespace opengdd
