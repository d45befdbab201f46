#include "core/syntax/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text/strings.hpp"
#include "core/text/text_buffer.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// RapidXml recurses, and has no limit of its own.
constexpr std::size_t kMostXmlLevels = 200;
/// For one that is parsed alone. Its tree can be twenty times as large.
constexpr std::size_t kMostElementBytes = std::size_t{8} << 20U;

/// The offset of the `>` that ends the markup at `begin`, or the size of the text.
std::size_t end_of_markup(std::string_view xml, std::size_t begin) {
  using Brackets = std::pair<std::string_view, std::string_view>;
  for (const auto& [opener, closer] : {Brackets("<!--", "-->"), Brackets("<![CDATA[", "]]>"), Brackets("<?", "?>")}) {
    if (peek(xml, begin + 1) == opener[1] && xml.substr(begin).starts_with(opener))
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

/// Walks from each tag, comment or CDATA section to the next.
class MarkupScanner {
 public:
  explicit MarkupScanner(std::string_view xml) : xml_(xml) {}

  /// False at the end, and past kMostXmlLevels.
  bool next() {
    const std::size_t begin = xml_.find('<', end_);
    if (begin == kNotFound || is_too_deep()) return false;
    text_ = xml_.substr(end_, begin - end_);
    end_ = std::min(end_of_markup(xml_, begin) + 1, xml_.size());
    markup_ = xml_.substr(begin, end_ - begin);
    const char mark = peek(markup_, 1);
    if (mark == '/' && levels_ > 0) --levels_;
    if (mark != '/' && mark != '!' && mark != '?' && !markup_.ends_with("/>")) ++levels_;
    return true;
  }

  std::string_view markup() const { return markup_; }
  std::string_view text_before() const { return text_; }
  /// Of the element that the markup starts, without its namespace.
  std::string_view name() const {
    const std::size_t end =
        skip_while(markup_, 1, [](char c) { return is_word(c) || c == ':' || c == '-' || c == '.'; });
    return after_last(markup_.substr(1, end - 1), ':');
  }
  /// How many elements are open after the markup.
  std::size_t levels() const { return levels_; }
  bool is_too_deep() const { return levels_ > kMostXmlLevels; }

 private:
  std::string_view xml_;
  std::string_view text_;
  std::string_view markup_;
  std::size_t end_ = 0;
  std::size_t levels_ = 0;
};

Failure nested_too_deeply() { return {fmt::format("it has more than {} levels of elements", kMostXmlLevels)}; }

/// Takes the scanner to the end of the element that it is at. RapidXml would drop a text of nothing but blanks, so the
/// first of them becomes a reference.
void copy_element(MarkupScanner& scanner, std::size_t outer_levels, std::string& element) {
  element = scanner.markup();
  while (scanner.levels() > outer_levels && element.size() <= kMostElementBytes && scanner.next()) {
    const std::string_view text = scanner.text_before();
    const bool is_blank_text = consists_of(text, is_space);
    if (is_blank_text) element += fmt::format("&#{:d};", text[0]);
    element.append(text.substr(is_blank_text ? 1 : 0)).append(scanner.markup());
  }
}

/// In place. `original` is for the line of an error.
Result<> parse_into(XmlDocument& document, std::string& xml, std::string_view original) {
  try {
    document.parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_comment_nodes>(xml.data());
  } catch (const rapidxml::parse_error& error) {
    const auto offset = std::min(static_cast<std::size_t>(error.where<char>() - xml.data()), original.size());
    const std::size_t line = TextBuffer(std::string(original)).line_of(offset) + 1;
    return Failure{fmt::format("it is not XML, or is cut short ({}{})", error.what(),
                               original.empty() ? "" : fmt::format(", on line {}", line))};
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<XmlDocument>> parse_xml(std::string& xml) {
  if (trim(xml).empty()) return Failure{"it is empty"};
  if (xml.find('\0') != kNotFound) return Failure{"it is not text"};
  for (MarkupScanner scanner(xml); scanner.next();) {
    if (scanner.is_too_deep()) return nested_too_deeply();
  }
  auto document = std::make_unique<XmlDocument>();
  return parse_into(*document, xml, std::string(xml)).map([&] { return std::move(document); });
}

Result<> for_each_xml_element(std::string_view xml, std::initializer_list<std::string_view> names,
                              const std::function<bool(const XmlNode&)>& visit) {
  const auto document = std::make_unique<XmlDocument>();
  std::string element;
  MarkupScanner scanner(xml);
  for (std::size_t levels = 0; scanner.next(); levels = scanner.levels()) {
    if (!is_one_of(scanner.name(), names)) continue;
    copy_element(scanner, levels, element);
    if (scanner.is_too_deep()) break;
    if (element.size() > kMostElementBytes) return Failure{"one element is too long"};
    document->clear();
    if (auto parsed = parse_into(*document, element, ""); !parsed) return parsed;
    if (document->first_node() != nullptr && !visit(*document->first_node())) return {};
  }
  if (scanner.is_too_deep()) return nested_too_deeply();
  if (scanner.levels() > 0 || !scanner.markup().ends_with('>')) return Failure{"it is not XML, or is cut short"};
  return {};
}

const XmlNode* xml_child(const XmlNode& parent, std::string_view name) {
  const XmlNode* child = parent.first_node();
  while (child != nullptr && element_name(*child) != name) child = child->next_sibling();
  return child;
}

std::string xml_text(const XmlNode& node) {
  std::string text;
  for (const XmlNode* child = node.first_node(); child != nullptr; child = child->next_sibling()) {
    if (child->type() == rapidxml::node_data || child->type() == rapidxml::node_cdata)
      text.append(child->value(), child->value_size());
  }
  return text;
}

std::vector<const XmlNode*> xml_children(const XmlNode& parent) {
  std::vector<const XmlNode*> children;
  for (const XmlNode* child = parent.first_node(); child != nullptr; child = child->next_sibling())
    children.push_back(child);
  return children;
}

std::string_view element_name(const XmlNode& node) { return after_last(node.name(), ':'); }

std::string_view xml_attribute(const XmlNode& node, std::string_view name) {
  for (const auto* each = node.first_attribute(); each != nullptr; each = each->next_attribute()) {
    const std::string_view full = each->name();
    if (after_last(full, ':') == name && !full.starts_with("xmlns:")) return each->value();
  }
  return "";
}

}  // namespace opengdd
