#pragma once

#include <string>
#include <string_view>

#include "core/syntax/json.hpp"

namespace opengdd {

/// `text` as a JSON string, quotation marks included.
std::string quote_json(std::string_view text);

/// New JSON text for a value, on one line when `indent` is 0. Never for a user's file: see json_edit.hpp.
std::string write_json(const JsonValue& value, std::size_t indent = 0);

/// A JSON array of these texts, on one line.
std::string write_json_strings(const std::vector<std::string_view>& texts);
/// A value for a message: "the text "12"", "a list", "null".
std::string describe_json(const JsonValue& value);

}  // namespace opengdd
