#include "core/ide/renaming.hpp"

#include <algorithm>

#include "core/compute/checked_rename.hpp"
#include "core/ide/formulas/cursor.hpp"
#include "core/model/columns.hpp"
#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

/// The line of `_checks` whose name is under the cursor.
std::optional<WrittenFormula> record_check_named_at(const Design& design, const File& file, std::size_t offset) {
  const auto formula = formula_at(design, file, offset);
  const bool is_named = formula && formula->key && formula->mark().in_file().touches(offset);
  return is_named && formula->line->role == FormulaRole::Check ? formula : std::nullopt;
}

/// The title of a test keeps its `AT-<n>`, without which it would be no test.
std::string with_test_name_kept(std::string_view old_title, std::string_view title) {
  const std::size_t name_size = size_of_test_name_in(old_title);
  if (name_size == 0 || title.empty() || size_of_test_name_in(title) > 0) return std::string(title);
  return fmt::format("{}: {}", old_title.substr(0, name_size), title);
}

}  // namespace

Result<Change> rename_record_check(Package& package, const FormulaLine& check, std::string_view name) {
  const Design design(package);
  if (name != check.name && std::ranges::count(checks_of(design, check.collection), name, &FormulaLine::name) > 0)
    return Failure{fmt::format("`{}` is taken. Choose another name.", shortened(name))};
  return rename_local(package, {FileSpan::of(where_written(design, check).value().mark())}, name);
}

std::string wanted_part(const Design& design, const Name& name, std::string_view typed) {
  if (std::holds_alternative<names::Section>(name)) return with_test_name_kept(own_part(design, name), typed);
  const Name lead = with_own_part(name, "");
  const bool is_of_collection =
      std::holds_alternative<names::Field>(name) || std::holds_alternative<names::Column>(name);
  const std::string address = is_of_collection ? address_of(names::Collection{full_id_of(lead)}) : address_of(lead);
  for (const std::string& start : {address, full_id_of(lead)}) {
    if (!typed.starts_with(start)) continue;
    typed.remove_prefix(start.size());
    break;
  }
  return std::holds_alternative<names::Mode>(name) ? ascii_lower(typed) : std::string(typed);
}

Result<std::optional<RenameOffer>> prepare_rename(const Design& design, const File& file, std::size_t offset,
                                                  FileMoves moves) {
  for (const FileSpan& place : places_of_local(design, file, offset)) {
    if (place.span.touches(offset)) return RenameOffer{place.span, std::string(place.span.in(file.text()))};
  }
  if (const auto check = record_check_named_at(design, file, offset))
    return RenameOffer{check->mark().in_file(), check->line->name};
  const auto found = part_at(file, offset);
  if (!found) return std::nullopt;
  if (const auto renameable = check_renameable(design, found->name); !renameable) return renameable.error();
  if (const auto path = path_of(found->name); path && moves == FileMoves::Impossible) {
    return Failure{fmt::format("Renaming `{}` moves {}, and this editor does not let the server move files.",
                               shortened(address_of(found->name)), *path)};
  }
  const bool is_heading = found->is<names::Section>() && !found->use;
  return RenameOffer{found->span,
                     is_heading ? std::string(found->span.in(file.text())) : own_part(design, found->name)};
}

Result<Change> rename_at(Package& package, const File& file, std::size_t offset, std::string_view typed,
                         FileMoves moves) {
  if (const auto places = places_of_local(package, file, offset); !places.empty())
    return rename_local(package, places, trim(typed));
  if (const auto check = record_check_named_at(package, file, offset))
    return rename_record_check(package, *check->line, trim(typed));
  if (const auto offer = prepare_rename(package, file, offset, moves); !offer) return offer.error();
  const auto found = part_at(file, offset);
  if (!found) return Failure{"There is no name here to rename."};
  const std::string part = wanted_part(package, found->name, trim(typed));
  const auto* section = found->as<names::Section>();
  return section != nullptr && !found->use ? retitle(package, *section, found->span, part)
                                           : rename_keeping_results(package, found->name, part);
}

}  // namespace opengdd
