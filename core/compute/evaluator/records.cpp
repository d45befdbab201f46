// How a Program reads the records.

#include <algorithm>
#include <cmath>

#include "core/compute/evaluator/program.hpp"
#include "core/index/paths.hpp"
#include "core/model/design.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd::evaluator {
namespace {

bool holds_list(const FieldSpec* spec) { return spec != nullptr && (spec->type == FieldType::List || spec->is_many); }

Operand unusable(const Definition& field, std::string_view what) {
  return {.type = Type::Lack,
          .owner = field.id,
          .box = Lack::of(Lack::Kind::Fault, "", fmt::format("`{}` holds {}", field.name, what))};
}

}  // namespace

std::uint32_t RowSet::row_of(std::string_view id) {
  if (const auto known = by_id.find(id); known != by_id.end()) return known->second;
  const auto row = static_cast<std::uint32_t>(rows.size());
  by_id.emplace(rows.emplace_back(Row{std::string(id)}).id, row);
  return row;
}

std::string RowSet::address_of(std::uint32_t row) const {
  const auto& [id, list, fields] = rows[row];
  return list.empty() ? fmt::format("collections.{}.{}", owner, id) : fmt::format("{}[{}]", list, id);
}

RowSet& Program::rows(std::string_view owner) {
  if (const auto known = row_sets_by_owner_.find(owner); known != row_sets_by_owner_.end()) return *known->second;
  RowSet& added = row_sets_.emplace_back(RowSet{static_cast<std::uint32_t>(row_sets_.size()), std::string(owner)});
  return *(row_sets_by_owner_[added.owner] = &added);
}

Operand Program::record(std::string_view collection, std::string_view id) {
  RowSet& records = rows(collection);
  return Operand::record(records.index, records.row_of(id));
}

const Operand& Program::all_records(RowSet& rows, const std::function<void(std::size_t)>& spend) const {
  constexpr std::size_t kStepsOfARecord = 50;
  if (rows.all.is(Type::List)) return rows.all;
  std::vector<std::string_view> ids = ids_within(view(), kKindOf<names::Record>, rows.owner);
  spend(kStepsOfARecord * ids.size());
  std::ranges::stable_sort(ids, is_naturally_before);
  rows.by_id.reserve(ids.size());
  std::vector<double> items(ids.size());
  std::ranges::transform(ids, items.begin(), [&](std::string_view id) { return rows.row_of(id); });
  List all = List::of(Operand::record(rows.index, 0), std::move(items));
  all.is_collection = true;
  return rows.all = Operand::of(std::move(all));
}

const Value& Program::fields_of(RowSet& rows, std::uint32_t row) const {
  auto& [id, list, fields] = rows.rows[row];
  if (!fields) {
    const bool is_sound = is_kebab_case(id) && is_readable(view(), record_path(owned_name(rows.owner, id)));
    fields = is_sound ? value_of(view(), names::Record{rows.owner, id}) : Value();
  }
  return *fields;
}

const Operand& Program::written(Definition& field, std::uint32_t row) {
  Operand& cell = field.written[row];
  if (cell.is(Type::Unset)) cell = read_field(field, row);
  return cell;
}

Operand Program::read_field(Definition& field, std::uint32_t row) {
  const Value& fields = fields_of(*field.rows, row);
  if (!fields.exists()) {
    const std::string record = owned_name(field.rows->owner, field.rows->rows[row].id);
    return Operand::lacking({Lack::Kind::Unreadable, record,
                             is_readable(view(), record_path(record))
                                 ? fmt::format("there is no record `{}`", shortened(record))
                                 : fmt::format("{} cannot be read", record_path(record))});
  }
  const Value value = fields[field.name];
  if (!value.exists() || value.is_null()) return absent_field(field, row);
  if (value.is_list()) return read_list(field, row, value);
  return holds_list(field.spec) ? unusable(field, "no list") : read_value(field, value);
}

Operand Program::absent_field(Definition& field, std::uint32_t row) const {
  const Value& fields = fields_of(*field.rows, row);
  const bool may_be_list = field.spec == nullptr || holds_list(field.spec);
  const std::string_view slip =
      fields[field.name].exists() ? "" : misspelling_of(view(), field.rows->owner, fields, field.name, may_be_list);
  if (slip.empty() && holds_list(field.spec)) return Operand::of(List{.is_absent = true});
  const std::string record = field.rows->address_of(row);
  if (slip.empty())
    return Operand::lacking(
        {Lack::Kind::AbsentField, owned_name(record, field.name), fmt::format("`{}` lacks `{}`", record, field.name)});
  return Operand::lacking(
      {Lack::Kind::Fault, "",
       fmt::format("`{}` has no `{}`, but `{}`, which looks like a slip", record, field.name, slip)});
}

Operand Program::read_value(Definition& field, const Value& value) {
  const FieldSpec* spec = field.spec;
  if (spec != nullptr && spec->type == FieldType::Link)
    return value.is_text() ? record(spec->to, value.text()) : unusable(field, "no record's id");
  if (value.is_number()) return Operand::of(value.number());
  if (value.is_boolean()) return Operand::truth(value.is_true());
  if (!value.is_text()) return unusable(field, "no number, text or list");
  Operand words = text(value.text());
  if (spec != nullptr && !spec->options.empty()) words.owner = field.id;
  return words;
}

Operand Program::read_list(Definition& field, std::uint32_t row, const Value& list) {
  Operand like = Operand::of(0.0);
  std::vector<double> items;
  for (const Value& item : list.items()) {
    Operand read;
    if (item.is_group()) {
      RowSet& entries = rows(owned_name(field.rows->owner, field.name));
      read = Operand::record(entries.index, static_cast<std::uint32_t>(entries.rows.size()));
      entries.rows.push_back({std::to_string(items.size() + 1), field.name_at(row), item});
    } else {
      read = read_value(field, item);
    }
    if (read.is_lack()) return read;
    if (!items.empty() && (read.type != like.type || read.owner != like.owner))
      return unusable(field, "items of several kinds");
    items.push_back(read.number);
    like = read;
  }
  return Operand::of(List::of(like, std::move(items)));
}

Operand Program::text(std::string_view text) {
  auto known = text_indices_.find(text);
  if (known == text_indices_.end()) {
    const auto index = static_cast<std::uint32_t>(texts_.size());
    known = text_indices_.emplace(texts_.emplace_back(text), index).first;
  }
  return {.type = Type::Text, .number = static_cast<double>(known->second)};
}

}  // namespace opengdd::evaluator
