#include "core/model/columns.hpp"

#include "core/format/formulas/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/text/slips.hpp"

namespace opengdd {
namespace {

const RecordLines& lines_of_collection(const View& view, std::string_view collection) {
  static const RecordLines kNoLines;
  const RecordLines* lines = view.find(kRecordLines, collection);
  return lines == nullptr ? kNoLines : *lines;
}

std::string_view first_field_of(const View& view, const FormulaLine* line) {
  // Columns may lie on a cycle.
  for (std::size_t followed = 0; line != nullptr && followed <= kMostColumns; ++followed) {
    const FormulaLine* next = nullptr;
    for (const FormulaMention& mention : line->mentions) {
      if (before_last(mention.id, '.') != line->collection) continue;
      const std::string_view name = after_last(mention.id, '.');
      if (mention.kind == FormulaMention::Kind::Field) return name;
      if (mention.kind == FormulaMention::Kind::Column && next == nullptr)
        next = find_column(view, line->collection, name);
    }
    line = next;
  }
  return {};
}

}  // namespace

std::span<const FormulaLine> columns_of(const View& view, std::string_view collection) {
  return lines_of_collection(view, collection).columns;
}

std::span<const FormulaLine> checks_of(const View& view, std::string_view collection) {
  return lines_of_collection(view, collection).checks;
}

const FormulaLine* find_column(const View& view, std::string_view collection, std::string_view name) {
  const auto columns = columns_of(view, collection);
  const auto found = std::ranges::find(columns, name, &FormulaLine::name);
  return found == columns.end() ? nullptr : &*found;
}

std::vector<const FormulaLine*> all_formula_lines(const View& view) {
  std::vector<const FormulaLine*> lines;
  for (const WrittenFormula& written : fence_lines_of(view)) lines.push_back(written.line);
  for (const Collection& collection : collections_of(view)) {
    for (const FormulaLine& column : columns_of(view, collection.id)) lines.push_back(&column);
    for (const FormulaLine& check : checks_of(view, collection.id)) lines.push_back(&check);
  }
  return lines;
}

std::vector<const FormulaLine*> all_checks_of(const View& view) {
  std::vector<const FormulaLine*> lines = all_formula_lines(view);
  std::erase_if(lines, [](const FormulaLine* line) { return line->role != FormulaRole::Check; });
  return lines;
}

std::vector<const FormulaLine*> figures_and_columns_of(const View& view) {
  std::vector<const FormulaLine*> lines = all_formula_lines(view);
  std::erase_if(lines, [](const FormulaLine* line) {
    return line->role != (line->collection.empty() ? FormulaRole::Figure : FormulaRole::Expression);
  });
  return lines;
}

std::vector<Record> records_for(const View& view, const FormulaLine& line) {
  return line.collection.empty() ? std::vector<Record>(1) : records_of(view, {line.collection});
}

std::string address_of_result(const FormulaLine& line, const Record& record) {
  return record.id.empty() ? line.name
                           : address_of(names::FieldValue{line.collection, std::string(record.id), line.name});
}

std::string_view misspelling_of(const View& view, std::string_view owner, const Value& holder, std::string_view field,
                                bool is_list) {
  for (const Value& member : holder.members()) {
    const std::string& name = member.name();
    const bool differs_in_number =
        is_list && member.is_list() && (name + 's' == field || std::string(field) + 's' == name);
    if ((differs_in_number || is_slip(name, field)) && !view.has(kField, owned_name(owner, name))) return name;
  }
  return {};
}

Place place_of_check(const View& view, const FormulaLine& check) {
  if (check.collection.empty()) return where_written(view, check).value().mark();
  const Value checks = Value::of_file(view, schema_path(check.collection))[kChecksField];
  return (checks[check.name].exists() ? checks[check.name] : checks).place();
}

Place place_of_check(const View& view, const Record& record, const FormulaLine& check) {
  const Value field = record.fields[first_field_of(view, &check)];
  return (field.exists() ? field : record.fields).mark();
}

}  // namespace opengdd
