#pragma once

#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

/// A few spike numbers, with `prose` as the mechanics chapter. More files may follow it.
Fixture prose_fixture(const std::string& prose);
/// A build plan whose test AT-1 expects `then`.
std::string test_saying(const std::string& then);

/// The advice about mistakes that validate in silence, as Fixture::findings lists it.
Lines advice_in(const Fixture& fixture);
Lines advice_on(const std::string& prose);

void apply_preferred_fix(Fixture& fixture);
/// `prose` after the preferred fix of its advice, which must leave none.
std::string mended(const std::string& prose);

/// tuning.json after the preferred fix at its cursor, which must leave no error.
std::string mended_tuning(const std::string& text);

}  // namespace opengdd::testing
