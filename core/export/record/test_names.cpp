#include "core/export/record/test_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// What a function's name says after the `test_` or `Test` that its runner may demand.
std::string_view without_test_prefix(std::string_view identifier) {
  constexpr std::string_view kPrefix = "test";
  if (equals_ignoring_case(identifier.substr(0, kPrefix.size()), kPrefix)) identifier.remove_prefix(kPrefix.size());
  return identifier.substr(skip_while(identifier, 0, [](char c) { return c == '_'; }));
}

/// In `TestAT_1Dash` a capital starts each word.
bool ends_word_of_name(std::string_view name, std::size_t offset) {
  return !is_alnum(peek(name, offset)) || (is_upper(name[offset]) && is_lower(peek(name, offset + 1)));
}

/// Whether the number at `digits` follows `AT-` or `AT_`. "at" is also a word, as in `test_dies_at_3_hits`, so it
/// counts only where it starts a function's name. Inside a longer name, the separator may be left out.
bool is_number_of_test(std::string_view title, std::size_t digits) {
  const bool is_separated = peek(title, digits - 1) == '-' || peek(title, digits - 1) == '_';
  const std::size_t length = is_separated ? 3 : 2;
  if (digits < length || !equals_ignoring_case(title.substr(digits - length, 2), "at")) return false;
  const std::size_t at = digits - length;
  if (is_separated && title.substr(at).starts_with("AT"))
    return !is_upper(peek(title, at - 1)) && !is_digit(peek(title, at - 1));
  if (title.substr(at).starts_with("AT") && (is_lower(peek(title, at - 1)) || peek(title, at - 1) == '_')) return true;
  constexpr std::size_t kLongestPrefix = 16;
  const std::string_view near = Span(at - std::min(at, kLongestPrefix), at).in(title);
  const std::string_view prefix =
      near.substr(skip_back_while(near, near.size(), [](char c) { return is_word(c) || c == '-'; }));
  const bool is_test_class = title.substr(skip_while(title, digits, is_digit)).starts_with("Test");
  return without_test_prefix(prefix).empty() && (is_separated || !prefix.empty() || is_test_class);
}

}  // namespace

std::string function_name_of(std::string_view test) { return join(split(join(split(test, '-'), "_"), '/'), "__"); }

TestNames::TestNames(const std::vector<Test>& tests) {
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const std::string& name = tests[index].name;
    by_name_.emplace(name, index);
    if (!tests[index].is_generated) continue;
    std::string letters = name;
    std::erase_if(letters, std::not_fn(is_alnum));
    most_letters_ = std::max(most_letters_, letters.size());
    by_letters_[letters].push_back(name);
  }
}

std::set<std::size_t> TestNames::found_in(std::string_view title) const {
  std::set<std::size_t> found;
  find_numbered(title, found);
  find_paths(title, found);
  for (std::size_t begin = 0; begin < title.size(); ++begin) {
    const std::size_t end = skip_while(title, begin, is_word);
    find_function(Span(begin, end).in(title), found);
    begin = end;
  }
  return found;
}

void TestNames::find_numbered(std::string_view title, std::set<std::size_t>& found) const {
  for (std::size_t digits = 0; digits < title.size(); ++digits) {
    if (!is_digit(title[digits]) || !is_number_of_test(title, digits)) continue;
    const std::size_t end = skip_while(title, digits, is_digit);
    const auto test = by_name_.find(test_name_of(fmt::format("AT-{}", Span(digits, end).in(title))));
    if (test != by_name_.end() && ends_word_of_name(title, end)) found.insert(test->second);
  }
}

/// Some runners put their own path before the name, so the longest end of a path that names a test counts.
void TestNames::find_paths(std::string_view title, std::set<std::size_t>& found) const {
  constexpr std::size_t kMostParts = 3;
  for (std::size_t begin = 0; begin < title.size(); ++begin) {
    const std::size_t end = skip_while(title, begin, [](char c) { return is_alnum(c) || c == '-' || c == '/'; });
    std::string_view path = Span(begin, end).in(title);
    auto parts = static_cast<std::size_t>(std::ranges::count(path, '/')) + 1;
    while (parts > 1 && (parts > kMostParts || !by_name_.contains(path))) {
      path = after(path, '/');
      --parts;
    }
    if (parts > 1) found.insert(by_name_.find(path)->second);
    begin = end;
  }
}

/// The longest name that starts the identifier counts. Of names with the same letters, only the one spelled in full.
void TestNames::find_function(std::string_view identifier, std::set<std::size_t>& found) const {
  std::string_view rest = without_test_prefix(identifier);
  if (equals_ignoring_case(rest.substr(0, 3), "at_")) rest.remove_prefix(3);
  const std::vector<std::string>* longest = nullptr;
  // A contract's own id may start with "test" or "at".
  for (const std::string_view name : {rest, without_test_prefix(identifier), identifier}) {
    std::string letters;
    for (std::size_t offset = 0; offset < name.size() && letters.size() < most_letters_; ++offset) {
      if (name[offset] != '_') letters += to_lower(name[offset]);
      const auto tests = ends_word_of_name(name, offset + 1) ? by_letters_.find(letters) : by_letters_.end();
      if (tests != by_letters_.end()) longest = &tests->second;
    }
  }
  if (longest == nullptr) return;
  for (const std::string& test : *longest) {
    if (longest->size() == 1 || contains(ascii_lower(identifier), function_name_of(test)))
      found.insert(by_name_.at(test));
  }
}

}  // namespace opengdd
