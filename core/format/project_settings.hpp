#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

// `.opengdd-lsp.json`: what a team has settled about this tool's advice. It is no part of OpenGDD.

constexpr int kSettingsVersion = 1;
constexpr std::string_view kAcceptedNamesField = "acceptedNames";

const Shape& settings_shape();
void check_settings(Check& check);
/// A FileType's `sift`: drops the advice that the settings switch off.
void drop_unwanted_advice(Check& check);

}  // namespace opengdd
