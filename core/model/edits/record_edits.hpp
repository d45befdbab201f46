#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/index/faults.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"

namespace opengdd {

/// With the field that was wanted, the links back, and its required fields, of which links and options are blank.
/// Its first value is selected. Nothing when no such record could mend the fault.
std::optional<Change> create_record(Editor& editor, const MissingRecord& missing);

struct AddedFields {
  Change change;
  std::vector<std::string> names;
};

/// For the record or list entry that a finding marks at `mark`.
std::optional<AddedFields> add_required_fields(Editor& editor, const Place& mark);
/// Whether the way back is a single link, and another record that it could lead to names the target too.
bool is_contested(const Design& design, const OneWayLink& link);
/// Nothing when the other record's field is taken, or may not be there.
std::optional<Change> link_back(Editor& editor, const OneWayLink& link);

}  // namespace opengdd
