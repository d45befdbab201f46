#include "core/format/columns/lines.hpp"

#include <tuple>

#include "core/format/collections/schema_shape.hpp"
#include "core/format/columns/line_reader.hpp"
#include "core/format/members.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

/// A column that is read in the course of computing itself has no number.
void break_cycles(Check& check, std::vector<RecordLine>& columns, const Members& written) {
  const auto reaches = [&](std::size_t target) {
    std::vector<bool> seen(columns.size());
    std::vector<const RecordLine*> waiting{&columns[target]};
    while (!waiting.empty() && !seen[target]) {
      const RecordLine& line = *waiting.back();
      waiting.pop_back();
      for (const LineInput& input : line.inputs) {
        if (!input.body.empty()) waiting.push_back(&input.body.front());
        if (input.kind != LineInput::Kind::Column || seen[input.column]) continue;
        seen[input.column] = true;
        waiting.push_back(&columns[input.column]);
      }
    }
    return static_cast<bool>(seen[target]);
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!reaches(i)) continue;
    columns[i].fault = fmt::format("The column `{}` depends on itself", columns[i].name);
    check.report(Code::AdviceLineInvalid, written[columns[i].name].name_span(), "{}.", columns[i].fault);
  }
}

/// The entries of one of the two annotations that can be read at all. A line with a fault stands for each of the rest.
std::vector<const JsonValue*> line_entries(Check& check, const JsonValue& annotation, std::size_t most,
                                           std::vector<RecordLine>& unread) {
  const auto refuse = [&](const JsonValue& entry, Span span, std::string fault) {
    check.report(Code::AdviceLineInvalid, span, "{}.", fault);
    unread.push_back({.name = entry.key, .fault = std::move(fault)});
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

bool has_usable_name(Check& check, const JsonValue& column, const std::string& full_name) {
  if (!kColumnNaming.accepts(column.key)) {
    check.report(Code::AdviceLineInvalid, column.name_span(), "`{}` cannot name a column. {}", shortened(column.key),
                 kColumnNaming.advice);
  } else if (check.has(kField, full_name) || check.is_used(kField, full_name, {Use::Field})) {
    check.report(Code::AdviceLineInvalid, column.name_span(), "`{}` is already a field. Give the column another name.",
                 column.key);
  } else {
    return true;
  }
  return false;
}

}  // namespace

const Naming kColumnNaming{
    "", [](std::string_view name) { return schema_path(before(name, '.')); },
    [](std::string_view name) { return is_field_name(name) && !is_digit(name.front()) && name != "id"; },
    "Use lowercase letters, digits, `_` and `-`, start with a letter, and do not use `id`."};

bool LineInput::operator==(const LineInput& other) const {
  return std::tie(kind, scope, path, column, body, is_open) ==
         std::tie(other.kind, other.scope, other.path, other.column, other.body, other.is_open);
}

void declare_record_lines(Check& check) {
  const JsonValue& root = check.json().root;
  if (!root[kColumnsField].exists() && !root[kChecksField].exists()) return;
  const std::string_view collection = collection_of(check.path());
  std::vector<const JsonValue*> columns;
  std::vector<std::string_view> column_names;
  std::vector<RecordLine> unread_columns;
  for (const JsonValue* column : line_entries(check, root[kColumnsField], kMostColumns, unread_columns)) {
    const std::string full_name = owned_name(collection, column->key);
    if (!has_usable_name(check, *column, full_name)) continue;
    check.declare(kColumn, full_name, column->name_span(), column->string);
    columns.push_back(column);
    column_names.emplace_back(column->key);
  }

  RecordLines lines;
  for (const JsonValue* column : columns)
    lines.columns.push_back(read_record_line(check, *column, RecordLineRole::Column, column_names));
  break_cycles(check, lines.columns, Members(root[kColumnsField]));
  for (const JsonValue* entry : line_entries(check, root[kChecksField], kMostChecks, lines.checks)) {
    lines.checks.push_back(read_record_line(check, *entry, RecordLineRole::Check, column_names));
  }
  if (check.json().error) {
    lines = {};
    if (root[kChecksField].exists())
      lines.checks.push_back(
          {.name = std::string(kChecksField), .fault = fmt::format("{} cannot be read", check.path())});
  }
  check.declare(kRecordLines, collection, {}, std::move(lines));
}

}  // namespace opengdd
