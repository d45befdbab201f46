#include "core/format/formulas/line.hpp"

#include <array>

#include "core/format/formulas/kinds.hpp"

namespace opengdd {
namespace {

/// Null for one that is free-form.
const RecordSchema* schema_of_owner(const View& view, std::string_view owner) {
  if (!contains(owner, ".")) return view.find(kSchema, owner);
  const FieldSpec* list = find_field(view, owner);
  return list != nullptr && list->of ? &*list->of : nullptr;
}

}  // namespace

std::string_view words_for(FormulaType::Kind kind) {
  constexpr std::array<std::string_view, 8> kWords{"a value",  "a number", "a truth", "a text",
                                                   "a record", "a list",   "a value", "a value"};
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string two_readings_of(std::string_view roll) {
  return fmt::format(
      "combines the roll `{0}` with itself, which has two readings. For one roll, name it first, as in "
      "`with(h = {0}, h + h)`. For two, write `sum(n in 1 to 2, {0})`",
      shortened(roll));
}

std::string FormulaLine::title() const { return name.empty() ? "This line" : fmt::format("\"{}\"", shortened(name)); }

std::optional<FormulaMember> find_member(const View& view, std::string_view owner, std::string_view name) {
  const std::string full_id = owned_name(owner, name);
  const RecordSchema* schema = schema_of_owner(view, owner);
  FormulaMember member{std::string(name), schema == nullptr ? nullptr : schema->field(name),
                       view.has(kColumn, full_id)};
  const bool exists =
      member.spec != nullptr || member.is_column || (schema == nullptr && view.is_used(kField, full_id, {Use::Field}));
  return exists ? std::optional(std::move(member)) : std::nullopt;
}

std::vector<FormulaMember> members_of(const View& view, std::string_view owner) {
  std::vector<FormulaMember> members;
  const RecordSchema* schema = schema_of_owner(view, owner);
  if (schema != nullptr) {
    for (const FieldSpec& spec : schema->fields)
      members.push_back({spec.name, &spec, view.has(kColumn, spec.full_name)});
  }
  const std::string prefix = owned_name(owner, "");
  const NameList& columns = view.names(kColumn);
  for (auto column = first_with_prefix(columns, prefix); column != columns.end() && column->starts_with(prefix);
       ++column) {
    const std::string_view name = column->substr(prefix.size());
    if (schema == nullptr || schema->field(name) == nullptr) members.push_back({std::string(name), nullptr, true});
  }
  return members;
}

}  // namespace opengdd
