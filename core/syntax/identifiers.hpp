#pragma once

#include <string_view>
#include <vector>

#include "core/text/span.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

constexpr bool is_segment_char(char c) { return is_word(c) || c == '-'; }
constexpr bool is_address_char(char c) { return is_segment_char(c) || c == '.'; }

/// §1: groups of lowercase letters and digits, joined by single hyphens.
bool is_kebab_case(std::string_view name);
/// The same for a message.
constexpr std::string_view kKebabCaseWords = "lowercase words joined by hyphens, as in `spike-pit`";

/// §4: letters, digits, `_` and `-`, with no hyphen at either end.
bool is_segment(std::string_view name);

/// §12.1: a segment in lower case that does not start with `_`.
bool is_field_name(std::string_view name);

/// §12.2: two or more segments, joined by single dots.
bool is_dotted(std::string_view token);

/// The length of the longest run of dot-joined segments that starts `text`, or 0.
std::size_t address_length(std::string_view text);

/// Every whole dotted name in running text: `dash.speed`, but no part of `x@y.z` or `café.au`.
std::vector<Span> dotted_words(std::string_view text);

}  // namespace opengdd
