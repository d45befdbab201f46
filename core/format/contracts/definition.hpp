#pragma once

#include "core/format/contracts/adoption.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// One adoption's copy of a definition.
struct DefinitionCopy {
  std::string adoption;
  /// The JSON text of each definition field, in the order of §10.2.
  std::vector<std::string> fields;

  bool operator==(const DefinitionCopy&) const = default;
};

/// By identity, placed on `contract`.
inline constexpr Kind<DefinitionCopy> kDefinitionCopy{};

void declare_definition(Check& check, const Adoption& adoption);
/// What the shape table cannot say about the definition part, its rules and rows aside.
void check_definition(Check& check, const Adoption& adoption);
/// §10.11.
void check_definition_copies(Check& check, const Adoption& adoption);

}  // namespace opengdd
