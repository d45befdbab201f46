#include "core/format/contracts/rows.hpp"

#include <map>
#include <set>
#include <string>

#include "core/format/addresses.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/choices.hpp"
#include "core/format/contracts/conditions.hpp"
#include "core/format/kinds.hpp"
#include "core/format/prose/outline.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/check.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// §10.10: checks the row citations of one file. It reads each cited chapter's outline once.
class RowCitations {
 public:
  explicit RowCitations(Check& check) : check_(check) {}

  void check(const JsonValue& citation) {
    if (const std::string section = section_cited_by(citation.string); !section.empty()) {
      check_section(citation, section);
    } else if (!is_dotted(citation.string)) {
      check_.report(Code::ContractCitationGrammar, citation.mark(),
                    "A citation must be a tuning key, a `contracts.` address, or a section such as "
                    "`02-mechanics.md#combat`.");
    } else if (is_contract_address(citation.string)) {
      check_contract_address(citation);
    } else {
      check_key_citation(check_, citation);
    }
  }

 private:
  void check_contract_address(const JsonValue& citation) {
    const std::string_view name = after(citation.string, '.');
    const std::string path = adoption_path(before(name, '.'));
    if (check_.has(kBrokenFile, path)) return;
    if (!check_.has(kAdoption, before(name, '.'))) {
      check_.report(Code::ContractCitationDangling, citation.mark(),
                    "`{}` names nothing, because there is no adoption {}.", shortened(citation.string),
                    shortened(path));
    } else if (contains(name, ".") && !check_.has(kSuppliedValue, name)) {
      report_unsupplied(check_, citation, check_.has(kContractValue, name));
    }
  }

  void check_section(const JsonValue& citation, const std::string& section) {
    const std::string chapter(before(section, '#'));
    const std::string anchor(after(section, '#'));
    const auto headings = check_.all(kSection, section);
    if (headings.empty() && (!is_chapter_path(chapter) || check_.entry(chapter) == nullptr)) {
      check_.report(Code::ContractCitationDangling, citation.mark(), "The package has no chapter {}.",
                    shortened(chapter));
    } else if (headings.empty()) {
      check_
          .report(Code::ContractCitationDangling, citation.mark(), "No heading of {} has the anchor `{}`.", chapter,
                  shortened(anchor))
          .suggest(check_.nearest(kSection, section));
    } else if (headings.size() > 1) {
      check_
          .report(Code::ContractCitationAmbiguous, citation.mark(),
                  "{} headings of {} have the anchor `{}`. Reword all but one.", headings.size(), chapter,
                  shortened(anchor))
          .note(check_.place_of(headings[0]), "the first")
          .note(check_.place_of(headings[1]), "the second");
    } else {
      const auto [unfixed, is_new] = unfixed_anchors_.try_emplace(chapter);
      if (is_new) unfixed->second = anchors_with_authority_tags(check_, chapter);
      if (!unfixed->second.contains(anchor)) return;
      check_
          .report(Code::ContractCitationAuthority, citation.mark(),
                  "A contract can cite only Fixed text, but this section or one under it has a `DELEGATED:` or "
                  "`PERSONALIZATION:` tag.")
          .note(check_.place_of(headings[0]), "the section");
    }
  }

  Check& check_;
  std::map<std::string, std::set<std::string>> unfixed_anchors_;
};

/// Each row can lack each field, so a small file could otherwise give millions of findings.
constexpr std::size_t kMostMissingFields = 10'000;

bool is_numeric_row_field(const JsonValue& field) { return field["type"].is("number") || field["type"].is("integer"); }

/// What the value should have been, or nothing when its type is right.
std::string_view expected_row_type(const JsonValue& type, const JsonValue& value) {
  if (type.is("number") && !value.is_number()) return "a number";
  if (type.is("integer") && !(value.is_number() && is_whole(value.number))) return "a whole number";
  return (type.is("string") || type.is("citation")) && !value.is_string() ? "text in double quotes" : "";
}

/// §12.1 "Where each member is allowed" and "Combination rules".
void check_row_field_members(Check& check, const JsonValue& field) {
  if (field["required"].exists() && field["when"].exists()) {
    check.report(Code::ContractRowFieldShape, field["required"].name_span(),
                 "A field cannot have both `required` and `when`. Remove `required`.");
  }
  for (const std::string_view member : {"options", "pattern"}) {
    if (!field[member].exists() || field["type"].is("string")) continue;
    check.report(Code::ContractRowFieldShape, field[member].name_span(), "Only a `string` field can have `{}`.",
                 member);
  }
  if (field["within"].exists() && !is_numeric_row_field(field)) {
    check.report(Code::ContractRowFieldShape, field["within"].name_span(),
                 "Only a `number` or `integer` field can have `within`.");
  }
}

/// The field's `within`, when both bounds resolve and are in order.
std::optional<Range> check_bounds(Check& check, const Adoption& adoption, const ResolvedValues& resolved,
                                  const JsonValue& field) {
  const JsonValue& within = field["within"];
  if (!is_bound_pair(within) || !is_numeric_row_field(field)) return std::nullopt;
  const auto resolve = [&](const JsonValue& bound) -> std::optional<double> {
    if (bound.is_string()) {
      report_if_undeclared(check, Code::ContractReference, adoption.declarations, "value", bound.string, bound.mark());
      return number_of(resolved, bound.string);
    }
    if (is_whole(bound.number) || !field["type"].is("integer")) return bound.number;
    check.report(Code::ContractRowFieldShape, bound.span, "The bounds of an `integer` field must be whole numbers.");
    return std::nullopt;
  };
  const auto low = resolve(within.children[0]);
  const auto high = resolve(within.children[1]);
  if (!low || !high) return std::nullopt;
  if (*low <= *high) return Range{*low, *high};
  const auto [lower, upper] = format_apart(*low, *high, Digits::Full);
  check.report(Code::ContractRowFieldShape, within.span, "The lower bound, {}, is above the upper bound, {}.", lower,
               upper);
  return std::nullopt;
}

/// Checks one field down the rows of its set.
class RowFieldChecker {
 public:
  RowFieldChecker(Check& check, RowCitations& citations, const JsonValue& field, std::optional<Range> bounds)
      : check_(check),
        citations_(citations),
        field_(field),
        name_(shortened(field.key)),
        bounds_(bounds),
        options_(strings_of(field["options"])),
        sorted_options_(options_.begin(), options_.end()) {}

  void report_missing(const JsonValue& row) {
    report(Code::ContractRowField, row.mark(), fmt::format("This row needs the field `{}`.", name_));
  }

  void check(const JsonValue& value, bool is_required) {
    if (field_["when"].exists() && !is_required) {
      report(Code::ContractRowField, value.name_span(),
             fmt::format("`{}` does not belong in this row, because its `when` condition does not hold.", name_));
    } else if (const std::string_view expected = expected_row_type(field_["type"], value); !expected.empty()) {
      Finding& finding = report(Code::ContractRowField, value.mark(),
                                fmt::format("`{}` must be {}, but it is {}.", name_, expected, describe_json(value)));
      if (is_numeric_row_field(field_)) offer_unquoted_number(finding, value);
    } else {
      check_value(value);
    }
  }

 private:
  Finding& report(Code code, Span span, const std::string& message) {
    return check_.report(code, span, "{}", message).note(field_.mark(), "the field is declared here");
  }

  void check_value(const JsonValue& value) {
    if (field_["unique"].is_true()) check_unique(value);
    if (field_["type"].is("citation")) citations_.check(value);
    if (field_["type"].is("string")) check_text(value);
    if (!bounds_ || bounds_->contains(value.number)) return;
    report(Code::ContractRowRange, value.span, outside_range_message(value.number, name_, *bounds_));
  }

  void check_unique(const JsonValue& value) {
    const auto [first, is_new] = seen_.emplace(write_json(value), value.mark());
    if (is_new) return;
    check_
        .report(Code::ContractRowField, value.mark(), "`{}` must be unique, and an earlier row has {}.", name_,
                shortened(first->first))
        .note(first->second, "first used here");
  }

  void check_text(const JsonValue& value) {
    if (!options_.empty() && !sorted_options_.contains(value.string)) {
      report(Code::ContractRowChoice, value.mark(), fmt::format("`{}` must be {}.", name_, list_of(options_, "or")))
          .suggest(nearest_name(sorted_options_, value.string));
    }
    if (field_["pattern"].is("kebab-case") && !is_kebab_case(value.string)) {
      report(Code::ContractNameGrammar, value.mark(), fmt::format("`{}` must be {}.", name_, kKebabCaseWords));
    }
  }

  Check& check_;
  RowCitations& citations_;
  const JsonValue& field_;
  std::string name_;
  std::optional<Range> bounds_;
  std::vector<std::string_view> options_;
  NameList sorted_options_;
  std::map<std::string, Span> seen_;
};

void check_row_set(Check& check, const Adoption& adoption, const ResolvedValues& resolved, const JsonValue& set,
                   RowCitations& citations) {
  const Members& fields = adoption.fields_of(set.key);
  std::map<std::string_view, RowFieldChecker> checkers;
  std::vector<const JsonValue*> demanding;
  for (const JsonValue& field : fields) {
    check_row_field_members(check, field);
    check_row_condition_names(check, adoption, field["when"], set.key);
    checkers.try_emplace(field.key, check, citations, field, check_bounds(check, adoption, resolved, field));
    if (field["required"].is_true() || field["when"].exists()) demanding.push_back(&field);
  }
  for (const JsonValue& row : adoption.rows[set.key].elements()) {
    if (adoption.has_too_many_rows()) return;
    const Members carried(row);
    for (const JsonValue& value : carried) {
      if (report_if_undeclared(check, Code::ContractRowField, fields, "row field", value.key, value.name_span()))
        continue;
      const JsonValue& field = fields[value.key];
      field["type"].is("citation") ? refer_to_citation(check, value) : refer_to_names_in_text(check, value);
      checkers.at(value.key).check(value, is_required_in_row(adoption, field, row));
    }
    if (!row.is_object() || check.reported().size() > kMostMissingFields) continue;
    for (const JsonValue* field : demanding) {
      if (!carried.has(field->key) && is_required_in_row(adoption, *field, row))
        checkers.at(field->key).report_missing(row);
    }
  }
}

}  // namespace

bool is_required_in_row(const Adoption& adoption, const JsonValue& field, const JsonValue& row) {
  const JsonValue& when = field["when"];
  return when.exists() ? adoption.row_matches(when["row"], row) && adoption.flags_hold(when["flag"])
                       : field["required"].is_true();
}

void check_contract_rows(Check& check, const Adoption& adoption, const ResolvedValues& resolved) {
  RowCitations citations(check);
  for (const JsonValue& set : adoption.row_sets) {
    if (!set["record"].exists()) {
      check.report(Code::ContractEnvelopeType, set.mark(), "`{}` cannot hold rows until it has fields.",
                   shortened(set.key));
    }
    check_row_set(check, adoption, resolved, set, citations);
    if (adoption.rows.has(set.key)) continue;
    check
        .report(Code::ContractRowsBinding, mark_of_designer_map(adoption, "rows"),
                "`rows` needs the list `{}`, even if it is empty.", shortened(set.key))
        .note(set.mark(), "it is declared here");
    offer_designer_entry(check, fmt::format("Add an empty list `{}`", set.key), "rows", {set.key, "[]"});
  }
  if (adoption.has_too_many_rows()) {
    check.report(Code::ContractRowsShape, mark_of_designer_map(adoption, "rows"),
                 "There are too many rows to hold against this contract's conditions.");
  }
  for (const JsonValue& set : adoption.rows) {
    report_if_undeclared(check, Code::ContractRowsBinding, adoption.row_sets, "row set", set.key, set.name_span());
  }
}

}  // namespace opengdd
