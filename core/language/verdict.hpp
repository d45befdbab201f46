#pragma once

#include "core/index/finding.hpp"

namespace opengdd {

/// "PASS", "PASS WITH WARNINGS" or "FAIL".
std::string_view verdict_of(std::size_t errors, std::size_t warnings);

/// A build record is no part of the package's verdict: it has an outcome of its own.
bool belongs_to_package(const Finding& finding);

}  // namespace opengdd
