#include "core/export/record/test_results.hpp"

#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

using IndexByName = std::map<std::string_view, std::size_t>;

void find_numbered_tests(std::string_view title, const IndexByName& known, std::set<std::size_t>& found) {
  for (std::size_t begin = title.find("AT"); begin != kNotFound; begin = title.find("AT", begin + 1)) {
    const std::size_t digits = begin + 3;
    const std::size_t end = skip_while(title, digits, is_digit);
    // In `TestAT_1Dash` a capital starts each word.
    const bool starts_word = !is_upper(peek(title, begin - 1)) && !is_digit(peek(title, begin - 1));
    const bool ends_word = !is_alnum(peek(title, end)) || (is_upper(title[end]) && is_lower(peek(title, end + 1)));
    if (!starts_word || !ends_word || end == digits || (title[begin + 2] != '-' && title[begin + 2] != '_')) continue;
    const auto test = known.find(test_name_of(fmt::format("AT-{}", Span(digits, end).in(title))));
    if (test != known.end()) found.insert(test->second);
  }
}

/// Some runners put their own path before the name, so the longest end of a path that names a test counts.
void find_generated_tests(std::string_view title, const IndexByName& known, std::set<std::size_t>& found) {
  constexpr std::size_t kMostParts = 3;
  for (std::size_t begin = 0; begin < title.size(); ++begin) {
    const std::size_t end = skip_while(title, begin, [](char c) { return is_alnum(c) || c == '-' || c == '/'; });
    std::string_view path = Span(begin, end).in(title);
    auto parts = static_cast<std::size_t>(std::ranges::count(path, '/')) + 1;
    while (parts > 1 && (parts > kMostParts || !known.contains(path))) {
      path = after(path, '/');
      --parts;
    }
    if (parts > 1) found.insert(known.at(path));
    begin = end;
  }
}

void judge_by_cases(TestResult& test) {
  const auto count = [&](TestCase::Outcome result) {
    return static_cast<std::size_t>(std::ranges::count(test.cases, result, &TestCase::result));
  };
  const auto describe = [&](TestCase::Outcome result, std::string_view verb) {
    const TestCase& first = *std::ranges::find(test.cases, result, &TestCase::result);
    return fmt::format("{} of {} {}: \"{}\"{}", count(result), count_of(test.cases.size(), "case"), verb, first.name,
                       first.message.empty() ? "." : ". " + first.message);
  };
  if (test.cases.empty()) {
    test.reason = "No test result names it.";
  } else if (count(TestCase::Outcome::Failed) > 0) {
    test.kind = TestResult::Kind::Failed;
    test.reason = describe(TestCase::Outcome::Failed, "failed");
  } else if (count(TestCase::Outcome::Skipped) > 0) {
    test.kind = count(TestCase::Outcome::Passed) > 0 ? TestResult::Kind::Partial : TestResult::Kind::NotRun;
    test.reason = describe(TestCase::Outcome::Skipped, "did not run");
  } else {
    test.kind = TestResult::Kind::Passed;
  }
}

std::optional<std::string> note_on_strays(const std::vector<const TestCase*>& strays,
                                          const std::vector<TestResult>& results) {
  const auto has_failed = [](const TestCase* each) { return each->result == TestCase::Outcome::Failed; };
  if (const auto failed = std::ranges::find_if(strays, has_failed); failed != strays.end()) {
    return fmt::format("The record leaves out {} that failed and named no test, such as \"{}\".",
                       count_of(static_cast<std::size_t>(std::ranges::count_if(strays, has_failed)), "case"),
                       shortened((*failed)->name));
  }
  const auto unnamed = std::ranges::find_if(results, [](const TestResult& test) { return test.cases.empty(); });
  if (strays.empty() || unnamed == results.end()) return std::nullopt;
  return fmt::format("{} named no test, such as \"{}\". A case counts when its own name holds a test's, as in `{}`.",
                     count_of(strays.size(), "case"), shortened(strays.front()->name), unnamed->name);
}

}  // namespace

std::string_view name_of(TestResult::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"passed", "failed", "partial", "not-run"});
  return kNames.at(static_cast<std::size_t>(kind));
}

std::vector<TestResult> results_of(const std::vector<Test>& tests, const std::vector<TestCase>& cases,
                                   std::vector<std::string>& notes) {
  std::vector<TestResult> results;
  results.reserve(tests.size());
  IndexByName known;
  for (const Test& test : tests) {
    known.emplace(test.name, results.size());
    results.push_back({test.name, test.body["type"].text() == "general"});
  }
  std::vector<const TestCase*> strays;
  for (const TestCase& each : cases) {
    std::set<std::size_t> named;
    find_numbered_tests(each.name, known, named);
    find_generated_tests(each.name, known, named);
    for (const std::size_t index : named) results[index].cases.push_back(each);
    if (named.empty()) strays.push_back(&each);
  }
  for (TestResult& result : results) judge_by_cases(result);
  if (auto note = note_on_strays(strays, results)) notes.push_back(std::move(*note));
  return results;
}

}  // namespace opengdd
