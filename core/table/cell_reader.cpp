#include "core/table/cell_reader.hpp"

#include "core/model/collections.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

std::string quoted_cell(std::string_view text) { return quote_json(shortened(text)); }

Result<bool> read_truth(std::string_view text) {
  if (const auto truth = truth_value_of(text)) return *truth;
  const std::string word = folded_name(text);
  if (is_one_of(word, {"yes", "y", "x", "1", "open"})) return true;
  if (is_one_of(word, {"no", "n", "0"})) return false;
  return Failure{fmt::format("{} is neither true nor false.", quoted_cell(text))};
}

Result<Datum> read_text(const FieldSpec* spec, std::string_view text) {
  if (spec == nullptr || spec->allowed.contains(std::string(text))) return Datum::text(text);
  if (is_boolean_field(*spec))
    return read_truth(text).map(
        [&](bool truth) { return Datum(*std::ranges::find(spec->options, truth, is_true_option)); });
  if (spec->options.empty()) {
    if (spec->must_be_kebab_case && !is_kebab_case(text))
      return Failure{fmt::format("{} must be {}.", quoted_cell(text), kKebabCaseWords)};
    return Datum::text(text);
  }
  const std::string folded = folded_name(text);
  const std::string id = faithful_id_from(text);
  std::vector<std::string_view> matches;
  for (const std::string& option : spec->options) {
    if (folded_name(option) == folded || (!id.empty() && option == id)) matches.emplace_back(option);
  }
  if (matches.size() != 1)
    return Failure{fmt::format("{} is not an option. Write {}.", quoted_cell(text), list_of(spec->options, "or"))};
  return Datum::text(matches.front());
}

Datum empty_cell(const TableColumn& column, const Value& old) {
  const bool stays_a_list =
      column.type == ColumnType::List && (column.spec->is_required || (old.is_list() && !column.spec->when));
  return stays_a_list ? Datum::list({}) : Datum();
}

/// Each entry takes the notes of the old entry for the same thing, or else of the one in its place.
Datum with_notes_of(const Value& old, const FieldSpec& spec, const Value& list) {
  const FieldSpec* thing = short_entry_of(spec).thing;
  const auto identity = [&](const Value& entry, std::size_t index) {
    return thing == nullptr ? std::to_string(index) : entry[thing->name].text();
  };
  std::multimap<std::string, Value> sources;
  for (const Value& entry : old.items()) sources.emplace(identity(entry, sources.size()), entry);
  std::vector<Datum> entries;
  for (const Value& entry : list.items()) {
    const std::string key = identity(entry, entries.size());
    const auto source = sources.lower_bound(key);
    const bool has_source = source != sources.end() && source->first == key;
    entries.push_back(with_notes(Datum(entry), has_source ? sources.extract(source).mapped() : Value()));
  }
  return Datum::list(std::move(entries));
}

template <typename IsGap>
std::vector<std::string_view> items_between(std::string_view text, IsGap is_gap) {
  std::vector<std::string_view> items;
  for (std::size_t begin = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !is_gap(end)) continue;
    if (const std::string_view item = trim(text.substr(begin, end - begin)); !item.empty()) items.push_back(item);
    begin = end + 1;
  }
  return items;
}

/// Fails as the first item does that cannot be read.
template <typename Items, typename Read>
Result<Datum> list_of_read(const Items& items, Read read) {
  Datum list = Datum::list();
  for (const auto& item : items) {
    Result<Datum> datum = read(item);
    if (!datum) return datum;
    list.add(*std::move(datum));
  }
  return list;
}

constexpr std::array<std::string_view, 4> kTimesSigns{"x", "X", "×", "*"};

}  // namespace

Datum with_notes(Datum entry, const Value& old) {
  for (const Value& member : entry.value().is_group() ? old.members_and_notes() : std::vector<Value>()) {
    if (member.name().starts_with('_') && !entry.value()[member.name()].exists())
      entry.add(member.name(), Datum(member));
  }
  return entry;
}

std::vector<std::string_view> items_of_cell(std::string_view text) {
  return items_between(text, [&](std::size_t at) { return text[at] == ';' || is_line_break(text[at]); });
}

std::vector<std::string_view> items_between_commas(std::string_view text, bool has_counts) {
  if (items_of_cell(text).size() != 1) return items_of_cell(text);
  return items_between(text, [&](std::size_t at) {
    const bool is_in_count = has_counts && is_digit(peek(text, at - 1)) && is_digit(peek(text, at + 1));
    return text[at] == ';' || (text[at] == ',' && !is_in_count);
  });
}

std::optional<bool> truth_value_of(std::string_view text) {
  const std::string word = folded_name(text);
  if (is_one_of(word, {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина"}))
    return true;
  if (is_one_of(word, {"false", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь"})) return false;
  return std::nullopt;
}

std::optional<CountedThing> split_count(std::string_view item) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const std::size_t gap = std::min(item.find(' '), item.find(kNoBreakSpace));
  if (gap == kNotFound) return std::nullopt;
  CountedThing leading{item.substr(0, gap), trim(item.substr(gap))};
  for (const std::string_view sign : kTimesSigns) {
    if (leading.count.ends_with(sign)) leading.count.remove_suffix(sign.size());
    if (before(leading.thing, ' ') == sign && contains(leading.thing, " "))
      leading.thing = trim(after(leading.thing, ' '));
  }
  if (is_cell_number(leading.count)) return leading;
  for (const std::string_view sign : kTimesSigns) {
    const std::size_t at = item.rfind(sign);
    if (at != kNotFound && peek(item, at - 1) == ' ' && is_cell_number(item.substr(at + sign.size())))
      return CountedThing{trim(item.substr(at + sign.size())), trim(item.substr(0, at))};
  }
  return std::nullopt;
}

Result<Datum> CellReader::read(const TableColumn& column, std::string_view text, const Value& old) {
  if (text == text_of_cell(column, old) || (column.is_percent && text == shown_text_of_cell(column, old)))
    return Datum(old);
  if (column.type == ColumnType::Text ? text.empty() : trim(text).empty()) return empty_cell(column, old);
  if (column.type == ColumnType::Any && (old.is_list() || old.is_group()) && !Datum::parse(text)) {
    return Failure{fmt::format("This cell held JSON, and {} is none. Mend it, or put quotation marks around text.",
                               quoted_cell(text))};
  }
  Result<Datum> datum = read_value(column, text);
  if (datum && column.type == ColumnType::List) return with_notes_of(old, *column.spec, datum->value());
  return datum;
}

Result<Datum> CellReader::read_value(const TableColumn& column, std::string_view text) {
  switch (column.type) {
    case ColumnType::Id: return Failure{fmt::format("`{}` names the row. Rename the row to change it.", column.name)};
    case ColumnType::Computed:
      return Failure{fmt::format("`{}` is computed. Change the fields that it reads.", column.name)};
    case ColumnType::Number:
    case ColumnType::Integer: return read_number(column, trim(text));
    case ColumnType::Text: return read_text(column.spec, text);
    case ColumnType::Boolean: return read_truth(text).map(Datum::boolean);
    case ColumnType::Any: return read_any(text);
    case ColumnType::Link:
    case ColumnType::List:
    case ColumnType::Grid: break;
  }
  if (column.type == ColumnType::Link && !column.spec->is_many) return read_link(*column.spec, trim(text));
  if (!trim(text).starts_with('[')) return read_items(column, text);
  if (const auto json = Datum::parse(text))
    return list_of_read(json->value().items(), [&](const Value& item) { return read_json_item(column, item); });
  if (column.type == ColumnType::List)
    return Failure{
        "This list is written as JSON, which does not parse. Look for a missing bracket, comma or quotation mark."};
  return read_items(column, text);
}

Result<Datum> CellReader::read_number(const TableColumn& column, std::string_view text) const {
  if (column.spec != nullptr && column.spec->is_open && is_one_of(text, {kNoGuess, "null"})) return Datum::null();
  const auto number = read_cell_number(text, mark_);
  if (number && column.type == ColumnType::Integer && !is_whole(*number))
    return Failure{fmt::format("{} is not a whole number.", quoted_cell(text))};
  return number.map(Datum::number);
}

Result<Datum> CellReader::read_any(std::string_view text) const {
  if (is_cell_number(text)) return is_code(text) ? Datum::text(text) : read_cell_number(text, mark_).map(Datum::number);
  if (const auto truth = truth_value_of(text)) return Datum::boolean(*truth);
  return Datum::parse(text).value_or(Datum::text(text));
}

Result<Datum> CellReader::read_link(const FieldSpec& spec, std::string_view text) {
  return records_.find_one(spec.to, text).map(Datum::text);
}

Result<Datum> CellReader::read_items(const TableColumn& column, std::string_view text) {
  if (column.type == ColumnType::Grid) {
    std::vector<Datum> items;
    for (std::size_t begin = 0; begin < text.size(); begin = skip_line_break(text, line_end(text, begin)))
      items.push_back(Datum::text(Span(begin, line_end(text, begin)).in(text)));
    return Datum::list(std::move(items));
  }
  // A comma may be part of a name, and of any free text.
  const FieldSpec* thing = column.type == ColumnType::Link ? column.spec : short_entry_of(*column.spec).thing;
  const bool has_counts = column.type == ColumnType::List && short_entry_of(*column.spec).count != nullptr;
  const auto counted = has_counts ? split_count(trim(text)) : std::nullopt;
  // `1,2` gives the id `1-2` only by chance.
  const auto is_name = [&](std::string_view words) {
    const std::vector<std::string> ids = records_.find(thing->to, words);
    return !ids.empty() && (ids.front() != id_from_words(words) || !is_list_of_digits(words));
  };
  const bool has_commas = contains(text, ",") && thing != nullptr && thing->type == FieldType::Link && !is_name(text) &&
                          !(counted && is_name(counted->thing));
  return list_of_read(
      has_commas ? items_between_commas(text, has_counts) : items_of_cell(text), [&](std::string_view item) {
        return column.type == ColumnType::Link ? read_link(*column.spec, item) : read_short_entry(*column.spec, item);
      });
}

Result<Datum> CellReader::read_short_entry(const FieldSpec& list, std::string_view text) {
  const auto [count, thing] = short_entry_of(list);
  if (count == nullptr && thing == nullptr) return Failure{"Write this list as JSON, as in [{\"field\": 1}]."};
  CountedThing words{"", text};
  if (thing == nullptr) words = {text, ""};
  if (const auto counted = count != nullptr && thing != nullptr ? split_count(text) : std::nullopt) {
    // "2 Handed Sword" may be a name.
    const bool is_name = thing->type == FieldType::Link && !records_.has_id(thing->to, counted->thing) &&
                         !records_.find(thing->to, text).empty();
    if (is_name && !records_.find(thing->to, counted->thing).empty())
      return Failure{fmt::format("{} could be one record's name, or a count and another's. Write a count and an id.",
                                 quoted_cell(text))};
    if (!is_name) words = *counted;
  }
  if (words.count.empty() && count != nullptr && count->is_required) words.count = "1";
  const auto what = thing == nullptr ? Datum() : read_value(TableColumn::of(*thing), words.thing);
  const auto many = words.count.empty() ? Datum() : read_value(TableColumn::of(*count), words.count);
  if (!what) return what.error();
  if (!many) return many.error();
  Datum entry = Datum::group();
  for (const FieldSpec& field : list.of->fields) {
    if (&field == thing) entry.add(field.name, *what);
    if (&field == count && many->exists()) entry.add(field.name, *many);
  }
  return entry;
}

Result<Datum> CellReader::read_json_item(const TableColumn& column, const Value& item) {
  if (column.type == ColumnType::List) return read_json_entry(*column.spec, item);
  if (!item.is_text()) return Failure{fmt::format("{} must be text in double quotes.", shortened(item.as_json()))};
  return column.type == ColumnType::Link ? read_link(*column.spec, item.text()) : Datum(item);
}

Result<Datum> CellReader::read_json_entry(const FieldSpec& list, const Value& entry) {
  if (!entry.is_group())
    return Failure{
        fmt::format("Each entry of this list must be an object in {{ }}, but one is {}.", shortened(entry.as_json()))};
  std::vector<std::pair<std::string, Datum>> members;
  for (const Value& member : entry.members_and_notes()) {
    const FieldSpec* spec = list.of ? list.of->field(member.name()) : nullptr;
    if (spec == nullptr && !member.name().starts_with('_'))
      return Failure{fmt::format("An entry of `{}` has no field `{}`.", list.name, shortened(member.name()))};
    const bool is_as_written =
        spec == nullptr ||
        (spec->is_numeric() && member.is_number() && (spec->type == FieldType::Number || is_whole(member.number()))) ||
        (spec->type == FieldType::Link && text_of_cell(TableColumn::of(*spec), member).empty());
    auto value = is_as_written
                     ? Datum(member)
                     : read_value(TableColumn::of(*spec), member.is_text() ? member.text() : member.as_json());
    if (!value) return value;
    members.emplace_back(member.name(), *std::move(value));
  }
  return Datum::group(std::move(members));
}

}  // namespace opengdd
