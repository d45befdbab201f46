#include "core/syntax/xml.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text/strings.hpp"
#include "core/text/text_buffer.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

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

}  // namespace

Result<std::unique_ptr<XmlDocument>> parse_xml(std::string& xml) {
  if (trim(xml).empty()) return Failure{"it is empty"};
  if (xml.find('\0') != kNotFound) return Failure{"it is not text"};
  if (is_nested_too_deeply(xml)) return Failure{fmt::format("it has more than {} levels of elements", kMostXmlLevels)};

  const TextBuffer original{std::string(xml)};
  auto document = std::make_unique<XmlDocument>();
  try {
    document->parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_comment_nodes>(xml.data());
  } catch (const rapidxml::parse_error& error) {
    const auto offset = static_cast<std::size_t>(error.where<char>() - xml.data());
    return Failure{fmt::format("it is not XML, or is cut short ({}, on line {})", error.what(),
                               original.line_of(std::min(offset, xml.size())) + 1)};
  }
  return document;
}

std::vector<const XmlNode*> xml_children(const XmlNode& parent) {
  std::vector<const XmlNode*> children;
  for (const XmlNode* child = parent.first_node(); child != nullptr; child = child->next_sibling())
    children.push_back(child);
  return children;
}

std::string_view element_name(const XmlNode& node) { return after_last(node.name(), ':'); }

std::string_view xml_attribute(const XmlNode& node, const char* name) {
  const auto* attribute = node.first_attribute(name);
  return attribute == nullptr ? "" : attribute->value();
}

}  // namespace opengdd
