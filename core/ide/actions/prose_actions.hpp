#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// Whether a dotted token ends like a file's name, as `hero.png` does.
bool looks_like_file_name(std::string_view token);

/// For inline code that was never meant as a citation.
void offer_backtick_removal(ActionList& actions, const Finding& finding);

/// On a number in prose: cite a key that holds it, or move it into tuning.json under a new key.
void offer_number_refactorings(ActionList& actions, Span range);

}  // namespace opengdd
