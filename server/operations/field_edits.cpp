#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "server/operations/value_edits.hpp"

namespace opengdd {
namespace {

/// An entry of a list stands for the record that it links to, or for its own text.
std::string identity_of_entry(const TableColumn& list, const Value& entry) {
  const FieldSpec* thing = list.type == ColumnType::List ? short_entry_of(*list.spec).thing : nullptr;
  for (const FieldSpec& field : list.type == ColumnType::List && list.spec->of ? std::span(list.spec->of->fields)
                                                                               : std::span<const FieldSpec>()) {
    if (thing == nullptr && field.type == FieldType::Link) thing = &field;
  }
  const Value own = thing == nullptr ? entry : entry[thing->name];
  return own.is_text() ? own.text() : Datum::without_notes(own).as_json();
}

class CellEditor {
 public:
  CellEditor(const View& view, const ValueEdit& edit) : reader_(view), edit_(edit) {}

  Result<Datum> edit_value(const TableColumn& column, const Value& old, std::string_view path) {
    if (path.empty()) {
      if (edit_.kind != ValueEdit::Kind::Set) return edit_list(column, old);
      // In a table's view, this would add.
      if ((column.is_numeric() || old.is_number()) && trim(edit_.text).starts_with('+'))
        return Failure{"A plus sign could mean to add. Give the new number itself."};
      return reader_.read(column, edit_.text, old);
    }
    const auto [step, rest] = first_step(path);
    if (old.is_group()) return edit_member(nullptr, old, step, rest);
    if (!old.is_list())
      return Failure{fmt::format("`{}` holds no list or object, so it has no `{}`.", column.name, shortened(step))};
    const auto index = index_in(column, old, step);
    if (!index) return index.error();
    const Value entry = old.items()[*index];
    auto value = edit_entry(column, entry, rest);
    if (!value) return value.error();
    return with_entry(old, *index, *std::move(value));
  }

 private:
  /// `[0].a` gives `[0]` and `.a`, and `.a[0]` gives `a` and `[0]`.
  static std::pair<std::string_view, std::string_view> first_step(std::string_view path) {
    const std::size_t end = std::min(path.find_first_of(".[", 1), path.size());
    const std::size_t begin = path.starts_with('.') ? 1 : 0;
    return {path.substr(begin, end - begin), path.substr(end)};
  }

  /// A missing `entry` removes the old one.
  static Datum with_entry(const Value& list, std::size_t index, const Datum& entry) {
    Datum made = Datum::list();
    std::size_t position = 0;
    for (const Value& item : list.items()) {
      if (position++ != index) {
        made.add(Datum(item));
      } else if (entry.exists()) {
        made.add(entry);
      }
    }
    return made;
  }

  static Result<std::size_t> index_in(const TableColumn& column, const Value& list, std::string_view step) {
    std::vector<std::string> ids;
    for (const Value& entry : list.items()) ids.push_back(identity_of_entry(column, entry));
    for (std::size_t index = 0; index < ids.size(); ++index) {
      if (step == fmt::format("[{}]", index)) return index;
    }
    const auto count = std::ranges::count(ids, step);
    if (count == 1) return *index_among(step, ids);
    if (ids.empty()) return Failure{fmt::format("`{}` has no entries.", column.name)};
    return Failure{fmt::format("`{}` has {} entry `{}`. It has {}, which are `[0]` to `[{}]`.", column.name,
                               count == 0 ? "no" : "more than one", shortened(step), list_of(ids, "and"),
                               ids.size() - 1)};
  }

  /// What the edit's text means as entries of the list: one, or several.
  Result<Datum> read_entries(const TableColumn& list) {
    const bool is_object = trim(edit_.text).starts_with('{');
    if (list.type == ColumnType::Any && !trim(edit_.text).starts_with('['))
      return reader_.read(list, edit_.text).map([](Datum entry) {
        return entry.exists() ? Datum::list({std::move(entry)}) : entry;
      });
    return reader_.read(list, is_object ? '[' + edit_.text + ']' : edit_.text);
  }

  Result<Datum> edit_entry(const TableColumn& list, const Value& entry, std::string_view path) {
    if (list.type == ColumnType::Any) return edit_value(list, entry, path);
    if (!path.empty() && entry.is_group() && list.spec->of) {
      const auto [member, rest] = first_step(path);
      return edit_member(&*list.spec->of, entry, member, rest);
    }
    if (!path.empty() || edit_.kind != ValueEdit::Kind::Set)
      return Failure{fmt::format("An entry of `{}` has no parts. Set it as a whole.", list.name)};
    const auto entries = read_entries(list);
    if (!entries) return entries.error();
    const std::vector<Value> read = entries->value().items();
    if (read.size() > 1) return Failure{"That is several entries. Give one, or set the whole list."};
    return read.empty() ? Datum() : with_notes(Datum(read.front()), entry);
  }

  Result<Datum> edit_member(const RecordSchema* schema, const Value& group, std::string_view name,
                            std::string_view path) {
    std::vector<std::string_view> known;
    const std::vector<Value> members = group.members();
    if (schema != nullptr) {
      std::ranges::transform(schema->fields, std::back_inserter(known), &FieldSpec::name);
    } else {
      std::ranges::transform(members, std::back_inserter(known), &Value::name);
    }
    if (!is_among(name, known))
      return Failure{fmt::format("There is no `{}` in it, only {}.{}", shortened(name), list_of(known, "and"),
                                 did_you_mean(nearest_of(known, name)))};
    const TableColumn column =
        schema != nullptr ? TableColumn::of(*schema->field(name)) : TableColumn{std::string(name)};
    const auto value = edit_value(column, group[name], path);
    if (!value) return value.error();
    return Datum::with_members(group, {{std::string(name), *value}});
  }

  Result<Datum> edit_list(const TableColumn& column, const Value& old) {
    const bool takes_list = column.type == ColumnType::List || column.type == ColumnType::Grid ||
                            (column.type == ColumnType::Link && column.spec->is_many);
    if (old.exists() ? !old.is_list() : !takes_list)
      return Failure{
          fmt::format("`{}` is no list, so nothing can be added to it or removed. Set its value.", column.name)};
    if (edit_.kind == ValueEdit::Kind::Remove)
      return index_in(column, old, trim(edit_.text)).map([&](std::size_t index) { return with_entry(old, index, {}); });
    const auto entries = read_entries(column);
    if (!entries) return entries.error();
    Datum made = with_entry(old, SIZE_MAX, {});
    for (const Value& entry : entries->value().items()) {
      const auto is_same = [&](const Value& held) { return Datum(entry).equals(held); };
      if (column.type != ColumnType::Link || std::ranges::none_of(made.value().items(), is_same))
        made.add(Datum(entry));
    }
    return made;
  }

  CellReader reader_;
  const ValueEdit& edit_;
};

}  // namespace

Result<Datum> cell_after(const View& view, const TableColumn& column, const Value& old, std::string_view path,
                         const ValueEdit& edit) {
  return CellEditor(view, edit).edit_value(column, old, path);
}

}  // namespace opengdd
