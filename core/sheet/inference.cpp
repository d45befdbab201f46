#include "core/sheet/inference.hpp"

#include "core/model/collections.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/sheet/options.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

std::vector<std::string_view> texts_of(const std::vector<Value>& values) {
  std::vector<std::string_view> texts;
  for (const Value& value : values) {
    if (value.is_text()) texts.emplace_back(value.text());
  }
  return texts;
}

/// Rows and columns. Nothing unless it has several rows of one length, which are not all words.
std::optional<std::pair<std::size_t, std::size_t>> size_as_grid(const Value& list) {
  const std::vector<Value> rows = list.items();
  if (rows.size() < 2) return std::nullopt;
  const std::size_t width = count_scalars(rows.front().text());
  const bool is_even = std::ranges::all_of(rows, [&](const Value& row) { return count_scalars(row.text()) == width; });
  const bool is_words = std::ranges::all_of(
      rows, [](const Value& row) { return is_kebab_case(row.text()) && !consists_of(row.text(), is_digit); });
  return width > 0 && is_even && !is_words ? std::optional(std::pair(rows.size(), width)) : std::nullopt;
}

/// §1b rule 6.
bool do_grids_agree(const RecordSchema& schema, const Value& record) {
  std::set<std::optional<std::pair<std::size_t, std::size_t>>> sizes;
  for (const Value& field : record.members()) {
    if (schema.field(field.name())->type == FieldType::Grid) sizes.insert(size_as_grid(field));
  }
  return sizes.size() <= 1;
}

/// `item_id` and `items` go with `items`.
bool is_named_after(std::string_view field, std::string_view collection) {
  return contains(folded_name(field),
                  folded_name(collection.ends_with('s') ? before_last(collection, 's') : collection));
}

std::set<std::string_view> distinct_texts(const std::vector<Value>& values) {
  const std::vector<std::string_view> texts = texts_of(values);
  return {texts.begin(), texts.end()};
}

}  // namespace

FieldInference::FieldInference(const View& view, RecordFinder& records, std::string collection, Source source)
    : records_(records),
      collection_(std::move(collection)),
      source_(source),
      collections_{collection_},
      new_collections_(records.expected_counts()) {
  for (const auto& [name, count] : new_collections_) collections_.insert(name);
  for (const Collection& each : collections_of(view)) {
    collections_.emplace(each.id);
    new_collections_.erase(std::string(each.id));
  }
}

std::optional<FieldSpec> FieldInference::field_for(const std::string& name, const std::vector<Value>& values,
                                                   bool names_rows) {
  if (!is_field_name(name)) return std::nullopt;
  FieldSpec spec{.name = name};
  if (values.empty()) return spec;
  if (std::ranges::all_of(values, &Value::is_number)) {
    spec.type = std::ranges::all_of(values, is_whole, &Value::number) ? FieldType::Integer : FieldType::Number;
    return spec;
  }
  return std::ranges::any_of(values, &Value::is_text) ? text_field(std::move(spec), values, names_rows)
                                                      : list_field(std::move(spec), values);
}

std::optional<FieldSpec> FieldInference::text_field(FieldSpec spec, const std::vector<Value>& values, bool names_rows) {
  if (!std::ranges::all_of(values, [](const Value& value) { return value.is_text() || value.is_null(); }))
    return std::nullopt;
  const bool is_name = is_name_field(spec.name) || spec.name == kIdColumn;
  if (const auto target = is_name ? std::nullopt : link_target(spec.name, distinct_texts(values), names_rows)) {
    spec.type = FieldType::Link;
    spec.to = *target;
    return spec;
  }
  if (!is_name) spec.options = options_among(texts_of(values));
  spec.allowed.insert(spec.options.begin(), spec.options.end());
  return std::ranges::all_of(values, &Value::is_text) ? std::optional(std::move(spec)) : std::nullopt;
}

std::optional<FieldSpec> FieldInference::list_field(FieldSpec spec, const std::vector<Value>& values) {
  if (!std::ranges::all_of(values, &Value::is_list)) return std::nullopt;
  std::vector<Value> items;
  for (const Value& list : values) std::ranges::copy(list.items(), std::back_inserter(items));
  if (std::ranges::all_of(items, &Value::is_group)) {
    spec.type = FieldType::List;
    spec.of = schema_for(items);
    if (!spec.of || std::ranges::count(spec.of->fields, FieldType::Grid, &FieldSpec::type) > 0) return std::nullopt;
    return spec;
  }
  if (!std::ranges::all_of(items, &Value::is_text)) return std::nullopt;
  if (const auto target = link_target(spec.name, distinct_texts(items))) {
    spec.type = FieldType::Link;
    spec.to = *target;
    spec.is_many = true;
    return spec;
  }
  spec.type = FieldType::Grid;
  return std::ranges::all_of(values, [](const Value& list) { return size_as_grid(list).has_value(); })
             ? std::optional(std::move(spec))
             : std::nullopt;
}

std::optional<RecordSchema> FieldInference::schema_for(const std::vector<Value>& groups,
                                                       const std::vector<std::string_view>& ids) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<Value>> values;
  std::map<std::string, std::size_t> own_ids;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (const Value& member : groups[index].members()) {
      if (!values.contains(member.name())) names.push_back(member.name());
      values[member.name()].push_back(member);
      if (!ids.empty() && member.text() == ids[index]) ++own_ids[member.name()];
    }
  }
  RecordSchema schema;
  for (const std::string& name : names) {
    auto spec = field_for(name, values[name], own_ids[name] * 2 > values[name].size());
    if (!spec) return std::nullopt;
    schema.add(std::move(*spec));
  }
  return schema;
}

std::optional<std::string> FieldInference::link_target(std::string_view field, const std::set<std::string_view>& words,
                                                       bool names_rows) {
  std::vector<std::string> best;
  std::size_t most_named = 1;
  for (const std::string& collection : collections_) {
    if (names_rows && !may_link_own_names(field, words, collection)) continue;
    const std::size_t named = count_named(collection, words, source_ == Source::Sheet ? words.size() / 4 : 0);
    if (named > most_named) best.clear();
    if (named >= most_named) best.push_back(collection);
    most_named = std::max(most_named, named);
  }
  if (best.size() <= 1) return best.empty() ? std::nullopt : std::optional(best.front());
  for (const std::string& collection : best) {
    if (is_named_after(field, collection)) return collection;
  }
  undecided_[std::string(field)] = best;
  return std::nullopt;
}

/// Of two new tables that share ids, as items and their recipes do, the smaller one refers to the larger.
bool FieldInference::may_link_own_names(std::string_view field, const std::set<std::string_view>& names,
                                        const std::string& target) {
  if (target == collection_) return false;
  const auto count = new_collections_.find(target);
  return count == new_collections_.end() || is_named_after(field, target) ||
         (count->second > names.size() && count_named(target, names, 0) > 0);
}

std::size_t FieldInference::count_named(const std::string& collection, const std::set<std::string_view>& words,
                                        std::size_t most_missed) {
  std::size_t missed = 0;
  for (const std::string_view word : words) {
    const bool is_named =
        source_ == Source::Sheet ? !records_.find(collection, word).empty() : records_.has_id(collection, word);
    if (!is_named && ++missed > most_missed) return 0;
  }
  return words.size() - missed;
}

Datum schema_datum(const RecordSchema& schema, const std::map<std::string, std::string>& descriptions,
                   const std::string& prefix) {
  Datum fields = Datum::group();
  for (const FieldSpec& spec : schema.fields) {
    const std::string path = prefix + spec.name;
    Datum shape = Datum::group({{"type", name_of(spec.type)}});
    if (!spec.options.empty()) shape.add("options", Datum::list_of(spec.options));
    if (!spec.to.empty()) shape.add("to", spec.to);
    if (spec.is_many) shape.add("many", true);
    if (spec.is_open) shape.add("open", true);
    if (spec.is_required) shape.add("required", true);
    if (descriptions.contains(path)) shape.add("description", descriptions.at(path));
    if (spec.of) shape.add("of", schema_datum(*spec.of, descriptions, path + '.'));
    fields.add(spec.name, std::move(shape));
  }
  return fields;
}

std::optional<Change> write_inferred_schema(Editor& editor, const Collection& collection) {
  const Design& design = editor.design();
  const TableLayout unread{std::string(collection.id)};
  if (collection.schema != nullptr || !check_table_readable(design, unread)) return std::nullopt;
  std::vector<Value> records;
  std::ranges::transform(records_of(design, collection), std::back_inserter(records), &Record::fields);
  RecordFinder finder(design);
  const auto schema = FieldInference(design, finder, unread.collection, FieldInference::Source::Records)
                          .schema_for(records, row_ids(design, unread));
  if (!schema || schema->fields.empty() ||
      !std::ranges::all_of(records, [&](const Value& record) { return do_grids_agree(*schema, record); }))
    return std::nullopt;
  return add_schema(editor, collection.id, schema_datum(*schema));
}

}  // namespace opengdd
