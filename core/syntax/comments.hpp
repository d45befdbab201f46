#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

// What an author keeps from readers. Each function gives its spans in order, and none overlap.

/// The comments of a chapter, outside code:
/// - `<!-- … -->`, also in the fantasy block and in front matter;
/// - `[//]: # (…)` and its variants, and any link definition that no visible text uses;
/// - `# …` in front matter;
/// - the notes in a `test` block.
std::vector<Span> comments_in_chapter(std::string_view chapter);

/// The members whose names start with `_`, other than `kept`, and the comments that JSON forbids. It need not parse.
std::vector<Span> notes_in_json(std::string_view json, std::initializer_list<std::string_view> kept = {});

}  // namespace opengdd
