#pragma once

#include "server/cli/report_forms.hpp"

namespace opengdd {

/// `validate --build`: prints the report on a build record, and returns its outcome's exit code (§7).
/// With no folder, the record is checked alone.
int validate_build(CommandContext& context, const std::string& record, const std::optional<std::string>& folder,
                   ReportFormat format);

}  // namespace opengdd
