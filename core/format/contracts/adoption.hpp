#pragma once

#include <set>

#include "core/format/members.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// An adoption file as §10.3 rule 2 evaluates it: which questions are asked, and which values are active.
/// It reads any tree. A missing map is empty, and a declaration that is no object declares nothing.
class Adoption {
 public:
  /// Both must outlive this.
  Adoption(std::string_view adoption_id, const JsonValue& file_root);
  explicit Adoption(const File& file);

  std::string_view id;
  const JsonValue& root;
  // The definition part.
  Members questions;
  Members declarations;
  Members row_sets;
  Members rules;
  // The designer part.
  Members answers;
  Members values;
  Members rows;

  /// Empty for a question or a row set that is not declared.
  const Members& options_of(std::string_view question) const;
  const Members& fields_of(std::string_view row_set) const;

  /// `<contract>-<version>`, or nothing when either field is malformed.
  std::string identity() const;
  /// `contracts.<adoption>.<value>`
  std::string address_of_value(std::string_view value) const;

  bool is_asked(std::string_view question) const { return asked_.contains(question); }
  bool awaits_answer(std::string_view question) const { return is_asked(question) && !answers.has(question); }
  bool is_active(std::string_view value) const { return active_.contains(value); }
  /// A question that depends on itself; null when none does. With one, every question counts as asked.
  const JsonValue* circular_question() const { return circular_question_; }

  /// §12.3: the condition of a question, a value or a rule. An absent one holds.
  bool holds(const JsonValue& condition) const;
  /// The `flag` member of a field's or a template's condition. An absent one holds.
  bool flags_hold(const JsonValue& flags) const;
  /// §12.3 `row`. An absent one holds.
  bool row_matches(const JsonValue& fields, const JsonValue& row) const;
  /// Rows times conditions can be enormous, so there is a bound on that work. Past it, no row matches.
  bool has_too_many_rows() const;

 private:
  void decide_questions();
  bool holds_alone(const JsonValue& condition) const;
  bool has_form(const JsonValue& forms) const;
  bool has_row_count(const JsonValue& count) const;
  bool has_row(const JsonValue& fields) const;

  std::map<std::string_view, Members> options_;
  std::map<std::string_view, Members> fields_;
  std::set<std::string_view> asked_;
  std::set<std::string_view> active_;
  const JsonValue* circular_question_ = nullptr;
  mutable std::size_t row_comparisons_ = 0;
};

/// `number`, `citation`, or nothing for a value that has neither form (§10.4).
std::string_view form_of(const JsonValue& supplied);
bool accepts_form(const JsonValue& declaration, std::string_view form);

/// The members of each `flag` map in a condition, those inside `any` and `all` included.
std::vector<const JsonValue*> flags_in(const JsonValue& condition);

JsonValue without_annotations(JsonValue value);

}  // namespace opengdd
