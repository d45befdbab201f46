#include "core/format/contracts/templates.hpp"

#include "core/format/contracts/conditions.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/contracts/rows.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

Template::Template(const Adoption& adoption, std::string_view source, const JsonValue& template_json)
    : json(template_json),
      bindings(json["bindings"]),
      placeholders(placeholders_of_template(source, json)),
      adoption_(adoption) {
  if (is_per_row()) read_fields_.insert("id");
  for (const JsonValue& field : Members(json["when"]["row"])) read_fields_.insert(field.key);
  for (const JsonValue& binding : bindings) {
    if (!is_binding(binding)) continue;
    binding["flag"].exists() ? bound_questions_.insert(binding["flag"].string)
                             : read_fields_.insert(binding["row_field"].string);
  }
  for (const Placeholder& placeholder : placeholders) {
    if (placeholder.kind == Placeholder::Kind::RowField) read_fields_.insert(placeholder.name);
    if (placeholder.kind == Placeholder::Kind::Value && adoption.declarations.has(placeholder.name) &&
        !adoption.is_active(placeholder.name)) {
      cites_inactive_value_ = true;
    }
  }
}

bool Template::is_usable() const {
  return json["id"].is_string() && json["test"].is_object() &&
         (json["type"].is("scenario") || json["type"].is("general")) &&
         (json["expand"].is("once") || adoption_.row_sets.has(row_set()));
}

std::vector<const JsonValue*> Template::live_rows() const {
  const auto is_asked = [this](std::string_view question) { return adoption_.is_asked(question); };
  if (!is_usable() || cites_inactive_value_ || !adoption_.flags_hold(json["when"]["flag"]) ||
      !std::ranges::all_of(bound_questions_, is_asked)) {
    return {};
  }
  if (!is_per_row()) return {&missing_json()};
  std::vector<const JsonValue*> rows;
  for (const JsonValue& row : adoption_.rows[row_set()].elements()) {
    const auto is_carried = [&](std::string_view field) { return row[field].exists(); };
    if (adoption_.row_matches(json["when"]["row"], row) && std::ranges::all_of(read_fields_, is_carried))
      rows.push_back(&row);
  }
  return rows;
}

bool Template::awaits_designer() const {
  const auto is_unanswered = [this](const JsonValue* flag) { return adoption_.awaits_answer(flag->key); };
  const auto is_incomplete = [this](const JsonValue& row) {
    const auto is_lacking = [&](std::string_view name) {
      return !row[name].exists() && is_required_in_row(adoption_, adoption_.fields_of(row_set())[name], row);
    };
    return std::ranges::any_of(read_fields_, is_lacking);
  };
  return std::ranges::any_of(flags_in(json["when"]), is_unanswered) ||
         std::ranges::any_of(adoption_.rows[row_set()].elements(), is_incomplete);
}

void Template::check_names(Findings findings) const {
  if (const JsonValue& set = json["collection"]; is_per_row() && set.is_string()) {
    report_if_undeclared(findings, Code::ContractReference, adoption_.row_sets, "row set", set.string, set.mark());
  }
  check_row_condition_names(findings, adoption_, json["when"], row_set());
  for (const JsonValue& binding : bindings) {
    if (is_binding(binding)) check_binding_names(findings, binding);
  }
  for (const Placeholder& placeholder : placeholders) check_placeholder_name(findings, placeholder);
}

void Template::check_binding_names(Findings findings, const JsonValue& binding) const {
  constexpr Code kReference = Code::ContractReference;
  const Members phrases(binding["map"]);
  if (const JsonValue& flag = binding["flag"]; flag.exists()) {
    if (report_if_undeclared(findings, kReference, adoption_.questions, "question", flag.string, flag.mark())) return;
    for (const JsonValue& phrase : phrases) {
      report_if_undeclared(findings, Code::ContractBindingMap, adoption_.options_of(flag.string), "option", phrase.key,
                           phrase.name_span());
    }
    return;
  }
  const JsonValue& field = binding["row_field"];
  if (json["expand"].is("once"))
    findings.report(kReference, field.mark(), "Only a `per-row` template has a row to read.");
  if (!adoption_.row_sets.has(row_set())) return;
  const Members& fields = adoption_.fields_of(row_set());
  report_if_undeclared(findings, kReference, fields, "row field", field.string, field.mark());
  const auto listed = strings_of(fields[field.string]["options"]);
  const std::set<std::string_view> options(listed.begin(), listed.end());
  for (const JsonValue& phrase : phrases) {
    if (options.empty() || options.contains(phrase.key)) continue;
    findings.report(Code::ContractBindingMap, phrase.name_span(), "`{}` is not an option of the field `{}`.",
                    shortened(phrase.key), shortened(field.string));
  }
}

void Template::check_placeholder_name(Findings findings, const Placeholder& placeholder) const {
  using Kind = Placeholder::Kind;
  const std::string_view name = placeholder.name;
  std::string_view lack;
  if (placeholder.kind == Kind::Value && !adoption_.declarations.has(name)) lack = "The contract declares no value";
  if (placeholder.kind == Kind::Input && !json["inputs"][name].exists()) lack = "This template declares no input";
  if (placeholder.kind == Kind::Binding && !bindings.has(name)) lack = "This template declares no binding";
  if (placeholder.kind == Kind::RowField && adoption_.row_sets.has(row_set()) &&
      !adoption_.fields_of(row_set()).has(name)) {
    lack = "The row set declares no field";
  }
  if (!lack.empty()) findings.report(Code::ContractReference, placeholder.span, "{} `{}`.", lack, shortened(name));
}

}  // namespace opengdd
