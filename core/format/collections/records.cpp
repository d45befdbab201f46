#include "core/format/collections/records.hpp"

#include <map>

#include "core/format/addresses.hpp"
#include "core/format/advice/stale_names.hpp"
#include "core/format/collections/links.hpp"
#include "core/format/json_file.hpp"
#include "core/format/members.hpp"
#include "core/format/shape.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using Grids = std::vector<const JsonValue*>;

bool check_row_counts(Findings findings, const Grids& grids) {
  const JsonValue& first = *grids.front();
  bool agree = true;
  for (const JsonValue* grid : grids) {
    const std::size_t rows = grid->children.size();
    if (rows > 0 && (rows == first.children.size() || first.children.empty())) continue;
    const std::string fault =
        rows == 0 ? "needs at least one row"
                  : fmt::format("has {}, but `{}` has {}", count_of(rows, "row"), first.key, first.children.size());
    findings.report(Code::ContentLayerRowMismatch, grid->mark(), "The grid `{}` {}.", grid->key, fault)
        .with_data("diagnostic", "layer-row-mismatch");
    agree = false;
  }
  return agree;
}

/// The width that most rows have, so that the odd row is the one blamed.
std::size_t usual_width(const Grids& grids) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::size_t usual = 0;
  for (const JsonValue* grid : grids) {
    for (const JsonValue& row : grid->children) {
      const std::size_t width = count_scalars(row.string);
      if (width > 0 && ++rows_of_width[width] > rows_of_width[usual]) usual = width;
    }
  }
  return usual;
}

/// §7a "Dimensions": a record's grids are not empty, and all have one size.
void check_grids(Findings findings, const RecordSchema& schema, const JsonValue& record) {
  Grids grids;
  for (const JsonValue& value : record.members()) {
    const FieldSpec* spec = schema.field(value.key);
    if (spec != nullptr && spec->type == FieldType::Grid && value.is_list_of(JsonType::String)) grids.push_back(&value);
  }
  // The schema's first grid is the measure of the others.
  std::sort(grids.begin(), grids.end(),
            [&](const JsonValue* a, const JsonValue* b) { return schema.field(a->key) < schema.field(b->key); });
  if (grids.empty() || !check_row_counts(findings, grids)) return;

  const std::size_t usual = usual_width(grids);
  for (const JsonValue* grid : grids) {
    for (const JsonValue& row : grid->children) {
      const std::size_t width = count_scalars(row.string);
      if (width > 0 && width == usual) continue;
      findings
          .report(Code::ContentLayerColumnMismatch, row.mark(), "This row of `{}` has {}, but {}.", grid->key,
                  count_of(width, "cell"),
                  usual == 0 ? "a row needs at least one" : fmt::format("the other rows have {}", usual))
          .with_data("diagnostic", "layer-column-mismatch");
    }
  }
}

/// Each record and list entry can lack each field, so a small package could otherwise give millions of findings.
constexpr std::size_t kMostMissingInRecord = 100;

/// By a unique field's name and one value's JSON text. The fact counts the unique values before it in its record.
constexpr Kind<std::size_t> kUniqueValue{};

std::string unique_value_name(const FieldSpec& spec, const JsonValue& value) {
  return spec.full_name + '=' + write_json(value);
}

bool is_forbidden_in(const FieldSpec& spec, const JsonValue& object) { return spec.when && !holds(*spec.when, object); }

/// Visits each value that the schema declares and allows, at any depth of lists.
template <typename Visit>
void for_each_field(const RecordSchema& schema, const JsonValue& object, Visit& visit) {
  for (const JsonValue& value : object.members()) {
    const FieldSpec* spec = schema.field(value.key);
    if (spec == nullptr || is_forbidden_in(*spec, object)) continue;
    visit(*spec, value);
    if (!spec->of) continue;
    for (const JsonValue& entry : value.elements()) for_each_field(*spec->of, entry, visit);
  }
}

void refer_to_fields(Check& check, const JsonValue& object, std::string_view owner) {
  for (const JsonValue& value : object.members()) {
    if (!is_segment(value.key) || is_annotation(value)) continue;
    const std::string field = owned_name(owner, value.key);
    // At the top level, the key stands first of all for this record's own value.
    check.refer(kField, field, Use::Field, value.name_span(), contains(owner, ".") ? value.name_span() : Span());
    for (const JsonValue& entry : value.elements()) refer_to_fields(check, entry, field);
  }
}

/// What the value should have been, or nothing when its type is right.
std::string_view expected_type(const FieldSpec& spec, const JsonValue& value) {
  if (spec.is_open && value.is_null()) return "";
  switch (spec.type) {
    case FieldType::Number: return value.is_number() ? "" : "a number";
    case FieldType::Integer: return value.is_number() && is_whole(value.number) ? "" : "a whole number";
    case FieldType::String: return value.is_string() ? "" : "text in double quotes";
    case FieldType::Grid: return value.is_list_of(JsonType::String) ? "" : "a list with one string for each row";
    case FieldType::List: return value.is_list_of(JsonType::Object) ? "" : "a list of objects";
    case FieldType::Link: break;
  }
  return "";
}

/// What an undeclared field may be a slip for.
std::vector<std::string_view> absent_fields(const RecordSchema& schema, const JsonValue& object) {
  std::vector<std::string_view> absent;
  if (schema.fields.size() > kMostUnsortedNames) return absent;
  for (const FieldSpec& spec : schema.fields) {
    if (!object[spec.name].exists()) absent.emplace_back(spec.name);
  }
  return absent;
}

class RecordChecker {
 public:
  explicit RecordChecker(Check& check) : check_(check) {}

  /// §1b rule 2: which fields are there.
  void check_presence(const RecordSchema& schema, const JsonValue& object) {
    std::optional<std::vector<std::string_view>> absent;
    for (const JsonValue& value : object.members()) {
      const FieldSpec* spec = schema.field(value.key);
      if (spec == nullptr && !is_annotation(value)) {
        if (!absent) absent = absent_fields(schema, object);
        report_undeclared(value, *absent).is_echo = schema.unread.contains(ascii_lower(value.key));
      }
      if (spec == nullptr || !is_forbidden_in(*spec, object)) continue;
      report(value.name_span(), *spec,
             fmt::format("`{}` does not belong here, because its `when` condition does not hold.", value.key));
    }
    check_required(schema, object);
  }

  /// §1b rule 2: what one field holds.
  void operator()(const FieldSpec& spec, const JsonValue& value) {
    if (spec.is_unique) check_unique(spec, value);
    if (spec.type == FieldType::Link) {
      const std::size_t earlier = check_.reported().size();
      check_links(check_, spec, value);
      for (Finding& finding : check_.reported().subspan(earlier)) finding.is_echo = spec.is_faulty;
    } else if (const std::string_view expected = expected_type(spec, value); !expected.empty()) {
      Finding& finding = report(
          value.mark(), spec, fmt::format("`{}` must be {}, but it is {}.", spec.name, expected, describe_json(value)));
      if (spec.is_numeric()) offer_unquoted_number(finding, value);
    } else if (spec.type == FieldType::String) {
      check_text(spec, value);
    }
    for (const JsonValue& entry : value.elements()) {
      if (spec.of && entry.is_object()) check_presence(*spec.of, entry);
    }
  }

 private:
  Finding& report(Span span, const FieldSpec& spec, const std::string& message) {
    Finding& finding = check_.report(Code::CollectionRecordSchema, span, "{}", message);
    finding.is_echo = spec.is_faulty;
    return finding.note(check_.place_of(kField, spec.full_name), "the field is declared here");
  }

  void check_required(const RecordSchema& schema, const JsonValue& object) {
    const Members held(object);
    for (const std::size_t index : schema.demanding) {
      const FieldSpec& spec = schema.fields[index];
      if (missing_fields_ == kMostMissingInRecord) return;
      if (!spec.is_required_in(object)) continue;
      const JsonValue& value = held[spec.name];
      if (!value.exists()) {
        ++missing_fields_;
        report(object.mark(), spec, fmt::format("The required field `{}` is missing.", spec.name))
            .because(MissingField{spec.name});
      } else if (spec.type == FieldType::Link && holds_no_link(value)) {
        report(value.span, spec,
               fmt::format("`{}` is required, so it must link to a record of `{}`.", spec.name, spec.to));
      }
    }
  }

  Finding& report_undeclared(const JsonValue& value, const std::vector<std::string_view>& absent) {
    return check_
        .report(Code::CollectionRecordSchema, value.name_span(),
                "`{}` is not a field in {}. Declare it there, or start its name with `_` to make it a note.",
                shortened(value.key), kSchemaFileName)
        .suggest(nearest_of(absent, value.key));
  }

  void check_text(const FieldSpec& spec, const JsonValue& value) {
    if (!spec.options.empty() && !spec.allowed.contains(value.string)) {
      report(value.mark(), spec, fmt::format("`{}` must be {}.", spec.name, list_of(spec.options, "or")))
          .suggest(nearest_of(spec.options, value.string));
    } else if (spec.must_be_kebab_case && !is_kebab_case(value.string)) {
      report(value.mark(), spec, fmt::format("`{}` must be {}.", spec.name, kKebabCaseWords));
    }
  }

  void check_unique(const FieldSpec& spec, const JsonValue& value) {
    const std::size_t ordinal = unique_values_++;
    const auto holders = check_.all(kUniqueValue, unique_value_name(spec, value));
    if (holders.empty()) return;
    const auto first = holders.front();
    if (check_.is_own(first) && *first == ordinal) return;
    check_
        .report(Code::CollectionRecordSchema, value.mark(), "`{}` must be unique, and {} is already used in {}.",
                spec.name, shortened(write_json(value)), after_last(first.path(), '/'))
        .note(check_.place_of(first), "first used here");
  }

  Check& check_;
  std::size_t unique_values_ = 0;
  std::size_t missing_fields_ = 0;
};

}  // namespace

const Naming kRecordNaming{"§1b", record_path, is_kebab_case, kKebabCaseAdvice, true};
const Naming kFieldValueNaming{.section = "§1b",
                               .home = [](std::string_view name) { return record_path(before_last(name, '.')); },
                               .advice = "Rename its field, or its record."};

std::string record_name_of(std::string_view path) { return owned_name(collection_of(path), stem_of(path)); }

void declare_record(Check& check) {
  check_json_syntax(check, Code::CollectionRecordJson);
  const JsonValue& record = check.json().root;
  if (!record.is_object() && !check.json().error) {
    check.report(Code::CollectionRecordShape, record.mark(), "A record must be one object in {{ }}, but it is {}.",
                 describe_json(record));
    return;
  }
  const std::string name = record_name_of(check.path());
  check.declare(kRecord, name);
  for (const JsonValue& value : record.members()) {
    if (is_annotation(value) || !is_segment(value.key)) continue;
    check.declare(kFieldValue, owned_name(name, value.key), value.name_span(), {value.type, value.number});
  }
  refer_to_fields(check, record, collection_of(check.path()));
}

void derive_record_facts(Check& check) {
  const JsonValue& record = check.json().root;
  const RecordSchema* schema = check.find(kSchema, collection_of(check.path()));
  for (const JsonValue& value : record.members()) {
    const FieldSpec* spec = schema == nullptr ? nullptr : schema->field(value.key);
    if (spec != nullptr && spec->type == FieldType::Grid) continue;
    refer_to_names_in_text(check, value);
    check_stale_names(check, value);
  }
  if (schema == nullptr) return;
  std::size_t unique_values = 0;
  auto declare = [&](const FieldSpec& spec, const JsonValue& value) {
    if (spec.is_unique) check.declare(kUniqueValue, unique_value_name(spec, value), value.mark(), unique_values++);
    if (spec.type == FieldType::Link) declare_links(check, spec, value);
  };
  for_each_field(*schema, record, declare);
}

void check_record(Check& check) {
  const JsonValue& record = check.json().root;
  const RecordSchema* schema = check.find(kSchema, collection_of(check.path()));
  if (schema == nullptr || !record.is_object()) return;
  RecordChecker checker(check);
  checker.check_presence(*schema, record);
  for_each_field(*schema, record, checker);
  check_grids(check, *schema, record);
}

}  // namespace opengdd
