#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For inline code that was never meant as a citation.
void offer_backtick_removal(ActionList& actions, const Finding& finding);
/// The same, only for what looks like `hero.png`: that is far more likely a file than a number that has yet to be made.
void offer_file_mention(ActionList& actions, const Finding& finding);

}  // namespace opengdd
