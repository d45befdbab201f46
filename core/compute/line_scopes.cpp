#include "core/compute/line_scopes.hpp"

#include "core/index/paths.hpp"
#include "core/model/design.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

LineScopes::LineScopes(const View& view, const Record& record)
    : view_(view), holders_{{record.fields, std::string(record.collection), record.id}} {}

LineScopes::Field LineScopes::find(const LineInput& input) const {
  Holder holder = holders_[input.scope];
  for (const LineInput::Step& step : std::span(input.path).first(input.path.size() - 1)) {
    if (auto lack = lack_in(holder, step.field, false)) return {.lack = std::move(lack)};
    const Value link = holder.fields[step.field];
    if (!link.is_text()) {
      return {.lack =
                  Reading::lacking(Lack::Kind::AbsentField, step.field, fmt::format("it lacks `{}`", step.field)).lack};
    }
    holder = linked_record(step.linked, link);
  }
  const std::string& field = input.path.back().field;
  const bool is_list = input.kind == LineInput::Kind::Sum;
  Field found{.value = holder.fields[field], .lack = lack_in(holder, field, is_list)};
  if (is_list) {
    found.owner = owned_name(holder.owner, field);
  } else if (holder.id) {
    found.address = fmt::format("collections.{}.{}.{}", holder.owner, *holder.id, field);
  }
  return found;
}

bool LineScopes::enter(const LineInput& sum, const Field& list, const Value& item) {
  if (++items_entered_ > kMostItemsSummed) return false;
  const std::string& linked = sum.path.back().linked;
  holders_.push_back(linked.empty() ? Holder{item, list.owner} : linked_record(linked, item));
  return true;
}

LineScopes::Holder LineScopes::linked_record(std::string_view collection, const Value& link) const {
  const names::Record record{std::string(collection), link.text()};
  return {is_kebab_case(link.text()) ? value_of(view_, record) : Value(), record.owner, link.text()};
}

std::shared_ptr<const Lack> LineScopes::lack_in(const Holder& holder, std::string_view field, bool is_list) const {
  using enum Lack::Kind;
  if (holder.id) {
    const std::string record = owned_name(holder.owner, *holder.id);
    if (!is_readable(view_, record_path(record)))
      return Reading::lacking(Unreadable, record, fmt::format("{} cannot be read", record_path(record))).lack;
    if (!holder.fields.exists())
      return Reading::lacking(Unreadable, record, fmt::format("there is no record `{}`", shortened(record))).lack;
  }
  const std::string_view slip =
      holder.fields[field].exists() ? "" : misspelling_of(view_, holder.owner, holder.fields, field, is_list);
  if (slip.empty()) return nullptr;
  return Reading::lacking(Fault, "", fmt::format("it finds no `{}`, but `{}`, which looks like a slip", field, slip))
      .lack;
}

}  // namespace opengdd
