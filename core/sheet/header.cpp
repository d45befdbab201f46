#include "core/sheet/header.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "core/sheet/other_rows.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

bool is_all_words(const SheetRow& row) { return std::ranges::all_of(row.texts(), has_words); }

/// `width` is that of the fullest row near the top.
bool is_title(const SheetRow& row, const SheetRow& next, std::size_t width) {
  const std::size_t filled = row.count_filled();
  // As `, XP` over `1, 0`, where only the column of ids lacks a header.
  if (filled + 1 == width && trim(row.cells.front()).empty() && !is_all_words(next)) return false;
  if (filled * 2 <= width) return true;
  if (is_row_of_types(row) && !is_row_of_types(next) && is_all_words(next)) return true;
  // As in "Exported:, 2024-05-01".
  const bool stands_apart =
      next.number > row.number + 1 || !is_all_words(row) || trim(row.cells.front()).ends_with(':');
  return stands_apart && filled <= next.count_filled() && (filled < next.count_filled() || !is_all_words(row)) &&
         is_all_words(next);
}

std::size_t header_index(const std::vector<SheetRow>& rows, const std::vector<std::string>& expected) {
  constexpr std::size_t kMostTitleRows = 20;
  const std::span<const SheetRow> top = std::span(rows).first(std::min(rows.size(), kMostTitleRows + 1));
  const auto ours =
      std::ranges::find_if(top, [](const SheetRow& row) { return std::ranges::any_of(row.cells, is_origin_header); });
  if (ours != top.end()) return static_cast<std::size_t>(ours - top.begin());
  std::set<std::string> names;
  std::ranges::transform(expected, std::inserter(names, names.end()), folded_name);
  const auto count_expected = [&](const SheetRow& row) {
    return std::ranges::count_if(row.cells, [&](const std::string& cell) { return names.contains(folded_name(cell)); });
  };
  const std::size_t width = std::ranges::max_element(top, {}, &SheetRow::count_filled)->count_filled();
  std::size_t index = 0;
  for (; index + 1 < top.size(); ++index) {
    const bool is_expected =
        count_expected(top[index]) >= std::ssize(top[index].cells) / 2 + 1 && top[index].count_filled() > 1;
    if (is_expected || !is_title(top[index], top[index + 1], width)) break;
  }
  if (count_expected(top[index]) > 0) return index;
  const auto best = std::ranges::max_element(top, {}, count_expected);
  const bool is_lone_header = best->count_filled() == 1 && is_one_of(folded_name(best->cells.back()), {"id", "name"});
  return count_expected(*best) >= (width == 1 || is_lone_header ? 1 : 2) ? static_cast<std::size_t>(best - top.begin())
                                                                         : index;
}

/// Two rows that may be one header.
class HeaderRows {
 public:
  HeaderRows(const SheetRow& upper, const SheetRow& lower, const std::vector<MergedCells>& merges)
      : upper_(upper), lower_(lower), width_(std::max(upper.cells.size(), lower.cells.size())), groups_(width_) {
    for (const std::string_view name : lower.texts()) ++uses_[name];
    for (const MergedCells& merge : merges) {
      if (merge.first_row == upper.number && merge.first_column < merge.last_column)
        merged_ends_[merge.first_column] = std::min(merge.last_column + 1, width_);
    }
    while (first_ < width_ && above(first_).empty() && below(first_).empty()) ++first_;
    for (std::size_t column = 0; column < width_;) column = add_group(column);
  }

  /// `next` is the row under them, which may be empty.
  bool are_one_header(const SheetRow& next) const {
    if (!has_wide_group_ || !is_all_words(upper_) || is_row_of_types(upper_) || is_row_of_types(lower_)) return false;
    if (has_names_above())
      return upper_.count_filled() > 1 &&
             (!below(first_).empty() || std::ranges::none_of(lower_.texts(), is_key_header));
    // Under `, Damage, , HP,` may stand `Name, 1, 2, 1, 2`.
    if (!is_all_words(lower_) && !(above(first_).empty() && is_key_header(below(first_)))) return false;
    // A title starts at the left, and a row of data seldom has one word twice over a row with numbers there.
    if (above(first_).empty()) return group_count_ > 1 || !merged_ends_.empty();
    for (std::size_t column = 0; column < std::min(width_, next.cells.size()); ++column) {
      if (is_repeated(column) && is_cell_number(next.cells[column])) return upper_.count_filled() > 1;
    }
    return false;
  }

  /// A column keeps its own name where the table knows it by that.
  SheetRow joined(const std::vector<std::string>& expected) const {
    std::set<std::string> known;
    std::ranges::transform(expected, std::inserter(known, known.end()), folded_name);
    SheetRow header{lower_.number};
    for (std::size_t column = 0; column < width_; ++column) {
      const std::string own(below(column).empty() ? above(column) : below(column));
      const std::string both = std::string(groups_[column]) + ' ' + own;
      const bool is_known = known.contains(folded_name(own)) && !known.contains(folded_name(both));
      header.cells.push_back(groups_[column].empty() || (is_known && !is_repeated(column)) ? own : both);
    }
    return header;
  }

 private:
  static std::string_view cell_of(const SheetRow& row, std::size_t column) {
    return column < row.cells.size() ? trim(row.cells[column]) : "";
  }
  std::string_view above(std::size_t column) const { return cell_of(upper_, column); }
  std::string_view below(std::size_t column) const { return cell_of(lower_, column); }
  bool is_repeated(std::size_t column) const { return !below(column).empty() && uses_.at(below(column)) > 1; }
  /// As in `Name, Damage,` over `, Min, Max`. Otherwise the lower row names every column.
  bool has_names_above() const { return !above(first_).empty() && is_one_of(below(first_), {"", above(first_)}); }

  /// Returns the column after it.
  std::size_t add_group(std::size_t begin) {
    const std::string_view name = above(begin);
    if (name.empty() || is_one_of(below(begin), {"", name})) return begin + 1;
    std::size_t end = begin + 1;
    while (is_one_of(above(end), {"", name}) && !below(end).empty()) ++end;
    if (!merged_ends_.empty()) {
      end = merged_ends_.contains(begin) ? merged_ends_.at(begin) : begin + 1;
    } else if (!has_names_above() && last_width_ > 0 && above(end).empty()) {
      // Nothing marks where the last group ends. It is as wide as the one before, or as far as its names recur.
      while (end > begin + last_width_ && above(end - 1).empty() && !is_repeated(end - 1)) --end;
    }
    for (std::size_t column = begin; column < end; ++column) groups_[column] = below(column).empty() ? "" : name;
    last_width_ = end - begin;
    has_wide_group_ = has_wide_group_ || last_width_ > 1 || (is_repeated(begin) && above(first_).empty());
    ++group_count_;
    return end;
  }

  const SheetRow& upper_;
  const SheetRow& lower_;
  std::size_t width_;
  /// For each column, the name of its group, if it has one.
  std::vector<std::string_view> groups_;
  std::map<std::string_view, std::size_t> uses_;
  /// By the column in which a merged cell of the upper row begins.
  std::map<std::size_t, std::size_t> merged_ends_;
  /// The first column that either row fills.
  std::size_t first_ = 0;
  std::size_t last_width_ = 0;
  std::size_t group_count_ = 0;
  bool has_wide_group_ = false;
};

}  // namespace

std::optional<SheetRow> join_header_rows(std::span<const SheetRow> rows, const std::vector<std::string>& expected,
                                         const std::vector<MergedCells>& merges) {
  if (rows.size() < 2 || rows[1].number != rows[0].number + 1) return std::nullopt;
  const HeaderRows pair(rows[0], rows[1], merges);
  return pair.are_one_header(rows.size() > 2 ? rows[2] : SheetRow()) ? std::optional(pair.joined(expected))
                                                                     : std::nullopt;
}

void take_header(Sheet& sheet, const std::vector<std::string>& expected) {
  std::size_t first = header_index(sheet.rows, expected);
  std::size_t last = first;
  sheet.header = sheet.rows[first];
  const bool is_ours = std::ranges::any_of(sheet.header.cells, is_origin_header);
  for (std::size_t upper = first - (first > 0 ? 1 : 0); upper <= first && first == last && !is_ours; ++upper) {
    if (auto joined = join_header_rows(std::span(sheet.rows).subspan(upper), expected, sheet.merges))
      std::tie(sheet.header, first, last) = std::tuple(*std::move(joined), upper, upper + 1);
  }
  sheet.has_titles = first > 0;
  sheet.rows.erase(sheet.rows.begin(), sheet.rows.begin() + static_cast<std::ptrdiff_t>(last) + 1);
}

}  // namespace opengdd
