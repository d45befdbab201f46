#include "core/sheet/options.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/index/name_list.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Empty for a text that can be none. Respelling would spoil a sentence, or a name from code such as `IconRat`.
std::string option_spelled_by(std::string_view text, bool may_respell) {
  constexpr std::size_t kLongestOption = 24;
  const auto is_hump = [](char a, char b) { return is_lower(a) && is_upper(b); };
  std::string option(text);
  if (may_respell && std::ranges::count(text, ' ') <= 1 && std::ranges::adjacent_find(text, is_hump) == text.end()) {
    option = ascii_lower(text);
    std::ranges::replace(option, ' ', '-');
  }
  return is_kebab_case(option) && option.size() <= kLongestOption && std::ranges::count(option, '-') <= 2 ? option : "";
}

}  // namespace

std::vector<std::string> options_among(const std::vector<std::string_view>& texts, bool may_respell) {
  constexpr std::size_t kMostOptions = 12;
  std::vector<std::string> options;
  for (const std::string_view text : texts) {
    std::string option = option_spelled_by(text, may_respell);
    if (option.empty()) return {};
    if (!is_among(option, options)) options.push_back(std::move(option));
    if (options.size() > kMostOptions) return {};
  }
  return options.size() > 1 && texts.size() >= 2 * options.size() ? options : std::vector<std::string>();
}

std::optional<std::string_view> stray_among_options(const std::vector<std::string_view>& texts) {
  constexpr std::size_t kOneIn = 5;
  std::vector<std::string_view> strays;
  std::vector<std::string_view> others;
  std::ranges::partition_copy(texts, std::back_inserter(strays), std::back_inserter(others),
                              [](std::string_view text) { return option_spelled_by(text, true).empty(); });
  if (strays.empty() || strays.size() * kOneIn > texts.size() || options_among(others, true).empty())
    return std::nullopt;
  return strays.front();
}

std::optional<OptionSlip> slip_among_options(const std::vector<std::string_view>& texts) {
  // `s` is no slip for `a`, nor `tier-4` for `tier-3`.
  constexpr std::size_t kShortestSlip = 4;
  std::map<std::string, std::size_t> uses;
  for (const std::string_view text : texts) ++uses[option_spelled_by(text, true)];
  std::vector<std::string_view> common;
  for (const auto& [option, count] : uses) {
    if (count > 1) common.emplace_back(option);
  }
  for (const std::string_view text : texts) {
    const std::string option = option_spelled_by(text, true);
    if (uses[option] > 1 || option.size() < kShortestSlip || std::ranges::any_of(option, is_digit)) continue;
    if (const std::string_view meant = nearest_of(common, option); !meant.empty())
      return OptionSlip{text, std::string(meant)};
  }
  return std::nullopt;
}

}  // namespace opengdd
