#include "core/ide/verdict.hpp"

#include <algorithm>

namespace opengdd {

std::string_view verdict_of(std::size_t errors, std::size_t warnings) {
  if (errors > 0) return "FAIL";
  return warnings > 0 ? "PASS WITH WARNINGS" : "PASS";
}

}  // namespace opengdd
