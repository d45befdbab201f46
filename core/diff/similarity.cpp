#include "core/diff/similarity.hpp"
#include "core/diff/values.hpp"

namespace opengdd {

double TokenBag::similarity(const TokenBag& other) const {
  if (empty()) return 0;
  std::vector<std::string_view> shared;
  std::set_intersection(tokens_.begin(), tokens_.end(), other.tokens_.begin(), other.tokens_.end(),
                        std::back_inserter(shared));
  return static_cast<double>(2 * shared.size()) / static_cast<double>(size() + other.size());
}

std::string canonical_text(const Value& value) {
  if (!value.is_group() && !value.is_list()) return value.as_json();
  std::vector<std::string> parts;
  for (const Value& member : members_without_notes(value))
    parts.push_back(fmt::format("{}:{}{}", member.name().size(), member.name(), canonical_text(member)));
  std::ranges::sort(parts);
  for (const Value& item : value.items()) parts.push_back(canonical_text(item));
  return (value.is_group() ? '{' : '[') + join(parts, ",") + ')';
}

void add_leaves(const Value& value, const std::string& prefix, std::vector<std::string>& leaves) {
  if (value.exists() && !value.is_group() && !value.is_list()) leaves.push_back(prefix + '=' + value.as_json());
  for (const Value& member : members_without_notes(value)) add_leaves(member, prefix + '.' + member.name(), leaves);
  for (const Value& item : value.items()) add_leaves(item, prefix, leaves);
}

}  // namespace opengdd
