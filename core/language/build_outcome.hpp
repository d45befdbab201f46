#pragma once

#include "core/language/report.hpp"
#include "core/model/identity.hpp"

namespace opengdd {

/// The report on the package's opengdd-build.json, which must be there.
Report build_report(const Package& package);

/// §7 "Derived build outcomes".
struct BuildOutcome {
  enum class Kind : std::uint8_t { Invalid, NotChecked, NotVerified, Incomplete, Conforming };

  Kind kind = Kind::Invalid;
  std::string_view name;
  std::string_view verdict;
  std::string explanation;
};

/// `has_source` says whether the record was compared with its package.
BuildOutcome outcome_of(const Report& report, const BuildClaims& claims, bool has_source);

}  // namespace opengdd
