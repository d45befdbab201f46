#include "core/sheet/schema.hpp"

#include "core/model/collections.hpp"
#include "core/sheet/notation.hpp"
#include "core/sheet/options.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_reader.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/unicode_properties.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

using Texts = std::vector<std::string_view>;

constexpr std::string_view kThingField = "item";
constexpr std::string_view kCountField = "count";

/// One such cell makes its column text: `007`, `'12`, `1,2,3`, or the colour `00FF80`.
bool is_marked_as_text(std::string_view cell) {
  const std::string_view text = trim(cell);
  if (is_guarded(cell)) return true;
  if (is_cell_number(text)) return is_code(text);
  return is_list_of_digits(text) || (consists_of(text, is_hex) && (text.size() == 6 || text.size() == 8));
}

/// `101,103,104` and `101,102` are lists of ids as much as they are numbers. `1,200` and `250,000` show that the commas
/// of a column part thousands.
bool may_be_lists_of_ids(const Texts& cells, DecimalMark mark) {
  const auto is_id = [](std::string_view group) {
    return group.size() == 3 && consists_of(group, is_digit) && group[0] != '0';
  };
  std::size_t most_items = 1;
  for (const std::string_view cell : cells) {
    const Texts groups = split(trim(cell), ',');
    if (groups.size() > 1 && !std::ranges::all_of(groups, is_id)) return false;
    most_items = std::max(most_items, groups.size());
  }
  return most_items > (mark == DecimalMark::Comma ? 2U : 1U);
}

/// The first number that is written in another notation than one before it.
std::optional<std::string_view> other_notation_in(const Texts& cells) {
  DecimalMark mark = DecimalMark::Unknown;
  for (const std::string_view cell : cells) {
    mark = common_mark(mark, mark_shown_by(cell));
    if (mark == DecimalMark::Mixed) return cell;
  }
  return std::nullopt;
}

bool is_number_or_no_guess(std::string_view cell) { return trim(cell) == kNoGuess || is_cell_number(cell); }

/// A column that is to hold numbers must read as numbers throughout. Where four cells in five do, the fifth is more
/// likely a slip than a sign of text, and is refused when it is read.
bool is_number_column(const Sheet& sheet, std::size_t column, const Texts& cells) {
  constexpr std::size_t kOneIn = 5;
  const auto others = cells.size() - static_cast<std::size_t>(std::ranges::count_if(cells, is_number_or_no_guess));
  // In a sheet of decimal points, `1,2` is a list or a remark.
  const bool is_foreign =
      sheet.marks[column] == DecimalMark::Comma && sheet.separator != ';' && is_among(DecimalMark::Point, sheet.marks);
  return others * kOneIn <= cells.size() && std::ranges::any_of(cells, is_cell_number) && !is_foreign &&
         !is_text_type(sheet.type_of(column)) && std::ranges::none_of(cells, is_marked_as_text) &&
         !other_notation_in(cells) && !may_be_lists_of_ids(cells, sheet.marks[column]);
}

bool is_boolean_column(const Texts& cells) {
  return std::ranges::all_of(cells,
                             [](std::string_view cell) { return truth_value_of(plain_text_of(cell)).has_value(); });
}

FieldSpec number_field(const std::string& name, const Texts& cells, DecimalMark mark) {
  FieldSpec spec{.name = name, .type = FieldType::Integer};
  for (const std::string_view cell : cells) {
    const auto number = read_cell_number(cell, mark);
    // `1.0` and `100%` say that 1.25 may follow.
    if (number &&
        (!is_whole(*number) || contains(cell, "%") || contains(json_spelling_of_number(cell, mark).value_or(""), ".")))
      spec.type = FieldType::Number;
    spec.is_open = spec.is_open || trim(cell) == kNoGuess;
  }
  return spec;
}

/// One way to read each cell of a column.
using CellReading = std::function<Datum(std::string_view)>;

std::optional<FieldSpec> field_when_read(FieldInference& inference, const std::string& name, const Texts& cells,
                                         const CellReading& reading, bool names_rows = false) {
  std::vector<Datum> data;
  std::ranges::transform(cells, std::back_inserter(data), reading, plain_text_of);
  std::vector<Value> values;
  std::ranges::transform(data, std::back_inserter(values), &Datum::value);
  return inference.field_for(name, values, names_rows);
}

/// For cells such as `2 Bog Iron; Peat`. `3 days` is no list unless `days` is a record.
std::optional<FieldSpec> counted_list(FieldInference& inference, const std::string& name, const Texts& cells,
                                      DecimalMark mark) {
  Texts counts;
  std::set<std::string_view> things;
  std::size_t items = 0;
  for (const std::string_view cell : cells) {
    for (const std::string_view item : items_between_commas(plain_text_of(cell), true)) {
      const auto counted = split_count(item);
      if (counted) counts.push_back(counted->count);
      things.insert(counted ? counted->thing : item);
      ++items;
    }
  }
  if (counts.empty()) return std::nullopt;
  const auto target = inference.link_target(name, things);
  const bool has_semicolon = std::ranges::any_of(cells, [](std::string_view cell) { return contains(cell, ";"); });
  if (!target && (counts.size() < items || !has_semicolon)) return std::nullopt;
  FieldSpec count = number_field(std::string(kCountField), counts, mark);
  count.is_required = true;
  RecordSchema entry;
  entry.add({.name = std::string(kThingField),
             .type = target ? FieldType::Link : FieldType::String,
             .is_required = true,
             .to = target.value_or("")});
  entry.add(std::move(count));
  return FieldSpec{.name = name, .type = FieldType::List, .of = std::move(entry)};
}

std::optional<FieldSpec> structured_field(FieldInference& inference, const std::string& name, const Texts& cells,
                                          DecimalMark mark) {
  const auto as_json = [](std::string_view cell) { return Datum::parse(cell).value_or(Datum()); };
  if (cells.front().starts_with('[')) {
    if (auto spec = field_when_read(inference, name, cells, as_json)) return spec;
  }
  if (auto spec = counted_list(inference, name, cells, mark)) return spec;
  auto links = field_when_read(inference, name, cells,
                               [](std::string_view cell) { return Datum::list_of(items_between_commas(cell, false)); });
  if (links && links->type == FieldType::Link) return links;
  return field_when_read(inference, name, cells,
                         [](std::string_view cell) { return Datum::list_of(split(cell, '\n')); });
}

/// The first text that is no number, in a column that mostly starts like numbers.
std::optional<std::string_view> stray_among_numbers(const Texts& cells) {
  // As `12`, `12 kg` and `$12` do.
  const auto leads_with_digit = [](std::string_view cell) {
    const std::size_t start = skip_while(cell, 0, [](char c) { return !is_alnum(c); });
    return is_digit(peek(cell, start)) && !has_letter(cell.substr(0, start));
  };
  if (std::ranges::count_if(cells, leads_with_digit) * 2 < std::ssize(cells)) return std::nullopt;
  const auto stray = std::ranges::find_if(
      cells, [](std::string_view cell) { return !is_cell_number(cell) || is_marked_as_text(cell); });
  if (stray != cells.end()) return plain_text_of(*stray);
  const auto list = std::ranges::find_if(cells, is_list_of_digits);
  if (const auto other = other_notation_in(cells)) return trim(*other);
  return list == cells.end() ? std::nullopt : std::optional(trim(*list));
}

std::string becomes_text(std::string_view field, std::string_view reason) {
  return fmt::format("`{}` becomes text, because {}.", field, reason);
}

/// For a field of text or of options, when one cell may be a slip.
std::optional<std::string> doubt_about_text(const Sheet& sheet, std::size_t column, const FieldSpec& spec) {
  const auto row_with = [&](std::string_view text) {
    const auto holds_it = [&](const SheetRow& row) { return plain_text_of(row.cells[column]) == text; };
    const SheetRow& row = *std::ranges::find_if(sheet.rows, holds_it);
    return fmt::format("row {} has {}", row.number, quote_json(shortened(row.cells[column])));
  };
  Texts cells = sheet.filled_cells(column);
  if (const auto stray = stray_among_numbers(cells)) return becomes_text(spec.name, row_with(*stray));
  std::ranges::transform(cells, cells.begin(), plain_text_of);
  if (spec.options.empty()) {
    const auto stray = stray_among_options(cells);
    return stray ? std::optional(becomes_text(spec.name, row_with(*stray) + ", which cannot be an option"))
                 : std::nullopt;
  }
  const auto slip = slip_among_options(cells);
  if (!slip) return std::nullopt;
  return fmt::format("`{}` gets one more option, because {}.{}", spec.name, row_with(slip->text),
                     did_you_mean(slip->meant));
}

struct InferredColumn {
  FieldSpec spec;
  std::optional<std::string> note;
};

InferredColumn infer_column(FieldInference& inference, const Sheet& sheet, std::size_t column, const std::string& field,
                            bool names_rows) {
  const Texts cells = sheet.filled_cells(column);
  if (cells.empty()) return {{.name = field}, becomes_text(field, "it is empty")};
  if (is_number_column(sheet, column, cells)) {
    FieldSpec spec = number_field(field, cells, sheet.marks[column]);
    if (is_fraction_type(sheet.type_of(column)) || sheet.fraction_columns.contains(column))
      spec.type = FieldType::Number;
    return {std::move(spec)};
  }
  if (!names_rows && is_boolean_column(cells))
    return {{.name = field, .options = {"true", "false"}, .allowed = {"true", "false"}}};
  FieldSpec text = field_when_read(inference, field, cells, Datum::text, names_rows).value_or(FieldSpec{.name = field});
  if (names_rows || is_name_field(field)) return {std::move(text)};
  // A few cells with several links must not pass for slips among single ones.
  const bool has_several =
      std::ranges::any_of(cells, [](std::string_view cell) { return items_of_cell(cell).size() > 1; });
  const bool is_one_link = text.type == FieldType::Link && !has_several && inference.names_all(text.to, cells);
  if (auto spec = is_one_link ? std::nullopt : structured_field(inference, field, cells, sheet.marks[column])) {
    const bool is_single = spec->is_many && std::ranges::all_of(cells, [](std::string_view cell) {
                             return items_between_commas(cell, false).size() == 1 && !cell.starts_with('[');
                           });
    if (!is_single) return {std::move(*spec)};
  }
  if (const auto targets = inference.undecided().find(field); targets != inference.undecided().end())
    return {std::move(text), becomes_text(field, "it could link to " + list_of(targets->second, "or"))};
  return {text, text.type == FieldType::Link ? std::nullopt : doubt_about_text(sheet, column, text)};
}

bool names_own_rows(const Sheet& sheet, std::size_t column, const std::vector<std::string>& ids) {
  std::size_t own = 0;
  for (std::size_t row = 0; row < ids.size(); ++row)
    own += id_from_words(sheet.rows[row].cells[column]) == ids[row] ? 1U : 0U;
  return own * 2 > ids.size();
}

/// Fails when the first row has words in all of several columns that are otherwise numbers, as units and descriptions
/// have. As a record, it would make text of them all.
Result<> check_for_second_header(const Sheet& sheet, const SheetColumns& columns) {
  const SheetRow& first = sheet.rows.front();
  if (sheet.rows.size() < 3 || std::ranges::any_of(first.cells, is_cell_number)) return {};
  const auto heads_numbers = [&](std::size_t column) {
    const Texts cells = sheet.filled_cells(column);
    return cells.size() > 2 && !trim(first.cells[column]).empty() && trim(first.cells[column]) != kNoGuess &&
           std::all_of(cells.begin() + 1, cells.end(), is_cell_number);
  };
  if (std::ranges::count_if(columns.unknown, heads_numbers) < 2) return {};
  return Failure{
      fmt::format("row {}: This row has words where the others have numbers. If it describes the columns, "
                  "put # before it to pass it over.",
                  first.number)};
}

}  // namespace

Result<std::vector<std::string>> field_names_for(const Sheet& sheet, const SheetColumns& columns) {
  std::multiset<std::string> plain;
  for (const std::size_t column : columns.unknown) plain.insert(field_from_header(sheet.header_of(column)));
  std::vector<std::string> fields;
  for (const std::size_t column : columns.unknown) {
    const std::string_view header = sheet.header_of(column);
    std::string field = field_from_header(header);
    // Only the letters that a field's name drops tell `攻击Lv1` from `防御Lv1`.
    const bool is_unclear =
        plain.count(field) > 1 && id_from_words(header) != id_from_words(header, OtherScripts::Drop);
    if (field.empty() || is_unclear) field = "column_" + ascii_lower(column_letters(column));
    if (const auto first = index_among(field, fields))
      return repeated_header(sheet, column, columns.unknown[*first], field);
    fields.push_back(std::move(field));
  }
  return fields;
}

Result<SheetSchema> infer_schema(FieldInference& inference, const Sheet& sheet, const SheetColumns& columns,
                                 const std::vector<std::string>& ids) {
  if (sheet.rows.empty()) return Failure{"It has a header and no rows, so nothing shows what its columns hold."};
  if (!columns.has_id_header && !columns.names && std::ranges::any_of(sheet.header.cells, is_cell_number)) {
    return Failure{
        fmt::format("row {}: This row holds numbers, so it is no header. Add a row that names each column in words, or "
                    "call the first one `id`.",
                    sheet.header.number)};
  }
  if (const auto checked = check_for_second_header(sheet, columns); !checked) return checked.error();
  const auto fields = field_names_for(sheet, columns);
  if (!fields) return fields.error();
  SheetSchema schema;
  for (const std::string& field : *fields) {
    const std::size_t column = columns.unknown[schema.record.fields.size()];
    InferredColumn inferred =
        infer_column(inference, sheet, column, field, column == columns.ids || names_own_rows(sheet, column, ids));
    if (inferred.note) schema.notes.push_back(*inferred.note);
    if (folded_name(sheet.header_of(column)) != folded_name(field))
      schema.descriptions[field] = sheet.header_of(column);
    schema.record.add(std::move(inferred.spec));
  }
  return schema;
}

ColumnType infer_free_column(const Sheet& sheet, std::size_t column) {
  const Texts cells = sheet.filled_cells(column);
  if (is_number_column(sheet, column, cells)) return ColumnType::Number;
  if (is_boolean_column(cells)) return ColumnType::Any;
  const auto is_json = [](std::string_view cell) { return Datum::parse(ascii_lower(cell)) && !is_cell_number(cell); };
  return std::ranges::all_of(cells, is_json) ? ColumnType::Any : ColumnType::Text;
}

std::string describe_field(const FieldSpec& spec) {
  if (spec.type == FieldType::Link) return fmt::format("{} to {}", spec.is_many ? "links" : "link", spec.to);
  if (is_boolean_field(spec)) return "true or false";
  if (!spec.options.empty()) return "one of " + join(spec.options, ", ");
  if (!spec.of) return std::string(spec.is_open ? "open " : "").append(name_of(spec.type));
  std::vector<std::string> fields;
  fields.reserve(spec.of->fields.size());
  for (const FieldSpec& field : spec.of->fields)
    fields.push_back(fmt::format("{} ({})", field.name, describe_field(field)));
  return "list of " + join(fields, " and ");
}

}  // namespace opengdd
