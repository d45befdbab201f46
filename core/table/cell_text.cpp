#include "core/table/cell_text.hpp"

#include "core/syntax/identifiers.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/cell_reader.hpp"

namespace opengdd {
namespace {

/// Whether it can stand between the semicolons of a list.
bool is_plain_item(const Value& item) {
  const std::string& text = item.text();
  return !text.empty() && trim(text) == text && text.find_first_of(";\r\n") == kNotFound && !text.starts_with('[');
}

bool is_plain_grid_row(const Value& row) {
  return !row.text().empty() && row.text().find_first_of("\r\n") == kNotFound && !row.text().starts_with('[');
}

std::optional<std::string> short_entry_text(const ShortEntry& form, const Value& entry) {
  std::vector<std::string> words;
  if (form.count != nullptr) {
    if (!entry[form.count->name].is_number()) return std::nullopt;
    words.push_back(format_number(entry[form.count->name].number()));
  }
  if (form.thing != nullptr) {
    if (!is_plain_item(entry[form.thing->name])) return std::nullopt;
    words.push_back(entry[form.thing->name].text());
  }
  return !words.empty() && entry.members().size() == words.size() ? std::optional(join(words, " ")) : std::nullopt;
}

std::string text_of_items(const TableColumn& column, const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : list.items()) {
    std::optional<std::string> text;
    if (column.type == ColumnType::List) {
      text = short_entry_text(short_entry_of(*column.spec), item);
    } else if (column.type == ColumnType::Grid ? is_plain_grid_row(item) : is_plain_item(item)) {
      text = item.text();
    }
    if (!text) return list.as_json();
    texts.push_back(std::move(*text));
  }
  return join(texts, column.type == ColumnType::Grid ? "\n" : "; ");
}

/// In a column of mixed kinds, such text needs its quotation marks.
bool reads_as_another_kind(const std::string& text) {
  return text.empty() || truth_value_of(text).has_value() || Datum::parse(text) || is_cell_number(text);
}

/// As in `attackBonus`, `MaxHP` and `XPReward`, but not in `NPCs`, `AoE` or `3D`.
bool starts_inner_word(std::string_view name, std::size_t at) {
  const char previous = peek(name, at - 1);
  if (!is_upper(name[at]) || !is_alnum(previous)) return false;
  const std::size_t small_letters = skip_while(name, at + 1, is_lower) - at - 1;
  if (!is_lower(previous)) return small_letters > 1 || (small_letters == 1 && name[at + 1] != 's');
  const std::size_t capitals = skip_while(name, at, is_upper) - at;
  return small_letters > 0 || !is_upper(peek(name, at - 2)) || (capitals > 1 && !is_lower(peek(name, at + capitals)));
}

}  // namespace

std::string text_of_cell(const TableColumn& column, const Value& value) {
  if (!value.exists()) return "";
  if (value.is_number()) return format_number(value.number());
  if (value.is_text())
    return column.type == ColumnType::Any && reads_as_another_kind(value.text()) ? value.as_json() : value.text();
  if (value.is_null() && column.type == ColumnType::Link) return "";
  if (value.is_null() && column.spec != nullptr && column.spec->is_open) return std::string(kNoGuess);
  const bool has_items = column.type == ColumnType::Link || column.type == ColumnType::List ||
                         column.type == ColumnType::Grid || column.type == ColumnType::Computed;
  return has_items && value.is_list() ? text_of_items(column, value) : value.as_json();
}

std::string shown_text_of_cell(const TableColumn& column, const Value& value) {
  if (!column.is_percent || !value.is_number()) return text_of_cell(column, value);
  // No percentage is written with an exponent.
  const std::string percent = format_number(percent_of(value.number()));
  return contains(percent, "e") ? format_number(value.number()) : percent + '%';
}

std::string text_typed_into(const TableColumn& column, std::string_view text) {
  const std::string percentage = fmt::format("{}%", trim(text));
  return column.is_percent && is_cell_number(text) && is_cell_number(percentage) ? percentage : std::string(text);
}

double percent_of(double share) {
  const std::string text = format_number(share);
  const double exponent = contains(text, "e") ? parse_number(after(text, 'e').substr(contains(text, "+") ? 1 : 0)) : 0;
  return parse_number(fmt::format("{}e{}", before(text, 'e'), exponent + 2));
}

ShortEntry short_entry_of(const FieldSpec& list) {
  ShortEntry form;
  if (!list.of) return form;
  // Of several, the first that every entry has.
  const auto offer = [](const FieldSpec*& chosen, const FieldSpec& spec) {
    if (chosen == nullptr || (spec.is_required && !chosen->is_required)) chosen = &spec;
  };
  for (const FieldSpec& spec : list.of->fields) {
    if (spec.is_numeric()) offer(form.count, spec);
    if (spec.type == FieldType::String || (spec.type == FieldType::Link && !spec.is_many)) offer(form.thing, spec);
  }
  return form;
}

std::string field_from_header(std::string_view header) {
  std::string words;
  for (std::size_t at = 0; at < header.size(); ++at) {
    if (starts_inner_word(header, at)) words += '_';
    words += header[at];
  }
  if (is_field_name(ascii_lower(trim(words)))) return ascii_lower(trim(words));
  std::string field = id_from_words(words, OtherScripts::Drop);
  std::ranges::replace(field, '-', '_');
  return field;
}

}  // namespace opengdd
