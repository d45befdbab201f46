#include "core/sheet/columns.hpp"

#include "core/model/collections.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/record_finder.hpp"
#include "core/text/unicode_properties.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// What a header adds to a name: in brackets, or else as in `HP %` and `Δ HP`.
std::string_view qualifier_in(std::string_view header) {
  if (const std::size_t opener = header.find_first_of("(["); opener != kNotFound)
    return header.substr(opener + 1, header.substr(opener + 1).find_last_of(")]"));
  for (const std::string_view word : split(header, ' ')) {
    if (has_letter(word) && id_from_words(word, OtherScripts::Drop).empty()) return word;
  }
  return contains(header, "%") ? "%" : "";
}

std::string unqualified_field_from(std::string_view header) {
  return field_from_header(header.substr(0, header.find_first_of("([")));
}

class ColumnFinder {
 public:
  ColumnFinder(const View& view, const TableLayout& layout) : has_schema_(layout.schema != nullptr) {
    for (std::size_t index = 0; index < layout.columns.size(); ++index) {
      const TableColumn& column = layout.columns[index];
      exact_.emplace(with_line_feeds(column.name), index);
      folded_.emplace(folded_name(column.name), index);
      if (column.spec != nullptr) described_.emplace(folded_name(description_of(view, *column.spec)), index);
    }
    if (!layout.is_tuning()) return;
    const auto alias = [&](const char* header, std::string_view column) {
      folded_.emplace(header, exact_.at(std::string(column)));
    };
    alias("id", kKeyColumn);
    alias("minimum", kMinColumn);
    alias("maximum", kMaxColumn);
  }

  /// The surest first. Each is tried on all headers before the next, so `Weight (lb)` leaves `weight` to `Weight`.
  enum class Way : std::uint8_t { Exact, Folded, AsField, ByDescription, WithoutUnit };
  static constexpr std::array kWays{Way::Exact, Way::Folded, Way::AsField, Way::ByDescription, Way::WithoutUnit};

  std::optional<std::size_t> find(std::string_view cell, Way way) const {
    const std::string_view header = plain_text_of(cell);
    switch (way) {
      case Way::Exact: return exact_.contains(std::string(cell)) ? only(exact_, cell) : only(exact_, header);
      case Way::Folded: return only(folded_, folded_name(header));
      case Way::AsField:
        // A field's name would drop the `(旧)` or the `%` that tells this column from the plain one.
        if (has_schema_ && !qualifier_in(header).empty() && field_from_header(header) == unqualified_field_from(header))
          return std::nullopt;
        return only(folded_, folded_name(field_from_header(header)));
      case Way::ByDescription: return only(described_, folded_name(header));
      case Way::WithoutUnit: break;
    }
    const auto as_written = only(folded_, folded_name(header.substr(0, header.find_first_of("(["))));
    return as_written || !has_schema_ ? as_written : only(folded_, folded_name(unqualified_field_from(header)));
  }

 private:
  template <typename Map>
  static std::optional<std::size_t> only(const Map& columns, std::string_view name) {
    const auto [first, last] = columns.equal_range(std::string(name));
    return !name.empty() && std::distance(first, last) == 1 ? std::optional(first->second) : std::nullopt;
  }

  bool has_schema_;
  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> folded_;
  std::multimap<std::string, std::size_t> described_;
};

/// The usual sign for a unit of measure. Empty for any other word.
std::string_view unit_called(std::string_view word) {
  static const std::map<std::string_view, std::string_view> kUnits{
      {"kg", "kg"},   {"kilogram", "kg"}, {"kilo", "kg"},   {"g", "g"},           {"gram", "g"},
      {"lb", "lb"},   {"pound", "lb"},    {"oz", "oz"},     {"ounce", "oz"},      {"ton", "t"},
      {"tonne", "t"}, {"s", "s"},         {"sec", "s"},     {"second", "s"},      {"ms", "ms"},
      {"min", "min"}, {"minute", "min"},  {"h", "h"},       {"hour", "h"},        {"millisecond", "ms"},
      {"day", "day"}, {"frame", "frame"}, {"tick", "tick"}, {"turn", "turn"},     {"m", "m"},
      {"metre", "m"}, {"meter", "m"},     {"cm", "cm"},     {"centimetre", "cm"}, {"centimeter", "cm"},
      {"km", "km"},   {"ft", "ft"},       {"feet", "ft"},   {"kilometre", "km"},  {"kilometer", "km"},
      {"px", "px"},   {"pixel", "px"},    {"tile", "tile"}, {"deg", "deg"},       {"degree", "deg"},
      {"rad", "rad"}, {"radian", "rad"},  {"percent", "%"}};
  auto found = kUnits.find(word);
  if (found == kUnits.end() && word.ends_with('s')) found = kUnits.find(before_last(word, 's'));
  return found == kUnits.end() ? "" : found->second;
}

std::set<std::string> words_with_units_as_signs(std::string_view text) {
  const std::string id = id_from_words(text, OtherScripts::Drop);
  std::set<std::string> words;
  for (const std::string_view word : split(id, '-'))
    words.emplace(unit_called(word).empty() ? word : unit_called(word));
  if (contains(text, "%")) words.emplace("%");
  words.erase("");
  return words;
}

/// Whether what a header adds in brackets fits a field's description. A type always fits. Kilograms, metres and seconds
/// fit a description that names no unit.
bool is_qualifier_of(std::string_view qualifier, std::string_view description) {
  if (is_one_of(ascii_lower(qualifier), {"int", "integer", "float", "number", "string", "text", "bool"})) return true;
  const std::set<std::string> added = words_with_units_as_signs(qualifier);
  const std::set<std::string> known = words_with_units_as_signs(description);
  const auto is_unit = [](const std::string& word) { return !unit_called(word).empty() || word == "%"; };
  const auto is_base_unit = [](const std::string& word) { return is_one_of(word, {"kg", "m", "s"}); };
  if (added.empty()) return !qualifier.empty() && contains(description, qualifier);
  if (std::ranges::all_of(added, is_unit) && std::ranges::none_of(known, is_unit))
    return std::ranges::all_of(added, is_base_unit);
  // "Price (last patch)" is not the price because its description happens to have those words apart.
  return std::ranges::all_of(added, is_unit)
             ? std::ranges::includes(known, added)
             : contains('-' + id_from_words(description) + '-', '-' + id_from_words(qualifier) + '-');
}

/// Takes back a match by the words before a header's brackets, unless those in them fit. Without a schema it is then a
/// field of its own.
Result<> check_qualifier(const View& view, const TableLayout& layout, const Sheet& sheet, std::size_t index,
                         std::optional<std::size_t>& match) {
  const TableColumn& column = layout.columns[match.value()];
  const std::string_view qualifier = qualifier_in(sheet.header_of(index));
  if (is_qualifier_of(qualifier, column.spec == nullptr ? "" : description_of(view, *column.spec))) return {};
  match.reset();
  if (!layout.is_tuning() && layout.schema == nullptr) return {};
  return Failure{sheet.fault_at(sheet.header.number, index,
                                fmt::format("Nothing says that `{0}` is this. Call the column `{0}` if it is, and "
                                            "something else if it is not.",
                                            column.name))};
}

/// Fills in `columns.matches`.
Result<> match_headers(const View& view, const TableLayout& layout, const Sheet& sheet, SheetColumns& columns) {
  using Way = ColumnFinder::Way;
  const ColumnFinder finder(view, layout);
  std::map<std::size_t, std::size_t> sources;
  for (const Way way : ColumnFinder::kWays) {
    const std::map<std::size_t, std::size_t> surer = sources;
    for (std::size_t index = 0; index < columns.matches.size(); ++index) {
      auto match = columns.matches[index] ? std::nullopt : finder.find(sheet.header.cells[index], way);
      if (!match || (way >= Way::ByDescription && surer.contains(*match))) continue;
      auto checked = way == Way::WithoutUnit ? check_qualifier(view, layout, sheet, index, match) : Result<>();
      if (!checked) return checked;
      if (match && !sources.emplace(*match, index).second)
        return repeated_header(sheet, index, sources[*match], layout.columns[*match].name);
      columns.matches[index] = match;
    }
  }
  return {};
}

}  // namespace

Result<SheetColumns> match_columns(const View& view, const TableLayout& layout, const Sheet& sheet) {
  const std::vector<std::string>& headers = sheet.header.cells;
  SheetColumns columns{.matches = std::vector<std::optional<std::size_t>>(headers.size())};
  if (const auto matched = match_headers(view, layout, sheet, columns); !matched) return matched.error();
  const std::size_t first = sheet.header.first_filled();
  if (first == headers.size()) return Failure{fmt::format("row {}: This header names no column.", sheet.header.number)};
  const auto ids = index_among(std::size_t{0}, columns.matches);
  columns.has_id_header = ids.has_value();
  columns.ids = ids.value_or(first);
  for (std::size_t index = 0; index < headers.size(); ++index) {
    const std::string_view header = sheet.header_of(index);
    const bool is_better_name = !columns.names || folded_name(header) == "name";
    if (is_better_name && !layout.is_tuning() && is_name_field(header)) columns.names = index;
    if (columns.matches[index] || trim(headers[index]).empty()) continue;
    (sheet.origin && is_among(header, sheet.origin->columns) ? columns.dropped : columns.unknown).push_back(index);
  }
  return columns;
}

Failure repeated_header(const Sheet& sheet, std::size_t column, std::size_t other, std::string_view field) {
  return {sheet.fault_at(
      sheet.header.number, column,
      fmt::format("Column {} is `{}` too. Rename or remove one of them.", column_letters(other), field))};
}

}  // namespace opengdd
