#include "core/table/table_spots.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"
#include "core/model/collections.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/table/cell_text.hpp"

namespace opengdd {
namespace {

std::optional<TableSpot> spot_in_collection(const View& view, std::string_view collection,
                                            std::optional<std::string> row, std::optional<std::string> field) {
  if (!find_collection(view, collection)) return std::nullopt;
  return TableSpot{TableLayout{std::string(collection)}.name(), std::move(row), std::move(field)};
}

std::optional<TableSpot> spot_of_name(const View& view, const Name& name) {
  if (const auto* key = std::get_if<names::Key>(&name))
    return TableSpot{std::string(kTuningTable), key->id, std::string(kValueColumn)};
  if (const auto* collection = std::get_if<names::Collection>(&name))
    return spot_in_collection(view, collection->id, {}, {});
  if (const auto* record = std::get_if<names::Record>(&name))
    return spot_in_collection(view, record->owner, record->id, {});
  const auto* value = std::get_if<names::FieldValue>(&name);
  return value == nullptr ? std::nullopt : spot_in_collection(view, value->collection, value->record, value->field);
}

bool lies_in(const Value& member, std::size_t offset) {
  return member.exists() && Span(member.name_place().in_file().begin - 1, member.place().in_file().end).touches(offset);
}

std::size_t column_marked_by(const Finding& finding, const TableLayout& layout, const TableRow& row) {
  const auto cell = std::ranges::find_if(row.cells, [&](const TableCell& each) {
    return each.is_written() && lies_in(each.value(), finding.place.in_file().begin);
  });
  if (cell != row.cells.end()) return static_cast<std::size_t>(cell - row.cells.begin());
  const auto* missing = finding.fault<MissingField>();
  if (missing == nullptr) return 0;
  const auto column = std::ranges::find(layout.columns, missing->field, &TableColumn::field);
  return column == layout.columns.end() ? 0 : static_cast<std::size_t>(column - layout.columns.begin());
}

std::vector<CellFinding> findings_in_record(const Design& design, const TableLayout& layout, const TableRow& row) {
  std::vector<CellFinding> found;
  const File* file = design.contents(record_path(owned_name(layout.collection, row.id)));
  for (const Finding* finding : file == nullptr ? std::vector<const Finding*>() : editor_findings(*file))
    found.push_back({column_marked_by(*finding, layout, row), finding});
  return found;
}

std::vector<std::vector<CellFinding>> findings_in_keys(const Design& design, const TableLayout& layout,
                                                       const std::vector<TableRow>& rows) {
  std::vector<std::vector<CellFinding>> found(rows.size());
  std::unordered_map<std::string_view, std::size_t> indices;
  for (const TableRow& row : rows) indices.emplace(row.id, indices.size());
  const auto add = [&](std::string_view key, std::string_view column, const Finding* finding) {
    if (const auto index = indices.find(key); index != indices.end())
      found[index->second].push_back({layout.index_of(column).value_or(0), finding});
  };
  const File* file = design.contents(kTuningFile);
  for (const Finding* finding : file == nullptr ? std::vector<const Finding*>() : editor_findings(*file)) {
    const std::size_t offset = finding->place.in_file().begin;
    const auto* false_rule = finding->fault<FalseRule>();
    if (const Rule* rule = false_rule == nullptr ? nullptr : find_rule(design, false_rule->rule)) {
      for (const auto& key : rule->names) add(key, kValueColumn, finding);
    } else if (const std::string& key = entry_at(*file, offset).name(); lies_in(range_entry_of(design, key), offset)) {
      add(key, kMinColumn, finding);
    } else if (const Value entry = entry_of(design, key); lies_in(entry, offset)) {
      add(key, offset < entry.place().in_file().begin ? kKeyColumn : kValueColumn, finding);
    }
  }
  return found;
}

}  // namespace

std::optional<TableSpot> table_spot_at(const Design& design, const File& file, std::optional<std::size_t> offset) {
  const std::string_view collection = collection_of(file.path);
  const bool is_in_collection = file.path.starts_with(collection_path(""));
  // In a collection's own files, a link does not lead away from it.
  if (const auto name = offset && !is_in_collection ? address_at(file, *offset) : std::nullopt) {
    if (auto spot = spot_of_name(design, name->name)) return spot;
  }
  if (file.path == kTuningFile) return TableSpot{std::string(kTuningTable)};
  if (!is_in_collection) return std::nullopt;
  const std::string id(stem_of(file.path));
  if (file.path != record_path(owned_name(collection, id)) || file.path == schema_path(collection))
    return spot_in_collection(design, collection, {}, {});
  for (const Value& field : value_of(design, names::Record{std::string(collection), id}).members()) {
    if (offset && lies_in(field, *offset)) return spot_in_collection(design, collection, id, field.name());
  }
  return spot_in_collection(design, collection, id, {});
}

Name name_of_row(const TableLayout& layout, const std::string& id) {
  return layout.is_tuning() ? Name(names::Key{id}) : Name(names::Record{layout.collection, id});
}

std::optional<FileSpan> home_of_cell(const Design& design, const TableLayout& layout, const TableRow& row,
                                     std::size_t column) {
  const TableCell& cell = row.cells[column];
  return cell.is_written() && cell.value().exists() ? FileSpan::of(cell.value().text_place())
                                                    : home_of(design, name_of_row(layout, row.id));
}

std::vector<std::vector<CellFinding>> findings_in_rows(const Design& design, const TableLayout& layout,
                                                       const std::vector<TableRow>& rows) {
  if (layout.is_tuning()) return findings_in_keys(design, layout, rows);
  std::vector<std::vector<CellFinding>> found;
  found.reserve(rows.size());
  for (const TableRow& row : rows) found.push_back(findings_in_record(design, layout, row));
  return found;
}

}  // namespace opengdd
