#include "core/format/formulas/declarations.hpp"
#include "core/format/formulas/resolver.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

/// The entries of one of the two annotations that can be read at all. A line with a fault stands for each of the rest.
std::vector<const JsonValue*> line_entries(Check& check, const JsonValue& annotation, std::size_t most,
                                           std::vector<FormulaLine>& unread) {
  const auto refuse = [&](const JsonValue& entry, Span span, std::string fault) {
    check.report(Code::AdviceLineInvalid, span, "{}.", fault);
    unread.push_back({.name = entry.key,
                      .collection = std::string(collection_of(check.path())),
                      .role = FormulaRole::Check,
                      .fault = std::move(fault)});
  };
  std::vector<const JsonValue*> entries;
  if (annotation.exists() && !annotation.is_object()) {
    refuse(annotation, annotation.mark(),
           fmt::format("`{}` must be an object with a name for each line, but it is {}", annotation.key,
                       describe_json(annotation)));
  }
  for (const JsonValue& entry : annotation.members()) {
    if (is_annotation(entry)) continue;
    if (entries.size() + unread.size() == most) {
      refuse(entry, entry.name_span(), fmt::format("Only the first {} lines of `{}` are read", most, annotation.key));
      break;
    }
    if (entry.is_string()) {
      entries.push_back(&entry);
    } else {
      refuse(entry, entry.mark(),
             fmt::format("`{}` must be one line of text in double quotes, but it is {}", shortened(entry.key),
                         describe_json(entry)));
    }
  }
  return entries;
}

/// False when it cannot have its name.
bool declare_column(Check& check, const JsonValue& column, const std::string& full_id) {
  const FieldSpec* spec = find_field(check, full_id);
  const Span name = column.name_span();
  if (!kColumnNaming.accepts(column.key)) {
    check.report(Code::AdviceLineInvalid, name, "`{}` cannot name a column. {}", shortened(column.key),
                 kColumnNaming.advice);
    return false;
  }
  if (spec != nullptr ? !spec->is_numeric()
                      : check.has(kField, full_id) || check.is_used(kField, full_id, {Use::Field})) {
    check.report(Code::AdviceLineInvalid, name,
                 "`{}` is already a field. Give the column another name, or to store its results, declare the field as "
                 "a `number` under `record`.",
                 column.key);
    return false;
  }
  // To an editor, a column that the schema declares is that field.
  check.declare(kColumn, full_id, spec == nullptr ? name : Span::at(name.begin), column.string);
  if (spec != nullptr) check.refer(kField, full_id, Use::Incidental, name);
  return true;
}

FormulaLine read_record_line(Check& check, const JsonValue& entry, FormulaRole role) {
  FormulaLine line{entry.key, std::string(collection_of(check.path())), role,
                   parse_formula(entry.string, FormulaGrammar::Expression)};
  check.declare(kFormulaSource, "", Span::at(entry.span.begin), line);
  resolve_formula(check, line);
  const std::string full_id = owned_name(line.collection, line.name);
  if (role != FormulaRole::Check && find_field(check, full_id) != nullptr) {
    if (check.has(kFieldEquation, full_id))
      note_fault(line, {},
                 "has two formulas: this one, and a rule of tuning.json for one of its records. Keep one of them");
    expect_storable(line);
  }
  JsonStringSource source(check.text(), entry.span);
  report_formula(check, line, [&](Span part) { return entry.string.empty() ? entry.span : source.span_of(part); });
  return line;
}

}  // namespace

const Naming kColumnNaming{
    "", [](std::string_view name) { return schema_path(before(name, '.')); },
    [](std::string_view name) { return is_field_name(name) && !is_digit(name.front()) && name != "id"; },
    "Use lowercase letters, digits, `_` and `-`, start with a letter, and do not use `id`."};

void declare_record_lines(Check& check) {
  const JsonValue& root = check.json().root;
  if (!root[kColumnsField].exists() && !root[kChecksField].exists()) return;
  const std::string collection(collection_of(check.path()));
  RecordLines lines;
  std::vector<FormulaLine> unread_columns;
  for (const JsonValue* column : line_entries(check, root[kColumnsField], kMostColumns, unread_columns)) {
    if (declare_column(check, *column, owned_name(collection, column->key)))
      lines.columns.push_back(read_record_line(check, *column, FormulaRole::Expression));
  }
  for (const JsonValue* entry : line_entries(check, root[kChecksField], kMostChecks, lines.checks))
    lines.checks.push_back(read_record_line(check, *entry, FormulaRole::Check));
  if (check.json().error) {
    lines = {};
    if (root[kChecksField].exists()) {
      lines.checks.push_back({.name = std::string(kChecksField),
                              .collection = collection,
                              .role = FormulaRole::Check,
                              .fault = fmt::format("{} cannot be read", check.path())});
    }
  }
  check.declare(kRecordLines, collection, {}, std::move(lines));
}

}  // namespace opengdd
