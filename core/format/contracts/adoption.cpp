#include "core/format/contracts/adoption.hpp"

#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostRowComparisons = 4'000'000;

template <typename Predicate>
bool every_entry(const JsonValue& map, Predicate holds) {
  return map.is_object() && std::ranges::all_of(map.children, [&](const JsonValue& entry) {
           return is_annotation(entry) || holds(entry);
         });
}

bool is_listed_in(const JsonValue& allowed, const JsonValue& value) {
  return value.exists() && std::ranges::any_of(allowed.elements(), [&](const JsonValue& item) {
           return value.is_string() ? item.is(value.string) : write_json(item) == write_json(value);
         });
}

const Members& members_under(const std::map<std::string_view, Members>& owners, std::string_view owner) {
  static const Members kNone{JsonValue()};
  const auto found = owners.find(owner);
  return found == owners.end() ? kNone : found->second;
}

}  // namespace

Adoption::Adoption(std::string_view adoption_id, const JsonValue& file_root)
    : id(adoption_id),
      root(file_root),
      questions(root["questions"], Members::Keep::DeclaredObjects),
      declarations(root["declares"]["values"], Members::Keep::DeclaredObjects),
      row_sets(root["declares"]["rows"], Members::Keep::DeclaredObjects),
      rules(root["rules"]),
      answers(root["answers"]),
      values(root["values"]),
      rows(root["rows"]) {
  for (const JsonValue& question : questions) options_.try_emplace(question.key, question["options"]);
  for (const JsonValue& set : row_sets) fields_.try_emplace(set.key, set["record"], Members::Keep::DeclaredObjects);
  decide_questions();
  for (const JsonValue& declaration : declarations) {
    if (holds(declaration["when"])) active_.insert(declaration.key);
  }
}

Adoption::Adoption(const File& file) : Adoption(stem_of(file.path), file.json().root) {}

const Members& Adoption::options_of(std::string_view question) const { return members_under(options_, question); }

const Members& Adoption::fields_of(std::string_view row_set) const { return members_under(fields_, row_set); }

std::string Adoption::identity() const {
  if (!root["contract"].is_string() || !root["version"].is_number()) return "";
  return root["contract"].string + '-' + format_number(root["version"].number);
}

std::string Adoption::address_of_value(std::string_view value) const {
  return address_of(kContractValue, owned_name(id, value));
}

/// Decides each question after those that its flags read, with a stack of its own, since a chain can be long.
void Adoption::decide_questions() {
  struct Visit {
    const JsonValue* question = nullptr;
    std::vector<const JsonValue*> flags;
  };
  std::map<const JsonValue*, bool> is_decided;
  std::vector<Visit> stack;
  const auto enter = [&](const JsonValue& question) {
    const auto [state, is_new] = is_decided.emplace(&question, false);
    if (is_new) stack.push_back({&question, flags_in(question["when"])});
    if (!is_new && !state->second && circular_question_ == nullptr) circular_question_ = &question;
  };
  for (const JsonValue& start : questions) {
    for (enter(start); !stack.empty();) {
      if (Visit& visit = stack.back(); visit.flags.empty()) {
        if (holds((*visit.question)["when"])) asked_.insert(visit.question->key);
        is_decided[visit.question] = true;
        stack.pop_back();
      } else {
        const JsonValue& read = questions[visit.flags.back()->key];
        visit.flags.pop_back();
        if (read.exists()) enter(read);
      }
    }
  }
  if (circular_question_ != nullptr) asked_.insert(questions.names().begin(), questions.names().end());
}

bool Adoption::holds(const JsonValue& condition) const {
  if (!condition.is_object()) return true;
  if (condition["flag"].exists() || condition["value-form"].exists() || condition["row-count"].exists()) {
    return holds_alone(condition);
  }
  const auto member_holds = [this](const JsonValue& member) { return holds_alone(member); };
  if (const JsonValue& any = condition["any"]; any.exists()) return std::ranges::any_of(any.elements(), member_holds);
  if (const JsonValue& all = condition["all"]; all.is_array()) return std::ranges::all_of(all.children, member_holds);
  return every_entry(condition["row-has"], [this](const JsonValue& fields) { return has_row(fields); });
}

/// The forms that can be a member of `any` or `all`.
bool Adoption::holds_alone(const JsonValue& condition) const {
  if (const JsonValue& flags = condition["flag"]; flags.exists()) return flags_hold(flags);
  if (const JsonValue& forms = condition["value-form"]; forms.exists()) {
    return every_entry(forms, [this](const JsonValue& entry) { return has_form(entry); });
  }
  return every_entry(condition["row-count"], [this](const JsonValue& entry) { return has_row_count(entry); });
}

bool Adoption::flags_hold(const JsonValue& flags) const {
  return !flags.exists() || every_entry(flags, [this](const JsonValue& flag) {
    return is_asked(flag.key) && is_listed_in(flag, answers[flag.key]);
  });
}

bool Adoption::has_form(const JsonValue& forms) const {
  const std::string_view form = form_of(values[forms.key]);
  return declarations.has(forms.key) && !declarations[forms.key]["when"].exists() && !form.empty() &&
         is_among(form, strings_of(forms));
}

bool Adoption::has_row_count(const JsonValue& count) const {
  const JsonValue& set = rows[count.key];
  if (!row_sets.has(count.key) || !set.is_array()) return false;
  if (count.is("at-least-two")) return set.children.size() >= 2;
  return count.is(set.children.empty() ? "empty" : "non-empty");
}

bool Adoption::has_row(const JsonValue& fields) const {
  return !has_too_many_rows() && std::ranges::any_of(rows[fields.key].elements(),
                                                     [&](const JsonValue& row) { return row_matches(fields, row); });
}

bool Adoption::row_matches(const JsonValue& fields, const JsonValue& row) const {
  if (has_too_many_rows()) return false;
  row_comparisons_ += 1 + row.children.size() + fields.children.size();
  return !fields.exists() || every_entry(fields, [&](const JsonValue& allowed) {
    row_comparisons_ += row.children.size() + allowed.children.size();
    return is_listed_in(allowed, row[allowed.key]);
  });
}

bool Adoption::has_too_many_rows() const { return row_comparisons_ > kMostRowComparisons; }

std::string_view form_of(const JsonValue& supplied) {
  if (supplied.is_number()) return "number";
  return supplied.is_string() ? "citation" : "";
}

bool accepts_form(const JsonValue& declaration, std::string_view form) {
  const JsonValue& forms = declaration["forms"];
  const auto is_form = [](const JsonValue& item) { return item.is("number") || item.is("citation"); };
  const bool is_well_formed = !forms.elements().empty() && std::ranges::all_of(forms.children, is_form);
  return is_well_formed ? is_among(form, strings_of(forms)) : form == "number";
}

std::vector<const JsonValue*> flags_in(const JsonValue& condition) {
  std::vector<const JsonValue*> flags;
  const auto collect = [&](const JsonValue& holder) {
    for (const JsonValue& flag : Members(holder["flag"])) flags.push_back(&flag);
  };
  collect(condition);
  for (const std::string_view group : {"any", "all"}) std::ranges::for_each(condition[group].elements(), collect);
  return flags;
}

JsonValue without_annotations(JsonValue value) {
  std::erase_if(value.children, is_annotation);
  for (JsonValue& child : value.children) child = without_annotations(std::move(child));
  return value;
}

}  // namespace opengdd
