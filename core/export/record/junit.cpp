#include "core/export/record/junit.hpp"

#include <fmt/format.h>
#include <rapidxml/rapidxml.hpp>

#include <memory>
#include <span>
#include <utility>

#include "core/text/strings.hpp"
#include "core/text/text_buffer.hpp"

namespace opengdd {
namespace {

using XmlNode = rapidxml::xml_node<char>;

/// RapidXml recurses, and has no limit of its own.
constexpr std::size_t kMostXmlLevels = 200;

/// The offset of the `>` that ends the markup at `begin`, or the size of the text.
std::size_t end_of_markup(std::string_view xml, std::size_t begin) {
  using Brackets = std::pair<std::string_view, std::string_view>;
  for (const auto& [opener, closer] : {Brackets("<!--", "-->"), Brackets("<![CDATA[", "]]>"), Brackets("<?", "?>")}) {
    if (xml.substr(begin).starts_with(opener))
      return std::min(xml.find(closer, begin + opener.size()), xml.size() - closer.size()) + closer.size() - 1;
  }
  std::size_t offset = skip_while(xml, begin, [](char c) { return !is_space(c) && c != '>'; });
  for (; offset < xml.size() && xml[offset] != '>'; ++offset) {
    const std::size_t value = skip_while(xml, offset + (xml[offset] == '=' ? 1 : 0), is_space);
    if (xml[offset] == '=' && (peek(xml, value) == '"' || peek(xml, value) == '\'')) {
      offset = std::min(xml.find(xml[value], value + 1), xml.size() - 1);
    } else if (value > offset) {
      offset = value - 1;
    }
  }
  return offset;
}

bool is_nested_too_deeply(std::string_view xml) {
  std::size_t levels = 0;
  for (std::size_t begin = xml.find('<'); begin != kNotFound && levels <= kMostXmlLevels;) {
    const std::size_t end = end_of_markup(xml, begin);
    const char mark = peek(xml, begin + 1);
    if (mark == '/' && levels > 0) --levels;
    if (mark != '/' && mark != '!' && mark != '?' && peek(xml, end - 1) != '/') ++levels;
    begin = xml.find('<', end);
  }
  return levels > kMostXmlLevels;
}

/// Without its namespace.
std::string_view element_name(const XmlNode& node) { return after_last(node.name(), ':'); }

std::string_view xml_attribute(const XmlNode& node, const char* name) {
  const auto* attribute = node.first_attribute(name);
  return attribute == nullptr ? "" : attribute->value();
}

std::string message_in(const XmlNode& node) {
  std::string_view message = trim(xml_attribute(node, "message"));
  if (message.empty() && node.first_node() != nullptr) message = trim(node.first_node()->value());
  constexpr std::size_t kLongestMessage = 200;
  return shortened(one_line(message.substr(0, line_end(message, 0))), kLongestMessage);
}

/// It has passed only if the `inner` cases, those nested in it, have.
TestCase read_case(const XmlNode& node, std::span<const TestCase> inner) {
  TestCase test{std::string(xml_attribute(node, "name")), TestCase::Outcome::Passed};
  const auto worsen = [&](TestCase::Outcome result, std::string message) {
    if (test.result == TestCase::Outcome::Failed || (test.result == result && !test.message.empty())) return;
    test.result = result;
    test.message = std::move(message);
  };
  for (const XmlNode* child = node.first_node(); child != nullptr; child = child->next_sibling()) {
    if (is_one_of(element_name(*child), {"failure", "error", "rerunFailure", "rerunError"}))
      worsen(TestCase::Outcome::Failed, message_in(*child));
    if (is_one_of(element_name(*child), {"skipped", "pending"})) worsen(TestCase::Outcome::Skipped, message_in(*child));
  }
  for (const TestCase& each : inner) {
    if (each.result != TestCase::Outcome::Passed) worsen(each.result, each.message);
  }
  // GoogleTest, CTest and GUT may say it only in a word. A word that is not known to mean a pass is none.
  for (const char* name : {"status", "result"}) {
    const std::string word = ascii_lower(xml_attribute(node, name));
    if (word.starts_with("fail") || word.starts_with("error")) {
      worsen(TestCase::Outcome::Failed, "");
    } else if (!is_one_of(word, {"", "run", "pass", "passed", "completed", "success", "ok"})) {
      worsen(TestCase::Outcome::Skipped, shortened(one_line(word)));
    }
  }
  return test;
}

void collect_cases(const XmlNode& parent, std::vector<TestCase>& cases) {
  for (const XmlNode* node = parent.first_node(); node != nullptr; node = node->next_sibling()) {
    const std::size_t outer = cases.size();
    if (!is_one_of(element_name(*node), {"system-out", "system-err"})) collect_cases(*node, cases);
    if (element_name(*node) == "testcase") cases.push_back(read_case(*node, std::span(cases).subspan(outer)));
  }
}

}  // namespace

Result<std::vector<TestCase>> read_junit(std::string xml) {
  if (trim(xml).empty()) return Failure{"it is empty"};
  if (xml.find('\0') != kNotFound) return Failure{"it is not text"};
  if (is_nested_too_deeply(xml)) return Failure{fmt::format("it has more than {} levels of elements", kMostXmlLevels)};

  // The parser works in place.
  const TextBuffer original{std::string(xml)};
  const auto document = std::make_unique<rapidxml::xml_document<char>>();
  try {
    document->parse<rapidxml::parse_validate_closing_tags>(xml.data());
  } catch (const rapidxml::parse_error& error) {
    const auto offset = static_cast<std::size_t>(error.where<char>() - xml.data());
    return Failure{fmt::format("it is not XML, or is cut short ({}, on line {})", error.what(),
                               original.line_of(std::min(offset, xml.size())) + 1)};
  }
  const XmlNode* root = document->first_node();
  if (root != nullptr && element_name(*root) == "test-run")
    return Failure{"<test-run> starts a report of NUnit, as Unity writes it. Convert it to JUnit XML first"};
  if (root == nullptr || !is_one_of(element_name(*root), {"testsuites", "testsuite"})) {
    return Failure{fmt::format("a JUnit report starts with <testsuites> or <testsuite>, and this with <{}>",
                               root == nullptr ? "" : shortened(root->name()))};
  }
  std::vector<TestCase> cases;
  collect_cases(*document, cases);
  return cases;
}

}  // namespace opengdd
