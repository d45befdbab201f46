#include "core/export/record/test_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "core/syntax/xml.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using CaseOutcome = TestCase::Outcome;

bool is_case_element(const XmlNode& node) { return is_one_of(element_name(node), {"testcase", "test-case"}); }

bool is_suite_element(const XmlNode& node) {
  return is_one_of(element_name(node), {"testsuites", "testsuite", "test-run", "test-suite"});
}

bool is_failure_element(const XmlNode* node) {
  return is_one_of(element_name(*node), {"failure", "error", "rerunFailure", "rerunError"});
}

bool is_skip_element(const XmlNode* node) { return is_one_of(element_name(*node), {"skipped", "pending"}); }

std::optional<std::size_t> parse_report_count(std::string_view text) {
  return parse_unsigned(text.substr(0, skip_while(text, 0, is_digit)));
}

std::size_t sum_of_attributes(const XmlNode& node, std::initializer_list<const char*> names) {
  std::size_t sum = 0;
  for (const char* name : names) sum += parse_report_count(xml_attribute(node, name)).value_or(0);
  return sum;
}

/// JUnit has it in an attribute or as text, and NUnit in an element.
std::string message_in(const XmlNode& node) {
  const XmlNode* holder = node.first_node("message") == nullptr ? &node : node.first_node("message");
  std::string_view message = trim(xml_attribute(node, "message"));
  // node:test's word for a skip without a reason.
  if (message == "true") return "";
  if (message.empty() && holder->first_node() != nullptr) message = trim(holder->first_node()->value());
  constexpr std::size_t kLongestMessage = 200;
  return shortened(one_line(message.substr(0, line_end(message, 0))), kLongestMessage);
}

/// What a case or a suite says of itself. It has passed only if the `inner` cases, those nested in it, have.
TestCase read_outcome(const XmlNode& node, std::span<const TestCase> inner) {
  TestCase test{std::string(xml_attribute(node, "name")), std::string(xml_attribute(node, "classname")),
                CaseOutcome::Passed};
  const auto worsen = [&](CaseOutcome result, std::string message) {
    if (test.result == CaseOutcome::Failed || (test.result == result && !test.message.empty())) return;
    test.result = result;
    test.message = std::move(message);
  };
  for (const XmlNode* child : xml_children(node)) {
    if (is_failure_element(child)) worsen(CaseOutcome::Failed, message_in(*child));
    if (is_skip_element(child)) worsen(CaseOutcome::Skipped, message_in(*child));
  }
  for (const TestCase& each : inner) {
    if (each.result != CaseOutcome::Passed) worsen(each.result, each.message);
  }
  // NUnit, GoogleTest, CTest and GUT may say it only in a word. A word that is not known to mean a pass is none.
  for (const char* name : {"status", "result"}) {
    const std::string word = ascii_lower(xml_attribute(node, name));
    const XmlNode* reason = node.first_node("reason");
    if (word.starts_with("fail") || word.starts_with("error")) {
      worsen(CaseOutcome::Failed, "");
    } else if (!is_one_of(word, {"", "run", "pass", "passed", "completed", "success", "ok"})) {
      worsen(CaseOutcome::Skipped, reason == nullptr ? shortened(one_line(word)) : message_in(*reason));
    }
  }
  // NUnit can list its cases without running them.
  if (element_name(node) == "test-case" && xml_attribute(node, "result").empty()) worsen(CaseOutcome::Skipped, "");
  return test;
}

/// Runners make up a case to report a hook that failed, a file that did not load or a run that was interrupted.
bool stands_for_its_suite(const TestCase& test) {
  const std::string_view name = trim(test.name);
  const auto is_in_name = [&](std::string_view mark) { return contains(name, mark); };
  constexpr auto kMarks = std::to_array<std::string_view>({"Test execution failure", "all\" hook", "each\" hook",
                                                           "setUpClass", "tearDownClass", "setUpModule",
                                                           "tearDownModule", "initializationError", "[build failed]"});
  const bool is_file =
      contains(name, ".") && is_one_of(after_last(name, '.'), {"js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"});
  return name.empty() || (test.result == CaseOutcome::Failed &&
                          (is_file || test.message == "collection failure" || std::ranges::any_of(kMarks, is_in_name)));
}

/// What a part of a report accounts for, so that the counts around it need not tell of that again.
struct Tally {
  std::size_t cases = 0;
  std::size_t failures = 0;
  std::size_t unrun = 0;
  /// The cases that no suite has counted yet, and those of them that passed in no time.
  std::vector<std::size_t> uncounted;
  std::vector<std::size_t> instant;
  std::optional<TestCase> failed_hook;

  void add(const Tally& other) {
    cases += other.cases;
    failures += other.failures;
    unrun += other.unrun;
    uncounted.insert(uncounted.end(), other.uncounted.begin(), other.uncounted.end());
    instant.insert(instant.end(), other.instant.begin(), other.instant.end());
    if (other.failed_hook) failed_hook = other.failed_hook;
  }
};

/// Catch2 and doctest count assertions as tests. pytest counts subtests, and a teardown's error as one more.
bool counts_more_than_cases(const XmlNode& suite) {
  return xml_attribute(suite, "hostname") == "tbd" || !xml_attribute(suite, "doctest_version").empty() ||
         xml_attribute(suite, "name") == "pytest";
}

class ReportReader {
 public:
  /// A file may hold several reports, one after another.
  TestReport read(const XmlDocument& document) && {
    for (const XmlNode* root : xml_children(document)) {
      is_jest_ = xml_attribute(*root, "name") == "jest tests";
      read_element(*root);
      add_node_summary(*root);
    }
    check_node_summary();
    return std::move(report_);
  }

 private:
  Tally read_element(const XmlNode& node) {
    Tally tally;
    if (is_one_of(element_name(node), {"", "system-out", "system-err", "output"})) return tally;
    const std::size_t begin = report_.cases.size();
    for (const XmlNode* child : xml_children(node)) tally.add(read_element(*child));
    if (is_case_element(node)) add_case(node, begin, tally);
    if (is_suite_element(node)) add_suite(node, begin, tally);
    return tally;
  }

  void add_case(const XmlNode& node, std::size_t begin, Tally& tally) {
    const TestCase test = read_outcome(node, std::span(report_.cases).subspan(begin));
    const std::vector<const XmlNode*> marks = xml_children(node);
    const auto is_todo = [](const XmlNode* mark) { return xml_attribute(*mark, "type") == "todo"; };
    const bool is_failed = test.result == CaseOutcome::Failed;
    ++tally.cases;
    if (is_failed)
      tally.failures +=
          std::max<std::size_t>(1, static_cast<std::size_t>(std::ranges::count_if(marks, is_failure_element)));
    // GoogleTest counts a test as disabled even when it was told to run it.
    if (test.result == CaseOutcome::Skipped || std::ranges::any_of(marks, is_skip_element) ||
        contains(test.class_name + test.name, "DISABLED_"))
      ++tally.unrun;
    if (std::ranges::any_of(marks, is_todo)) todo_cases_.push_back(report_.cases.size());

    // A suite counts neither the steps of a case, nor a case that stands for the suite itself.
    tally.uncounted.clear();
    tally.instant.clear();
    if (stands_for_its_suite(test)) {
      tally.failed_hook = test;
    } else {
      tally.uncounted.push_back(report_.cases.size());
    }
    const std::string_view seconds = xml_attribute(node, "time");
    if (test.result == CaseOutcome::Passed && seconds.find_first_of("123456789") == kNotFound)
      tally.instant.push_back(report_.cases.size());
    report_.cases.push_back(test);
  }

  void add_suite(const XmlNode& node, std::size_t begin, Tally& tally) {
    const std::string name(xml_attribute(node, "name"));
    const std::string title = name.empty() ? "The report" : fmt::format("The suite \"{}\"", shortened(one_line(name)));
    // jest-junit makes a suite of each file, and names it after the first `describe` there. Unless it is told
    // otherwise, it gives each case its whole path, as both its name and its class.
    const bool has_whole_paths =
        begin < report_.cases.size() && report_.cases[begin].name == report_.cases[begin].class_name;
    if (!is_jest_ && !has_whole_paths) report_.suites.push_back({name, begin, report_.cases.size()});
    if (element_name(node) == "testsuite") groups_.push_back({name, begin, report_.cases.size()});
    check_suite_outcome(node, title, begin, tally);
    check_suite_counts(node, title, begin, tally);
  }

  void check_suite_outcome(const XmlNode& node, const std::string& title, std::size_t begin, Tally& tally) {
    const TestCase own = read_outcome(node, {});
    const std::vector<const XmlNode*> marks = xml_children(node);
    // NUnit fails each suite around a failure, and a status may do no more than that.
    const bool has_own_failure = element_name(node) == "test-suite" ? xml_attribute(node, "site") == "TearDown"
                                                                    : std::ranges::any_of(marks, is_failure_element);
    if (const auto hook = std::exchange(tally.failed_hook, std::nullopt)) {
      const std::string cause = trim(hook->name).empty() ? hook->message : shortened(one_line(trim(hook->name)));
      add_fault(ReportFault::Kind::Unlisted, fmt::format("{} did not run in full. {}", title, cause), begin);
    }
    if (own.result == CaseOutcome::Failed && (has_own_failure || tally.failures == 0)) {
      add_fault(ReportFault::Kind::AroundSuspects, fmt::format("{} failed outside its cases. {}", title, own.message),
                begin);
      ++tally.failures;
    } else if (std::ranges::any_of(marks, is_skip_element)) {
      add_fault(ReportFault::Kind::AmongSuspects, fmt::format("{} was skipped. {}", title, own.message), begin);
      tally.unrun = std::max({tally.unrun, tally.cases, std::size_t{1}});
    }
  }

  void check_suite_counts(const XmlNode& node, const std::string& title, std::size_t begin, Tally& tally) {
    const auto check = [&](std::size_t& listed, std::size_t counted, std::string_view what) {
      if (counted <= listed) return;
      add_fault(ReportFault::Kind::Unlisted,
                fmt::format("{} counts {} that it does not list.", title, count_of(counted - listed, what)), begin);
      listed = counted;
    };
    check(tally.failures, sum_of_attributes(node, {"failures", "errors", "failed"}), "failure");
    check(tally.unrun, sum_of_attributes(node, {"skipped", "skips", "disabled", "ignored", "inconclusive"}),
          "unrun case");

    const auto total =
        parse_report_count(xml_attribute(node, element_name(node).starts_with("test-") ? "total" : "tests"));
    if (!total) return;
    if (counts_more_than_cases(node)) {
      tally.cases = std::max(tally.cases, *total);
    } else {
      check(tally.cases, *total, "case");
      if (*total < tally.uncounted.size()) suspect_todos(title, tally.uncounted.size() - *total, tally);
    }
    tally.uncounted.clear();
    tally.instant.clear();
  }

  /// jest-junit lists a `test.todo` as a case that passed in no time, and leaves it out of its suite's count.
  void suspect_todos(const std::string& title, std::size_t count, const Tally& tally) {
    if (tally.instant.size() == count) {
      for (const std::size_t index : tally.instant) {
        report_.cases[index].result = CaseOutcome::Skipped;
        report_.cases[index].message = "Its suite does not count it, so it is still to do.";
      }
      return;
    }
    report_.faults.push_back(
        {ReportFault::Kind::AmongSuspects,
         fmt::format("{} lists {} that did not run, such as a `test.todo`, and does not say which.", title,
                     count_of(count, "case")),
         tally.instant.size() > count ? tally.instant : tally.uncounted});
  }

  void add_node_summary(const XmlNode& root) {
    for (const XmlNode* child : xml_children(root)) {
      const std::string_view comment = child->type() == rapidxml::node_comment ? trim(child->value()) : "";
      if (const auto count = parse_report_count(after(comment, ' '))) summary_[before(comment, ' ')] += *count;
    }
  }

  /// node:test writes a test that has subtests as a suite, which shows neither its own failure nor that it is still to
  /// do. Only the comments at the end count those.
  void check_node_summary() {
    std::vector<std::size_t> failed = cases_that(CaseOutcome::Failed);
    std::erase_if(failed, [&](std::size_t index) { return std::ranges::binary_search(todo_cases_, index); });
    const auto failed_groups = static_cast<std::size_t>(std::ranges::count_if(groups_, [&](const TestSuite& group) {
      const auto first = std::ranges::lower_bound(failed, group.begin);
      return first != failed.end() && *first < group.end;
    }));
    // A test fails with its subtest, and is counted. A `describe` is not, and any of the groups may be one.
    const std::size_t failures = failed.size() + failed_groups - std::min(failed_groups, summary_["suites"]);
    const auto check = [&](std::size_t listed, std::size_t counted, std::string_view what) {
      if (counted <= listed) return;
      ReportFault fault{
          .reason = fmt::format("The report's summary counts {} that no case shows, as when a test throws after "
                                "its subtests or is marked as a whole.",
                                count_of(counted - listed, what))};
      for (const TestSuite& group : groups_) {
        for (std::size_t index = group.begin; index < group.end; ++index) fault.suspects.push_back(index);
      }
      report_.faults.push_back(std::move(fault));
    };
    check(failures, summary_["fail"] + summary_["cancelled"], "failure");
    check(todo_cases_.size(), summary_["todo"], "unfinished test");
    check(cases_that(CaseOutcome::Skipped).size(), summary_["skipped"], "skipped test");
  }

  std::vector<std::size_t> cases_that(CaseOutcome result) const {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < report_.cases.size(); ++index) {
      if (report_.cases[index].result == result) indices.push_back(index);
    }
    return indices;
  }

  /// Its suspects are the cases from `begin` on.
  void add_fault(ReportFault::Kind kind, std::string_view reason, std::size_t begin) {
    ReportFault& fault = report_.faults.emplace_back(ReportFault{kind, std::string(trim(reason))});
    fault.suspects.resize(report_.cases.size() - begin);
    std::iota(fault.suspects.begin(), fault.suspects.end(), begin);
  }

  TestReport report_;
  bool is_jest_ = false;
  /// node:test's counts by their names, the suites below the root, and the cases that it marks as still to do.
  std::map<std::string_view, std::size_t> summary_;
  std::vector<TestSuite> groups_;
  std::vector<std::size_t> todo_cases_;
};

}  // namespace

Result<TestReport> read_test_report(std::string xml) {
  const auto document = parse_xml(xml);
  if (!document) return document.error();
  const XmlNode* root = (*document)->first_node();
  while (root != nullptr && root->type() != rapidxml::node_element) root = root->next_sibling();
  if (root == nullptr || !is_suite_element(*root)) {
    return Failure{fmt::format(
        "a JUnit report starts with <testsuites> or <testsuite>, an NUnit 3 report with <test-run>, and this with <{}>",
        root == nullptr ? "" : shortened(root->name()))};
  }
  return ReportReader().read(**document);
}

}  // namespace opengdd
