#include "core/model/display_names.hpp"

#include <array>
#include <vector>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// Folded, and the best first.
constexpr std::array<std::string_view, 4> kNameFields{"displayname", "name", "title", "label"};

}  // namespace

bool is_name_field(std::string_view field) { return is_among(folded_name(field), kNameFields); }

Value display_name_of(const Value& record) {
  const std::vector<Value> fields = record.members();
  for (const std::string_view name : kNameFields) {
    for (const Value& field : fields) {
      if (!trim(field.text()).empty() && folded_name(field.name()) == name) return field;
    }
  }
  return {};
}

}  // namespace opengdd
