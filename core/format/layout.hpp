#pragma once

#include "core/index/check.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

/// §1 rule 6: the names of chapters 01 to 05.
inline constexpr std::array<std::string_view, 5> kFixedChapterFiles{kOverviewFile, kMechanicsFile, "03-content.md",
                                                                    "04-presentation.md", kBuildPlanFile};

/// §1 rule 1, on the package's folder.
void check_required_files(Check& check);
/// §1 rule 6.
void check_chapter_name(Check& check);
/// A chapter or folder that was not read must not pass in silence.
void check_readable(Check& check);

}  // namespace opengdd
