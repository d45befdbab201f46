#include "core/model/rename/new_names.hpp"

#include "core/format/tuning/numbers.hpp"
#include "core/model/chapters.hpp"
#include "core/model/occurrences.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// How much of a full id a rename leaves alone.
std::size_t kept_length(const Name& name, std::string_view full_id) {
  return kind_of(name).in_index().has_owner ? full_id.rfind('.') + 1 : 0;
}

Result<> check_grammar(const Name& name, std::string_view part) {
  const Naming& naming = kind_of(name).naming();
  if (naming.accepts(part)) return {};
  if (!std::holds_alternative<names::Key>(name) || is_legal_key(part)) return Failure{std::string(naming.advice)};
  const std::string fault = key_grammar_fault(part);
  return Failure{fault.empty() ? join(reserved_word_faults(part), " ") : fault};
}

bool is_taken(const Design& design, const Name& old, const Name& fresh) {
  const std::string id = full_id_of(fresh);
  const auto path = path_of(fresh);
  if (exists(design, fresh) || (path && design.entry(*path) != nullptr)) return true;
  // A line could not tell a column from a field.
  if (std::holds_alternative<names::Field>(old)) return design.has(kColumn, id);
  if (std::holds_alternative<names::Column>(old)) return exists(design, kKindOf<names::Field>.name(id));
  // Keys, figures and functions share their names.
  const bool is_formula = std::holds_alternative<names::Figure>(old) || std::holds_alternative<names::Function>(old);
  if (is_formula && design.has(kKey, id)) return true;
  if ((is_formula || std::holds_alternative<names::Key>(old)) && (design.has(kFigure, id) || design.has(kFunction, id)))
    return true;
  // A range that has lost its key would be repeated.
  if (const auto* key = std::get_if<names::Key>(&old)) return design.has(kRange, id) && design.has(kRange, key->id);
  // §9.1 rule 5.
  if (std::holds_alternative<names::Color>(old)) return design.has(kPalette, id);
  const auto* palette = std::get_if<names::Palette>(&old);
  const auto collides = [&](std::string_view color) { return design.has(kPalette, owned_name(id, color)); };
  return palette != nullptr && (design.has(kColor, id) ||
                                std::ranges::any_of(ids_within(design, kKindOf<names::Color>, palette->id), collides));
}

}  // namespace

bool exists(const Design& design, const Name& name) {
  return is_declared(design, name) ||
         (std::holds_alternative<names::Field>(name) && count_uses(design, name, Use::Field) > 0);
}

std::string own_part(const Design& design, const Name& name) {
  if (const auto* section = std::get_if<names::Section>(&name)) return std::string(title_of(design, *section));
  const std::string full_id = full_id_of(name);
  return full_id.substr(kept_length(name, full_id));
}

Name with_own_part(const Name& name, std::string_view part) {
  if (const auto* section = std::get_if<names::Section>(&name)) return names::Section{section->owner, anchor_of(part)};
  const std::string full_id = full_id_of(name);
  return kind_of(name).name(full_id.substr(0, kept_length(name, full_id)).append(part));
}

std::optional<std::string> path_of(const Name& name) {
  const Naming& naming = kind_of(name).naming();
  return naming.names_its_home ? std::optional(naming.home(full_id_of(name))) : std::nullopt;
}

Result<> check_free_name(const Design& design, const Name& name, std::string_view part) {
  if (const auto legal = check_grammar(name, part); !legal)
    return Failure{fmt::format("`{}` cannot be the new name. {}", shortened(part), legal.error().reason)};
  const Name fresh = with_own_part(name, part);
  if (const auto path = path_of(fresh); path && is_reserved_on_windows(after_last(*path, '/')))
    return Failure{
        fmt::format("`{}` cannot be the new name. Windows reserves it, so nobody there could open {}.", part, *path)};
  if (fresh != name && is_taken(design, name, fresh))
    return Failure{fmt::format("`{}` is taken. Choose another name.", shortened(address_of(fresh)))};
  return {};
}

}  // namespace opengdd
