#include "core/format/advice/slips.hpp"

#include "core/format/addresses.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string without_case_or_separator_style(std::string_view name) {
  std::string folded = ascii_lower(name);
  std::ranges::replace_if(
      folded, [](char c) { return !is_alnum(c); }, '_');
  return folded;
}

Span letters_around(std::string_view text, std::size_t offset) {
  return {skip_back_while(text, offset, is_alpha), skip_while(text, offset, is_alpha)};
}

}  // namespace

bool is_slip(std::string_view typed, std::string_view name) {
  // Short words that differ by a letter are usually both real.
  constexpr std::size_t kShortestWord = 4;
  constexpr std::size_t kShortestWordWithWrongLetter = 6;

  std::string longer = without_case_or_separator_style(typed);
  std::string shorter = without_case_or_separator_style(name);
  if (longer == shorter) return true;
  if (longer.size() < shorter.size()) longer.swap(shorter);
  std::size_t at = 0;
  while (at < shorter.size() && longer[at] == shorter[at]) ++at;
  const Span word = letters_around(longer, at);
  if (word.size() < kShortestWord || is_digit(longer[at])) return false;

  const bool is_first = at == word.begin;
  const bool is_last = at + 1 == word.end;
  if (longer.size() > shorter.size()) {
    const bool is_plural = is_last && longer[at] == 's';
    return !is_first && !is_plural && longer.erase(at, 1) == shorter;
  }
  if (longer.substr(at + 1) == shorter.substr(at + 1)) {
    return !is_first && !is_last && word.size() >= kShortestWordWithWrongLetter;
  }
  std::swap(longer[at], longer[at + 1]);
  return longer == shorter;
}

bool names_something(const View& view, std::string_view dotted) {
  const std::vector<AddressStep> steps = steps_of(view, dotted);
  if (steps.empty()) return false;
  const AddressStep& target = steps.back();
  if (!view.has(*target.kind, target.name)) {
    return target.kind == &kFieldValue && view.has(kRecord, steps[1].name) && view.has(kField, steps[2].name);
  }
  if (dotted.starts_with("ranges.")) return view.has(kRange, target.name);
  return !dotted.starts_with("values.") || !find_key(view, target.name)->is_open;
}

std::string nearest_address(const View& view, std::string_view dotted) {
  const std::vector<AddressStep> steps = steps_of(view, dotted);
  if (steps.empty() || !dotted.ends_with(steps.back().name)) return "";
  const AddressStep& target = steps.back();
  const std::string_view near = view.nearest(*target.kind, target.name);
  if (near.empty()) return "";
  const std::string address = std::string(dotted.substr(0, dotted.size() - target.name.size())).append(near);
  return names_something(view, address) ? address : "";
}

}  // namespace opengdd
