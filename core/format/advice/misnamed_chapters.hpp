#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// Whether a path is Markdown at the package's root that is no chapter.
bool is_loose_markdown(std::string_view path);

/// ADVICE_NOT_A_CHAPTER, on the text of such a file.
void check_misnamed_chapter(Check& check);

/// A chapter's name for such a file that no other file has, or nothing when the numbers have run out.
std::string chapter_name_for(const View& view, std::string_view path);

}  // namespace opengdd
