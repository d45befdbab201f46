#pragma once

#include "core/ide/change.hpp"
#include "core/index/package.hpp"

namespace opengdd {

struct Action {
  enum class Kind { Fix, Extract, Rewrite };

  std::string title;
  Change change;
  std::optional<Selection> selection;
  Kind kind = Kind::Fix;
  /// What a fix mends.
  const Finding* finding = nullptr;
  /// See SimpleFix.
  bool is_safe = true;
  bool is_preferred = false;
};

/// The fixes for the findings that touch `range`, the likeliest first, and then the refactorings there.
std::vector<Action> actions_at(const Package& package, const File& file, Span range);

}  // namespace opengdd
