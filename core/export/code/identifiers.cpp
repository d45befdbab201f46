#include "core/export/code/identifiers.hpp"

#include "core/text/span.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

/// C# takes no letter from beyond the basic plane.
std::size_t end_of_identifier_word(std::string_view name, std::size_t offset) {
  constexpr char32_t kEndOfBasicPlane = 0xFFFF;
  for (Scalar scalar = scalar_at(name, offset); scalar.size > 0; scalar = scalar_at(name, offset)) {
    if (!is_alnum(name[offset]) && (scalar.value > kEndOfBasicPlane || !is_letter(scalar.value))) break;
    offset += scalar.size;
  }
  return offset;
}

}  // namespace

std::string pascal_case_of(std::string_view name) {
  std::string identifier;
  for (std::size_t start = 0; start < name.size(); ++start) {
    const std::size_t end = end_of_identifier_word(name, start);
    if (end == start) continue;
    // Keeps `wave.1.12` apart from `wave.11.2`.
    if (is_digit(name[start]) && !identifier.empty() && is_digit(identifier.back())) identifier += '_';
    identifier.append(ascii_upper(name.substr(start, 1))).append(Span(start + 1, end).in(name));
    start = end;
  }
  return identifier.empty() || is_digit(identifier.front()) ? '_' + identifier : identifier;
}

const std::string& IdentifierScope::claim(const std::string& identifier, const std::string& owner) {
  const auto [claimed, is_new] = owners_.emplace(identifier, owner);
  if (!is_new) {
    errors_.push_back({fmt::format("In {}, {} and {} would both be named `{}`. Rename one of them.", language_,
                                   claimed->second, owner, identifier)});
  }
  return claimed->first;
}

}  // namespace opengdd
