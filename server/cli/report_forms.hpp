#pragma once

#include "core/language/report.hpp"
#include "core/model/datum.hpp"
#include "server/cli/context.hpp"
#include "server/operations/problems.hpp"

namespace opengdd {

/// The lists that a text report shows even when they are empty. Each includes the ones before it.
enum class ReportSections : std::uint8_t { Findings, Safety, Hints };

/// `subject` is "package" or "build". Its own `fields` go between the validator's and the lists.
std::string json_report(std::string_view subject, std::initializer_list<Datum::Member> fields, const Report& report);

/// Everything from the "Result" line on. In color, each finding also shows its source line.
std::string text_report(const Report& report, std::string_view verdict, ReportSections sections, bool in_color);

/// GitHub Actions' workflow commands. `path_of` gives the path, from the current folder, of a file that a report names.
std::string github_report(const CommandContext& context, const Report& report,
                          const std::function<std::string(std::string_view file)>& path_of);

}  // namespace opengdd
