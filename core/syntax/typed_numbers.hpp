#pragma once

#include <string>
#include <string_view>

namespace opengdd {

/// A number as a person or a spreadsheet writes it ("50%", "0,5", "+.5") in JSON's spelling. Nothing when the text
/// is no finite number, or could be two different ones, as "1,500" could.
std::string json_spelling_of_number(std::string_view typed);

}  // namespace opengdd
