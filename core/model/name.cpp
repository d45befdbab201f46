#include "core/model/name.hpp"

#include "core/format/addresses.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// Where a full id divides into its owner and its own id.
std::size_t division_of(const AnyKind& kind, std::string_view full_id) {
  if (&kind == &kSection) return full_id.rfind('#');
  return &kind == &kColor || &kind == &kOption ? full_id.rfind('.') : full_id.find('.');
}

template <const auto& Of>
void read_parts(names::Plain<Of>& name, std::string_view full_id) {
  name.id = full_id;
}

template <const auto& Of>
void read_parts(names::Owned<Of>& name, std::string_view full_id) {
  const std::size_t division = division_of(Of, full_id);
  name.owner = full_id.substr(0, division);
  if (division != kNotFound) name.id = full_id.substr(division + 1);
}

void read_parts(names::FieldValue& name, std::string_view full_id) {
  name.collection = before(full_id, '.');
  name.record = before_last(after(full_id, '.'), '.');
  name.field = after_last(full_id, '.');
}

template <const auto& Of>
std::string joined_parts(const names::Plain<Of>& name) {
  return name.id;
}

template <const auto& Of>
std::string joined_parts(const names::Owned<Of>& name) {
  return name.owner + (&name.kKind == &kSection ? '#' : '.') + name.id;
}

std::string joined_parts(const names::FieldValue& name) {
  return owned_name(owned_name(name.collection, name.record), name.field);
}

template <std::size_t Index = 0>
Name name_of_kind(const AnyKind& kind, std::string_view full_id) {
  using Alternative = std::variant_alternative_t<Index, Name>;
  static_assert(Alternative::kKind.naming != nullptr, "Each kind of name needs its Naming.");
  if constexpr (Index + 1 < std::variant_size_v<Name>) {
    if (&Alternative::kKind != &kind) return name_of_kind<Index + 1>(kind, full_id);
  }
  Alternative name;
  read_parts(name, full_id);
  return name;
}

}  // namespace

Name NameKind::name(std::string_view full_id) const { return name_of_kind(*kind_, full_id); }

NameKind kind_of(const Name& name) {
  return std::visit([](const auto& each) { return NameKind(each.kKind); }, name);
}

std::string full_id_of(const Name& name) {
  return std::visit([](const auto& each) { return joined_parts(each); }, name);
}

std::string address_of(const Name& name) { return address_of(kind_of(name).in_index(), full_id_of(name)); }

Name name_of(const MissingName& missing) { return NameKind(*missing.kind).name(missing.name); }

std::optional<Name> name_cited_by(const View& view, std::string_view address) {
  const auto steps = is_dotted(address) ? steps_of(view, address) : std::vector<AddressStep>();
  return steps.empty() ? std::nullopt : std::optional(NameKind(*steps.back().kind).name(steps.back().name));
}

bool is_declared(const View& view, const Name& name) { return view.has(kind_of(name).in_index(), full_id_of(name)); }

std::optional<Place> place_of(const View& view, const Name& name) {
  return view.place_of(kind_of(name).in_index(), full_id_of(name));
}

const NameList& full_ids(const View& view, NameKind kind) { return view.names(kind.in_index()); }

std::vector<std::string_view> ids_within(const View& view, NameKind kind, std::string_view owner) {
  const std::string prefix = owned_name(owner, "");
  const NameList& all = full_ids(view, kind);
  std::vector<std::string_view> ids;
  for (auto name = first_with_prefix(all, prefix); name != all.end(); ++name) {
    if (name->starts_with(prefix)) {
      ids.push_back(name->substr(prefix.size()));
    } else if (!equals_ignoring_case(name->substr(0, prefix.size()), prefix)) {
      break;
    }
  }
  return ids;
}

}  // namespace opengdd
