#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/format/formulas/kinds.hpp"

namespace opengdd {

/// Gives the signature with this name, or null while none is known.
using SignatureSource = std::function<const FormulaSignature*(std::string_view name)>;

/// What is known of a value that may be of either type.
FormulaType either_type(FormulaType one, const FormulaType& other);
/// The type of one outcome of a roll.
FormulaType outcome_type(FormulaType type);
/// Only whether it is a roll, and of what.
FormulaType without_kind(FormulaType type);
FormulaType item_type(const FormulaType& list);
FormulaType member_type(std::string_view owner, const FormulaMember& member, const SignatureSource& signatures);
/// Whether a value of this type could be of that kind.
bool may_be(const FormulaType& type, FormulaType::Kind kind);

/// Notes a fault. The result is valid until the next.
FormulaFault& note_fault(FormulaLine& line, Span span, std::string message);

}  // namespace opengdd
