#pragma once

#include <map>

#include "core/index/name_list.hpp"
#include "core/syntax/json.hpp"

namespace opengdd {

/// An object's members by name, for maps that are looked into once for each entry of another.
/// Any other value has none. The value must outlive this.
class Members {
 public:
  enum class Keep { All, NoAnnotations, DeclaredObjects };

  explicit Members(const JsonValue& object, Keep keep = Keep::NoAnnotations);

  /// In the order of the text.
  auto begin() const { return in_order_.begin(); }
  auto end() const { return in_order_.end(); }
  std::size_t size() const { return in_order_.size(); }
  const std::vector<std::string_view>& names() const { return names_; }

  bool has(std::string_view name) const { return by_name_.contains(name); }
  /// A missing value when there is no such member.
  const JsonValue& operator[](std::string_view name) const;
  std::string_view nearest(std::string_view typed) const;

 private:
  std::vector<std::reference_wrapper<const JsonValue>> in_order_;
  std::vector<std::string_view> names_;
  std::map<std::string_view, const JsonValue*> by_name_;
  /// Filled by the first call of `nearest`.
  mutable NameList sorted_;
};

}  // namespace opengdd
