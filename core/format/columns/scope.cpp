#include "core/format/columns/scope.hpp"

#include "core/format/kinds.hpp"

namespace opengdd {

FieldScope FieldScope::of_collection(const View& view, std::string_view collection) {
  return {std::string(collection), view.find(kSchema, collection)};
}

bool FieldScope::has(const View& view, std::string_view field) const {
  return schema == nullptr ? view.is_used(kField, owned_name(owner, field), {Use::Field}) : spec(field) != nullptr;
}

FieldScope FieldScope::inside(const View& view, std::string_view field) const {
  const FieldSpec* holder = spec(field);
  if (holder != nullptr && holder->type == FieldType::Link) return of_collection(view, holder->to);
  return {owned_name(owner, field), holder != nullptr && holder->of ? &*holder->of : nullptr};
}

}  // namespace opengdd
