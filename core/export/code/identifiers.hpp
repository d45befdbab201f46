#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

#include "core/text/explanation.hpp"

namespace opengdd {

/// `dash.cooldown_seconds` becomes `DashCooldownSeconds`.
std::string pascal_case_of(std::string_view name);

/// The identifiers of one scope of generated code. Two things that claim one identifier are an error.
class IdentifierScope {
 public:
  IdentifierScope(std::string_view language, std::vector<Explanation>& errors) : language_(language), errors_(errors) {}

  /// `owner` is for the message, as in "`dash.speed`" or "the class itself". Returns the identifier.
  const std::string& claim(const std::string& identifier, const std::string& owner);
  bool has(const std::string& identifier) const { return owners_.contains(identifier); }

 private:
  std::string_view language_;
  std::vector<Explanation>& errors_;
  std::map<std::string, std::string> owners_;
};

/// For a message.
inline std::string in_backticks(std::string_view name) { return fmt::format("`{}`", name); }

}  // namespace opengdd
