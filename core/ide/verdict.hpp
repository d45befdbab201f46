#pragma once

#include "core/index/codes.hpp"

namespace opengdd {

constexpr bool is_advice(Severity severity) { return severity == Severity::Advice || severity == Severity::Faint; }

/// "PASS", "PASS WITH WARNINGS" or "FAIL".
std::string_view verdict_of(std::size_t errors, std::size_t warnings);

}  // namespace opengdd
