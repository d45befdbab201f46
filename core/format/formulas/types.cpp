#include "core/format/formulas/types.hpp"

#include <algorithm>
#include <iterator>

namespace opengdd {
namespace {

using TypeKind = FormulaType::Kind;

std::vector<std::string> union_of(const std::vector<std::string>& one, const std::vector<std::string>& other) {
  // Bounds the cost of a line with thousands of rolls.
  constexpr std::size_t kMostKept = 64;
  std::vector<std::string> both;
  std::ranges::set_union(one, other, std::back_inserter(both));
  both.resize(std::min(both.size(), kMostKept));
  return both;
}

}  // namespace

FormulaType either_type(FormulaType one, const FormulaType& other) {
  if (one.kind != other.kind && other.kind != TypeKind::Unknown)
    one.kind = one.kind == TypeKind::Unknown ? other.kind : TypeKind::Mixed;
  return {one.kind, one.is_roll || other.is_roll, union_of(one.owners, other.owners), union_of(one.rolls, other.rolls)};
}

FormulaType outcome_type(FormulaType type) { return {type.kind, false, std::move(type.owners)}; }

FormulaType without_kind(FormulaType type) { return {.is_roll = type.is_roll, .rolls = std::move(type.rolls)}; }

FormulaType item_type(const FormulaType& list) {
  if (list.kind == TypeKind::List)
    return {list.owners.empty() ? TypeKind::Number : TypeKind::Record, false, list.owners};
  const bool is_loose = list.kind == TypeKind::FreeForm || list.kind == TypeKind::Mixed;
  return is_loose ? FormulaType{TypeKind::Mixed, false, list.owners} : FormulaType();
}

FormulaType member_type(std::string_view owner, const FormulaMember& member, const SignatureSource& signatures) {
  const FieldSpec* spec = member.spec;
  if (spec == nullptr && member.is_column) {
    const FormulaSignature* signature = signatures(signature_name(owner, member.name));
    return signature == nullptr ? FormulaType() : signature->result;
  }
  if (spec == nullptr || spec->type == FieldType::Grid)
    return {TypeKind::FreeForm, false, {owned_name(owner, member.name)}};
  if (spec->is_numeric()) return {TypeKind::Number};
  if (spec->type == FieldType::Link) return {spec->is_many ? TypeKind::List : TypeKind::Record, false, {spec->to}};
  return {spec->type == FieldType::List ? TypeKind::List : TypeKind::Text, false, {spec->full_name}};
}

bool may_be(const FormulaType& type, TypeKind kind) {
  return type.kind == kind || type.kind == TypeKind::Unknown || type.kind == TypeKind::Mixed ||
         (type.kind == TypeKind::FreeForm && kind != TypeKind::Record);
}

FormulaFault& note_fault(FormulaLine& line, Span span, std::string message) {
  if (line.is_sound()) line.fault = fmt::format("{} {}", line.title(), message);
  return line.faults.emplace_back(FormulaFault{span, std::move(message)});
}

}  // namespace opengdd
