#include "core/syntax/json_tables.hpp"

#include <algorithm>
#include <utility>

#include "core/syntax/json_reader.hpp"

namespace opengdd {
namespace {

using ScanPlace = TableScanState::Place;

void scan_root(JsonReader& reader, TableScanState& state, JsonPart& part) {
  const bool is_object = reader.open_object(part.root);
  if (!is_object) reader.read_root(part.root);
  state.place = is_object ? ScanPlace::InRoot : ScanPlace::AfterRoot;
}

void scan_field(JsonReader& reader, TableScanState& state, JsonPart& part) {
  part.role = JsonPart::Role::Field;
  const auto index = static_cast<std::size_t>(std::ranges::find(kTableNames, part.root.key) - kTableNames.begin());
  part.table = static_cast<Table>(index);
  if (part.table != Table::None) part.occurrence = ++state.seen.at(index);
  if (part.table != Table::None && reader.open_object(part.root)) {
    state = {ScanPlace::InTable, true, part.table, state.seen};
  } else {
    reader.read_member_value(part.root, 1);
  }
}

void scan_entry(JsonReader& reader, const TableScanState& state, JsonPart& part) {
  part.role = JsonPart::Role::Entry;
  part.table = state.table;
  part.occurrence = state.seen.at(static_cast<std::size_t>(state.table));
  reader.read_member_value(part.root, 2);
}

}  // namespace

std::size_t scan_table_part(std::string_view text, std::size_t offset, TableScanState& state, JsonPart& part) {
  JsonReader reader(text, offset, part, offset);
  if (state.place == ScanPlace::BeforeRoot) {
    scan_root(reader, state, part);
  } else if (state.place == ScanPlace::AfterRoot) {
    part.role = JsonPart::Role::Closer;
    reader.read_end();
    state.place = ScanPlace::Done;
  } else if (!reader.read_key(part.root, std::exchange(state.is_first_member, false))) {
    part.role = JsonPart::Role::Closer;
    state.place = state.place == ScanPlace::InTable ? ScanPlace::InRoot : ScanPlace::AfterRoot;
    state.table = Table::None;
  } else if (state.place == ScanPlace::InRoot) {
    scan_field(reader, state, part);
  } else {
    scan_entry(reader, state, part);
  }
  return reader.offset();
}

}  // namespace opengdd
