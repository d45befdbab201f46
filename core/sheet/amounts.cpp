#include "core/sheet/amounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "core/sheet/notation.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Each comes before any that it starts or ends with.
constexpr auto kCurrencies = std::to_array<std::string_view>(
    {"US$", "CA$", "AU$", "NZ$", "HK$", "NT$",  "A$",  "C$",  "R$",  "$",   "€",   "£",   "CN¥",
     "¥",   "￥",  "₽", "₹",   "₩",   "₺",    "₴",   "₪",   "₫",   "฿",   "₱",   "元",  "円",
     "원",  "zł",  "Kč",  "kr.", "kr",  "руб.", "руб", "USD", "EUR", "GBP", "JPY", "CNY", "RMB",
     "CHF", "CAD", "AUD", "SEK", "NOK", "DKK",  "PLN", "RUB", "BRL", "INR", "KRW"});

struct Amount {
  /// With its sign, and with the marks that it was written with.
  std::string number;
  std::string_view currency;
};

/// Nothing for a plain number too.
std::optional<Amount> amount_in(std::string_view cell) {
  cell = trim(cell);
  if (cell.empty() || is_cell_number(cell)) return std::nullopt;
  const auto take = [&](std::string_view start, std::string_view end) {
    const bool has_both = cell.size() > start.size() + end.size() && cell.starts_with(start) && cell.ends_with(end);
    if (has_both) cell = trim(cell.substr(start.size(), cell.size() - start.size() - end.size()));
    return has_both;
  };
  const auto take_minus = [&] { return take("(", ")") || take("-", "") || take("−", ""); };
  const bool has_outer_minus = take_minus();
  std::string_view currency;
  for (const std::string_view sign : kCurrencies) {
    if (currency.empty() && (take(sign, "") || take("", sign))) currency = sign;
  }
  // Excel's accounting format shows zero so.
  if (!currency.empty() && is_one_of(cell, {"-", "-??"})) return Amount{"0", currency};
  const bool is_negative = has_outer_minus || take_minus();
  std::string number = (is_negative ? "-" : "") + std::string(cell);
  if (!is_cell_number(number)) return std::nullopt;
  return Amount{std::move(number), currency};
}

/// Money seldom has three decimals, so where nothing else tells, `$1,200` and `1.200 €` have a mark between thousands.
DecimalMark mark_of_amounts(const Sheet& sheet, const std::vector<std::string>& numbers, std::string_view currency) {
  DecimalMark shown = DecimalMark::Unknown;
  for (const std::string& number : numbers) shown = common_mark(shown, mark_shown_by(number));
  if (shown != DecimalMark::Unknown || currency.empty()) return shown;
  if (std::ranges::any_of(numbers, [](const std::string& number) { return contains(number, ","); }))
    return DecimalMark::Point;
  if (is_among(DecimalMark::Point, sheet.marks)) return DecimalMark::Point;
  return is_one_of(currency, {"$", "US$", "USD", "£", "GBP"}) && sheet.separator != ';' ? DecimalMark::Point
                                                                                        : DecimalMark::Comma;
}

void rewrite_amounts(Sheet& sheet, std::size_t column, DecimalMark mark) {
  for (SheetRow& row : sheet.rows) {
    std::string& cell = row.cells[column];
    if (sheet.has_true_values && is_number(cell)) continue;
    const std::string number = without_currency(cell);
    const auto spelling = json_spelling_of_number(number, mark);
    cell = spelling && mark != DecimalMark::Unknown && !contains(number, "%") ? *spelling : number;
  }
  if (mark != DecimalMark::Unknown) sheet.marks[column] = DecimalMark::Point;
}

}  // namespace

std::string without_currency(std::string_view cell) {
  const auto amount = amount_in(cell);
  return amount ? amount->number : std::string(cell);
}

void read_amounts(Sheet& sheet, std::size_t column, ColumnType type) {
  std::set<std::string_view> currencies;
  std::vector<std::string> numbers;
  std::size_t amounts = 0;
  for (const std::string_view cell : sheet.filled_cells(column)) {
    const auto amount = amount_in(cell);
    amounts += amount ? 1U : 0U;
    if (amount && !amount->currency.empty()) currencies.insert(amount->currency);
    numbers.emplace_back(amount ? amount->number : trim(cell));
    const std::string& number = numbers.back();
    if (type == ColumnType::Any && number != kNoGuess && (!is_cell_number(number) || is_code(number))) return;
  }
  // Alone, `(1)` and `(2)` are more likely labels.
  const bool may_be_labels = type == ColumnType::Any && currencies.empty() && amounts == numbers.size();
  if (amounts == 0 || currencies.size() > 1 || may_be_labels) return;
  const std::string_view currency = currencies.empty() ? "" : *currencies.begin();
  const DecimalMark mark = mark_of_amounts(sheet, numbers, currency);
  if (mark == DecimalMark::Mixed) return;
  rewrite_amounts(sheet, column, mark);
  if (!currency.empty() && type == ColumnType::Any)
    sheet.notes.push_back(
        fmt::format("Column {} is read as numbers, without its {}.", sheet.column_name(column), currency));
}

}  // namespace opengdd
