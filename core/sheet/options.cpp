#include "core/sheet/options.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/index/name_list.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool can_be_option(std::string_view text) {
  constexpr std::size_t kLongestOption = 24;
  return is_kebab_case(text) && text.size() <= kLongestOption && std::ranges::count(text, '-') <= 2;
}

}  // namespace

std::vector<std::string> options_among(const std::vector<std::string_view>& texts) {
  constexpr std::size_t kMostOptions = 12;
  std::vector<std::string> options;
  for (const std::string_view text : texts) {
    if (!can_be_option(text)) return {};
    if (!is_among(text, options)) options.emplace_back(text);
    if (options.size() > kMostOptions) return {};
  }
  return options.size() > 1 && texts.size() >= 2 * options.size() ? options : std::vector<std::string>();
}

std::optional<std::string_view> stray_among_options(const std::vector<std::string_view>& texts) {
  constexpr std::size_t kOneIn = 5;
  std::vector<std::string_view> strays;
  std::vector<std::string_view> others;
  std::ranges::partition_copy(texts, std::back_inserter(strays), std::back_inserter(others),
                              [](std::string_view text) { return !can_be_option(text); });
  if (strays.empty() || strays.size() * kOneIn > texts.size() || options_among(others).empty()) return std::nullopt;
  return strays.front();
}

std::optional<OptionSlip> slip_among_options(const std::vector<std::string_view>& texts) {
  // `s` is no slip for `a`, nor `tier-4` for `tier-3`.
  constexpr std::size_t kShortestSlip = 4;
  std::map<std::string_view, std::size_t> uses;
  for (const std::string_view text : texts) ++uses[text];
  std::vector<std::string_view> common;
  for (const auto& [option, count] : uses) {
    if (count > 1) common.emplace_back(option);
  }
  for (const std::string_view text : texts) {
    if (uses[text] > 1 || text.size() < kShortestSlip || std::ranges::any_of(text, is_digit)) continue;
    if (const std::string_view meant = nearest_of(common, text); !meant.empty())
      return OptionSlip{text, std::string(meant)};
  }
  return std::nullopt;
}

}  // namespace opengdd
