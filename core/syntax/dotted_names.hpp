#pragma once

// What the spelling of a dotted name says, whatever the package holds.

#include <string>
#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

/// §12.2: what a dotted token is.
enum class TokenClass { MechanismPath, Version, FileMention, TuningCitation };

TokenClass classify_token(std::string_view dotted);
bool is_reserved_segment(std::string_view segment);
bool is_reserved_extension(std::string_view segment);
/// The seven maps of direction.json whose entries have two-part addresses.
bool is_direction_group(std::string_view segment);
/// §9.6: whether a group, or the address of one of its entries, is of the three that a test must cover.
bool is_promise(std::string_view address);
/// Whether a dotted token ends like a file's name, as `hero.png` does.
bool looks_like_file_name(std::string_view dotted);
bool is_file_or_site_name(std::string_view dotted);
/// The dotted words of a text that may be addresses: both of `gap.width/dash.speed`, but none in a path or a URL.
std::vector<Span> names_in_text(std::string_view text);

/// Why §4 does not allow this tuning key, as a sentence, or nothing.
std::string key_grammar_fault(std::string_view key);
std::vector<std::string> reserved_word_faults(std::string_view key);
bool is_legal_key(std::string_view key);

}  // namespace opengdd
