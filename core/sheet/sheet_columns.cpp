#include "core/sheet/sheet_columns.hpp"

#include "core/model/collections.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/record_finder.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

class ColumnFinder {
 public:
  ColumnFinder(const View& view, const TableLayout& layout) {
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

  /// The surest way first. It must take all headers in turn, so that `Weight (lb)` leaves `weight` to `Weight`.
  enum class Way : std::uint8_t { Exact, Folded, AsField, ByDescription, WithoutUnit };
  static constexpr std::array kWays{Way::Exact, Way::Folded, Way::AsField, Way::ByDescription, Way::WithoutUnit};

  std::optional<std::size_t> find(std::string_view cell, Way way) const {
    const std::string_view header = plain_text_of(cell);
    switch (way) {
      case Way::Exact: return exact_.contains(std::string(cell)) ? only(exact_, cell) : only(exact_, header);
      case Way::Folded: return only(folded_, folded_name(header));
      case Way::AsField: return only(folded_, folded_name(field_from_header(header)));
      case Way::ByDescription: return only(described_, folded_name(header));
      case Way::WithoutUnit: break;
    }
    return only(folded_, folded_name(header.substr(0, header.find_first_of("(["))));
  }

 private:
  template <typename Map>
  static std::optional<std::size_t> only(const Map& columns, std::string_view name) {
    const auto [first, last] = columns.equal_range(std::string(name));
    return !name.empty() && std::distance(first, last) == 1 ? std::optional(first->second) : std::nullopt;
  }

  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> folded_;
  std::multimap<std::string, std::size_t> described_;
};

bool tells_rows_apart(const Sheet& sheet, std::size_t column) {
  std::set<std::string_view> seen{""};
  return std::ranges::all_of(sheet.rows,
                             [&](const SheetRow& row) { return seen.insert(trim(row.cells[column])).second; });
}

}  // namespace

Result<SheetColumns> match_columns(const View& view, const TableLayout& layout, const Sheet& sheet) {
  const std::vector<std::string>& headers = sheet.header.cells;
  const ColumnFinder finder(view, layout);
  SheetColumns columns{.matches = std::vector<std::optional<std::size_t>>(headers.size())};
  std::map<std::size_t, std::size_t> sources;
  for (const ColumnFinder::Way way : ColumnFinder::kWays) {
    const std::map<std::size_t, std::size_t> surer = sources;
    for (std::size_t index = 0; index < headers.size(); ++index) {
      const auto match = columns.matches[index] ? std::nullopt : finder.find(headers[index], way);
      if (!match) continue;
      if (sources.emplace(*match, index).second) {
        columns.matches[index] = match;
      } else if (way < ColumnFinder::Way::ByDescription || !surer.contains(*match)) {
        return repeated_header(sheet, index, sources[*match], layout.columns[*match].name);
      }
    }
  }
  const auto has_header = [](const std::string& header) { return !trim(header).empty(); };
  columns.has_id_header = sources.contains(0);
  columns.ids = columns.has_id_header
                    ? sources[0]
                    : static_cast<std::size_t>(std::ranges::find_if(headers, has_header) - headers.begin());
  for (std::size_t index = 0; index < headers.size(); ++index) {
    if (!columns.names && !layout.is_tuning() && is_name_field(headers[index])) columns.names = index;
    if (!columns.matches[index] && has_header(headers[index])) columns.unknown.push_back(index);
  }
  if (!columns.has_id_header && columns.names && !tells_rows_apart(sheet, columns.ids)) columns.ids = *columns.names;
  return columns;
}

Failure repeated_header(const Sheet& sheet, std::size_t column, std::size_t other, std::string_view field) {
  return {sheet.fault_at(
      sheet.header.number, column,
      fmt::format("Column {} is `{}` too. Rename or remove one of them.", column_letters(other), field))};
}

}  // namespace opengdd
