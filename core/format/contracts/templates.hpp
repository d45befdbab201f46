#pragma once

#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/placeholders.hpp"

namespace opengdd {

/// §10.7: a template of a pack, as it stands for one adoption.
class Template {
 public:
  /// `source` is the text of the pack. All three must outlive this.
  Template(const Adoption& adoption, std::string_view source, const JsonValue& template_json);

  const JsonValue& json;
  Members bindings;
  std::vector<Placeholder> placeholders;

  const std::string& id() const { return json["id"].string; }
  bool is_per_row() const { return json["expand"].is("per-row"); }
  /// Empty for a `once` template.
  std::string_view row_set() const { return is_per_row() ? json["collection"].string : std::string_view(); }
  /// Whether it has what a test is generated from. The pack's own check reports what it lacks.
  bool is_usable() const;

  /// Rules 3 to 5: a row for each test that it generates, or one missing value for a live `once` template.
  std::vector<const JsonValue*> live_rows() const;
  /// Whether it could become live through an answer or a required row field that is still missing.
  bool awaits_designer() const;

  /// Rule 16: the names that it uses. Reports in the pack.
  void check_names(Findings findings) const;

 private:
  void check_binding_names(Findings findings, const JsonValue& binding) const;
  void check_placeholder_name(Findings findings, const Placeholder& placeholder) const;

  const Adoption& adoption_;
  std::set<std::string_view> bound_questions_;
  std::set<std::string_view> read_fields_;
  bool cites_inactive_value_ = false;
};

}  // namespace opengdd
