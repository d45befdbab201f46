#pragma once

#include <rapidxml/rapidxml.hpp>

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

std::vector<const XmlNode*> xml_children(const XmlNode& parent);
/// Without its namespace. Empty for a comment or a text.
std::string_view element_name(const XmlNode& node);
/// Empty when there is none.
std::string_view xml_attribute(const XmlNode& node, const char* name);

}  // namespace opengdd
