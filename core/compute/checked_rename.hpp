#pragma once

#include <string_view>

#include "core/model/edits/change.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// As `rename`, but fails where a formula would then give another result with the default answers, as one that finds a
/// record by a quoted id may. Results that would keep the designer waiting are not compared.
Result<Change> rename_keeping_results(Package& package, const Name& name, std::string_view part);

}  // namespace opengdd
