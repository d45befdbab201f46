#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// For tuning.json's syntax error, when spreadsheet rows (a name, a tab, a number) were pasted into `values` or
/// `open`: make each row an entry, or the new number of the key that has its name.
void offer_pasted_rows(ActionList& actions, const Finding& finding);

}  // namespace opengdd
