#include "core/index/codes.hpp"

#include <array>

namespace opengdd {

std::span<const CodeInfo> all_codes() {
  static constexpr auto kCodes = std::to_array<CodeInfo>({
#define CODE(name, id, severity, section, explanation) {id, Severity::severity, section, explanation},
#include "core/index/codes.inc"
#undef CODE
  });
  return kCodes;
}

const CodeInfo& info_of(Code code) { return all_codes()[static_cast<std::size_t>(code)]; }

}  // namespace opengdd
