#include "core/export/code/csharp_values.hpp"

#include "core/export/code/dialect.hpp"

namespace opengdd {
namespace {

std::string_view csharp_integer_type(const DataType& type) {
  constexpr double kIntLimit = 0x1p31;
  constexpr double kLongLimit = 0x1p63;
  if (type.largest < kIntLimit) return "int";
  return type.largest < kLongLimit ? "long" : "double";
}

bool is_csharp_struct(const DataType& type) {
  return type.kind == DataType::Kind::Boolean || type.kind == DataType::Kind::Integer ||
         type.kind == DataType::Kind::Number || type.kind == DataType::Kind::Choice;
}

std::string csharp_type_without_null(const DataType& type) {
  switch (type.kind) {
    case DataType::Kind::Boolean: return "bool";
    case DataType::Kind::Integer: return std::string(csharp_integer_type(type));
    case DataType::Kind::Number: return "double";
    case DataType::Kind::Text: return "string";
    case DataType::Kind::Choice:
    case DataType::Kind::Group: return type.name;
    case DataType::Kind::List:
      return fmt::format("System.Collections.Generic.IReadOnlyList<{}>", csharp_type(type.parts.front()));
    case DataType::Kind::Unseen:
    case DataType::Kind::Mixed: break;
  }
  return "object";
}

std::string csharp_container(const DataType& type, const Value& container, const IdentifierScope& members) {
  const bool is_typed = type.kind == DataType::Kind::List || type.kind == DataType::Kind::Group;
  std::vector<std::string> parts;
  if (container.is_list()) {
    const DataType& item_type = is_typed ? type.parts.front() : type;
    std::ranges::transform(container.items(), std::back_inserter(parts),
                           [&](const Value& item) { return csharp_value(item_type, item, members); });
    return fmt::format("new {}[] {{ {} }}", csharp_type(item_type), join(parts, ", "));
  }
  for (const Value& member : container.members()) {
    const std::string value = csharp_value(is_typed ? type.field_named(member.name()) : type, member, members);
    parts.push_back(is_typed ? fmt::format("{}: {}", pascal_case_of(member.name()), value)
                             : fmt::format("{{ {}, {} }}", quote_in_code(member.name()), value));
  }
  return is_typed
             ? fmt::format("new {}({})", type.name, join(parts, ", "))
             : fmt::format("new System.Collections.Generic.Dictionary<string, object> {{ {} }}", join(parts, ", "));
}

}  // namespace

std::string csharp_type(const DataType& type) {
  return csharp_type_without_null(type) + (type.may_be_null && is_csharp_struct(type) ? "?" : "");
}

std::string csharp_field_type(const DataType& field) {
  return csharp_type(field) + (field.may_be_absent && !field.may_be_null && is_csharp_struct(field) ? "?" : "");
}

std::string csharp_value(const DataType& type, const Value& value, const IdentifierScope& members) {
  if (value.is_list() || value.is_group()) return csharp_container(type, value, members);
  if (value.is_text())
    return type.kind == DataType::Kind::Choice ? csharp_choice(type.name, value.text(), members)
                                               : quote_in_code(value.text());
  if (!value.is_number()) return value.as_json();
  const bool is_integer = type.kind == DataType::Kind::Integer && csharp_integer_type(type) != "double";
  return is_integer ? std::to_string(static_cast<std::int64_t>(value.number())) : exact_literal(value.number()) + 'd';
}

std::string csharp_choice(const std::string& type, std::string_view id, const IdentifierScope& members) {
  const std::string member = fmt::format("{}.{}", type, pascal_case_of(id));
  return members.has(type) ? fmt::format("global::{}.{}", kCSharpNamespace, member) : member;
}

}  // namespace opengdd
