#pragma once

#include <rapidxml/rapidxml.hpp>

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

using XmlNode = rapidxml::xml_node<char>;
using XmlDocument = rapidxml::xml_document<char>;

/// Parses in place, so `xml` must outlive the document. Comments are kept. A failure's reason completes "it cannot be
/// read: ...".
Result<std::unique_ptr<XmlDocument>> parse_xml(std::string& xml);

/// For a large text: parses the elements of these names one at a time, so that memory does not grow with their number.
/// One that lies in another of them is not visited. It stops when `visit` returns false.
Result<> for_each_xml_element(std::string_view xml, std::initializer_list<std::string_view> names,
                              const std::function<bool(const XmlNode&)>& visit);

/// The first of this name, in any namespace, or null.
const XmlNode* xml_child(const XmlNode& parent, std::string_view name);
/// Its own text, with that of its CDATA sections.
std::string xml_text(const XmlNode& node);
std::vector<const XmlNode*> xml_children(const XmlNode& parent);
/// Without its namespace. Empty for a comment or a text.
std::string_view element_name(const XmlNode& node);
/// In any namespace. Empty when there is none.
std::string_view xml_attribute(const XmlNode& node, std::string_view name);

}  // namespace opengdd
