#include "core/diff/exported.hpp"

#include "core/compute/build.hpp"
#include "core/model/collections.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::vector<std::string> questions_setting(const Design& design, std::string_view key) {
  std::vector<std::string> questions;
  for (const auto& assignment : assignments_of(design, key)) {
    if (questions.empty() || questions.back() != assignment->question) questions.push_back(assignment->question);
  }
  return questions;
}

/// Whether the schema declares the field, or a record holds it without one.
bool has_field(const Design& design, const names::Field& field) {
  return spec_of(design, field) != nullptr ||
         std::ranges::any_of(records_of(design, {field.owner}),
                             [&](const Record& record) { return record.fields[field.id].exists(); });
}

/// The fields that both designs have, and that are open in `own` alone.
std::vector<names::Field> fields_open_only_in(const Design& own, const Design& other) {
  std::vector<names::Field> fields;
  for (const Collection& collection : collections_of(own)) {
    if (collection.schema == nullptr) continue;
    for (const FieldSpec& spec : collection.schema->fields) {
      names::Field field{std::string(collection.id), spec.name};
      const FieldSpec* rival = spec_of(other, field);
      if (spec.is_open && (rival == nullptr || !rival->is_open) && has_field(other, field))
        fields.push_back(std::move(field));
    }
  }
  return fields;
}

}  // namespace

std::vector<Difference> compare_answer_order(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  for (const std::string_view key : keys_of(after)) {
    std::vector<std::string> old = questions_setting(before, key);
    std::vector<std::string> fresh = questions_setting(after, key);
    std::erase_if(old, [&](const std::string& question) { return !is_among(question, fresh); });
    std::erase_if(fresh, [&](const std::string& question) { return !is_among(question, old); });
    if (old == fresh) continue;
    differences.push_back({Difference::Subject::Answer, Difference::Kind::Changed,
                           Excerpt::at(*place_of(after, names::Question{fresh.back()}), std::string(key)),
                           "set by " + join(old, ", then "), "set by " + join(fresh, ", then ")});
  }
  return differences;
}

std::vector<Difference> compare_computed_numbers(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  const auto compare = [&](std::string_view address, Difference::Subject subject) {
    const Reading fresh = default_build(after).read(address);
    const Reading old = fresh.is_computed() ? default_build(before).read(address) : Reading();
    if (!old.is_computed() || (old.line != nullptr && fresh.line != nullptr) || !old.number || !fresh.number ||
        old.number == fresh.number)
      return;
    const auto [old_text, fresh_text] = format_apart(*old.number, *fresh.number, Digits::Full);
    differences.push_back({subject,
                           Difference::Kind::Changed,
                           Excerpt::at(*place_of_quantity(after, address), std::string(address)),
                           "computed " + old_text,
                           "computed " + fresh_text,
                           {},
                           true});
  };
  for (const std::string_view key : keys_of(after)) compare(key, Difference::Subject::Number);
  for (const std::string& field : open_fields_of(after)) compare(field, Difference::Subject::Field);
  return differences;
}

std::vector<Difference> compare_open_fields(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  const auto add = [&](const names::Field& field, const char* old, const char* fresh) {
    const Place place = *place_of(is_declared(after, field) ? after : before, field);
    differences.push_back({Difference::Subject::Schema, Difference::Kind::Changed,
                           Excerpt::at(place, owned_name(full_id_of(field), "open")), old, fresh});
  };
  for (const names::Field& field : fields_open_only_in(after, before)) add(field, "decided", "open");
  for (const names::Field& field : fields_open_only_in(before, after)) add(field, "open", "decided");
  return differences;
}

}  // namespace opengdd
