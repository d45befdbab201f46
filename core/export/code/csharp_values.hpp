#pragma once

#include <string>

#include "core/export/code/data_types.hpp"
#include "core/export/code/identifiers.hpp"

namespace opengdd {

/// Of all but `Tuning`. A global type would hide any of its name that a game imports, such as Unity's `LightType`.
inline constexpr std::string_view kCSharpNamespace = "OpenGdd";

/// Without regard to a field's being absent.
std::string csharp_type(const DataType& type);
/// For a field, which is nullable when a record may lack it. A list that is absent is empty.
std::string csharp_field_type(const DataType& field);
/// The expression that makes `value`, which fits `type`. `members` are those of the class that it stands in.
std::string csharp_value(const DataType& type, const Value& value, const IdentifierScope& members);
/// The member of an enum.
std::string csharp_choice(const std::string& type, std::string_view id, const IdentifierScope& members);

}  // namespace opengdd
