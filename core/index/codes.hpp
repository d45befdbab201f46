#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace opengdd {

/// The version of the specification that these codes belong to.
constexpr std::string_view kFormatVersion = "0.9";

/// The specification's four kinds (§2d), then this project's own, which never change a verdict.
/// An editor shows `Faint` advice by fading the text.
enum class Severity : std::uint8_t { Error, Warning, Hint, Safety, Advice, Faint };

constexpr bool is_advice(Severity severity) { return severity == Severity::Advice || severity == Severity::Faint; }

enum class Code : std::uint8_t {
#define CODE(name, ...) name,
#include "core/index/codes.inc"
#undef CODE
};

struct CodeInfo {
  std::string_view id;
  Severity severity;
  std::string_view section;
  std::string_view explanation;
};

const CodeInfo& info_of(Code code);
std::span<const CodeInfo> all_codes();

}  // namespace opengdd
