#pragma once

#include "core/index/file.hpp"

namespace opengdd {

/// findings_of, without echoes, and without a generic `*_SCHEMA` finding where a specific one marks the same text.
std::vector<const Finding*> editor_findings(const File& file);

}  // namespace opengdd
