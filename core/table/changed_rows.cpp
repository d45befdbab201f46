#include "core/table/changed_rows.hpp"
#include <algorithm>
#include <span>

#include "core/index/paths.hpp"
#include "core/model/columns.hpp"
#include "core/model/occurrences.hpp"

namespace opengdd {
namespace {

/// Whether it may read a record that no chain of its own record's links leads to, or a formula that is not its own.
bool reads_far(const Design& design, const FormulaLine& line) {
  return std::ranges::any_of(
             line.mentions,
             [&](const FormulaMention& mention) {
               using enum FormulaMention::Kind;
               const bool is_column = (mention.kind == Field || mention.kind == Column) &&
                                      find_column(design, before(mention.id, '.'), after(mention.id, '.')) != nullptr;
               return (is_column && mention.local != 0) || mention.kind == Collection || mention.kind == Figure ||
                      mention.kind == Function || (mention.kind == Key && formula_for(design, mention.id) != nullptr);
             }) ||
         std::ranges::count(line.syntax.nodes, FormulaNode::Kind::Index, &FormulaNode::kind) > 0;
}

/// No chain of links that it follows is longer.
std::size_t reach_of(const FormulaLine& line) {
  return static_cast<std::size_t>(std::ranges::count_if(line.mentions, [](const FormulaMention& mention) {
    return mention.type.kind == FormulaType::Kind::Record || mention.type.kind == FormulaType::Kind::List;
  }));
}

std::optional<names::Record> record_at(std::string_view path) {
  names::Record record{std::string(collection_of(path)), std::string(stem_of(path))};
  const bool is_record = path == record_path(owned_name(record.owner, record.id)) && path != schema_path(record.owner);
  return is_record ? std::optional(std::move(record)) : std::nullopt;
}

/// Adds the records that link to one of `paths`. False when a rule or a line names one of those itself, since any
/// computed cell may then depend on it.
bool add_readers(const Design& design, const std::set<std::string>& paths, std::set<std::string>& readers) {
  for (const std::string& path : paths) {
    const auto record = record_at(path);
    for (const Occurrence& use : record ? occurrences_of(design, *record) : std::vector<Occurrence>()) {
      if (use.use == Use::Rule) return false;
      if (use.use == Use::Field) readers.insert(use.file->path);
    }
  }
  return true;
}

/// `paths`, and the records whose computed cells may read them. Nothing when that could be any record.
std::optional<std::set<std::string>> with_readers(const Design& design, std::span<const FormulaLine> columns,
                                                  std::set<std::string> paths) {
  if (std::ranges::any_of(paths, [](const std::string& path) { return path.ends_with(".json") && !record_at(path); }))
    return std::nullopt;
  if (std::ranges::any_of(columns, [&](const FormulaLine& column) { return reads_far(design, column); }))
    return std::nullopt;
  std::size_t reach = 0;
  for (const FormulaLine& column : columns) reach += reach_of(column);
  for (std::size_t links = 0;; ++links) {
    std::set<std::string> readers;
    if (!add_readers(design, paths, readers)) return std::nullopt;
    const std::size_t known = paths.size();
    if (links < reach) paths.merge(readers);
    if (paths.size() == known) return paths;
  }
}

}  // namespace

std::optional<std::set<std::string>> rows_changed_by(const Design& design, const TableLayout& layout,
                                                     const std::set<std::string>& paths) {
  std::set<std::string> ids;
  // Any cell may follow from a figure, and that from anything.
  const auto is_key = [&](const WrittenFormula& each) { return keeping_of(design, *each.line) != Keeping::Shown; };
  if (std::ranges::any_of(fence_lines_of(design), is_key)) return std::nullopt;
  if (layout.is_tuning()) return with_readers(design, {}, paths) ? std::optional(ids) : std::nullopt;
  if (paths.contains(schema_path(layout.collection))) return std::nullopt;
  const auto columns = columns_of(design, layout.collection);
  const bool has_open_field =
      layout.schema != nullptr && std::ranges::any_of(layout.schema->fields, &FieldSpec::is_open);
  const auto touched = columns.empty() && !has_open_field ? paths : with_readers(design, columns, paths);
  if (!touched) return std::nullopt;
  for (const std::string& path : *touched) {
    if (const auto record = record_at(path); record && record->owner == layout.collection) ids.insert(record->id);
  }
  return ids;
}

}  // namespace opengdd
