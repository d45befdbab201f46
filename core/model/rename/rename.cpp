#include "core/model/rename/rename.hpp"

#include "core/index/paths.hpp"
#include "core/model/columns.hpp"
#include "core/model/edits/trial.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rename/formula_names.hpp"
#include "core/model/rename/links.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/sites/site.hpp"
#include "core/syntax/formula.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// A file that is not read in full may hold a use that the index does not know of.
Result<> check_every_file_read(const View& view) {
  for (const std::string_view path : unreadable_paths(view)) {
    if (path == kManifestFile) continue;
    return Failure{
        fmt::format("{} cannot be read in full, so a rename could miss a name in it. Mend its error first.", path)};
  }
  return {};
}

/// A mode tag keeps its style: `[RAID]`, `[Raid]` or `[raid]`.
std::string in_case_of(std::string_view written, std::string_view mode) {
  if (std::ranges::none_of(written, is_lower)) return ascii_upper(mode);
  return is_upper(written.front()) ? ascii_upper(mode.substr(0, 1)).append(mode.substr(1)) : std::string(mode);
}

/// In a record's or a test's own words. A name in a chapter's formula is in backticks, and so is meant.
bool is_in_free_text(const Occurrence& occurrence) {
  return occurrence.use == Use::Text && is_in_json(*occurrence.file, occurrence.span.begin);
}

/// The occurrence, and the ignored members that it repeats, which would come into force if they kept the old name.
std::vector<Span> spans_to_rewrite(const Occurrence& occurrence) {
  std::vector<Span> spans{occurrence.span};
  for (const RepeatedKey& repeat : occurrence.file->json().repeated_keys) {
    if (repeat.later == occurrence.span) spans.push_back(repeat.ignored);
  }
  return spans;
}

/// Leaves out the move of a file.
Result<Change> rewrite_name(const Design& design, const Name& name, std::string_view part) {
  if (const auto free = check_free_name(design, name, part); !free) return free.error();
  Change change;
  std::set<std::pair<const File*, Span>> done;
  for (const Occurrence& occurrence : occurrences_of(design, name)) {
    const File& file = *occurrence.file;
    if (occurrence.span.empty() || !done.emplace(&file, occurrence.span).second) continue;
    const std::string_view written = occurrence.span.in(file.text());
    if (occurrence.use && !kind_of(name).prefix().empty() && contains(written, "\\")) {
      return Failure{
          fmt::format("{} writes this name with a backslash escape. Write it plainly there first.", file.path)};
    }
    const bool is_mode_tag = occurrence.is<names::Mode>() && occurrence.use == Use::Prose;
    const std::string text = is_mode_tag ? in_case_of(written, part) : std::string(part);
    if (text == written) continue;
    for (const Span span : spans_to_rewrite(occurrence)) change.add(file.path, {span, text});
    if (is_in_free_text(occurrence)) change.doubtful.emplace(file.path, occurrence.span);
  }
  if (const auto from = path_of(name), to = path_of(with_own_part(name, part)); from != to)
    follow_moved_path(design, *from, *to, change);
  return change;
}

Result<Change> rewrite_and_move(const Design& design, const Name& name, std::string_view part) {
  Result<Change> change = rewrite_name(design, name, part);
  if (const auto from = path_of(name), to = path_of(with_own_part(name, part)); change && from != to)
    change->moves[*from] = *to;
  return change;
}

/// `family` replaces as many of the key's first parts as it has itself, but never the last.
Result<Change> rewrite_family(const Design& design, const names::Key& key, std::string_view family) {
  std::string_view old_family = before_last(key.id, '.');
  while (std::ranges::count(old_family, '.') > std::ranges::count(family, '.'))
    old_family = before_last(old_family, '.');
  Change change;
  if (old_family == family) return change;
  for (const std::string_view part : ids_within(design, kKindOf<names::Key>, old_family)) {
    Result<Change> rewritten = rewrite_name(design, names::Key{owned_name(old_family, part)}, owned_name(family, part));
    if (!rewritten) return rewritten;
    change.add(*std::move(rewritten));
  }
  return change;
}

/// Its addresses follow. A link cannot, since its field leads to one collection, and so is left to show as an error.
Result<Change> rewrite_moved_record(const Design& design, const names::Record& record, const names::Record& moved) {
  if (!is_kebab_case(moved.owner) || !is_kebab_case(moved.id))
    return Failure{fmt::format("The names of a collection and of a record must be {}.", kKebabCaseWords)};
  Change change;
  const std::string old_id = full_id_of(record);
  for (const Occurrence& use : occurrences_of(design, record)) {
    if (!use.use || !use.file->text().substr(0, use.span.end).ends_with("collections." + old_id)) continue;
    const Span span(use.span.end - old_id.size(), use.span.end);
    change.add(use.file->path, {span, full_id_of(moved)});
    if (is_in_free_text(use)) change.doubtful.emplace(use.file->path, span);
  }
  return change;
}

Result<Change> rewrite_with_tied_names(const Design& design, const Name& name, std::string_view part) {
  Result<Change> change = rewrite_and_move(design, name, part);
  if (!change) return change;
  const auto tied = names_tied_to(design, name, part);
  if (!tied) return tied.error();
  for (const auto& [other, other_part] : *tied) {
    Result<Change> more = rewrite_and_move(design, other, other_part);
    if (!more) return more;
    change->add(*more).moves.merge(more->moves);
  }
  return change;
}

Result<Change> with_headings_followed(const Design& design, Result<Change> change) {
  if (change) follow_headings(design, *change);
  return change;
}

Result<Change> unless_it_regresses(Package& package, Result<Change> rewritten) {
  Result<Change> change = with_headings_followed(package, std::move(rewritten));
  if (!change) return change;
  const FormulaBindings bindings(package);
  FormulaBindings renamed;
  const auto regression = first_regression_from(package, *change, [&] { renamed = FormulaBindings(package); });
  if (const auto same = bindings.check_same_in(renamed); !same) return same.error();
  if (regression) {
    return Failure{fmt::format("This rename would leave a new problem in {}: {}",
                               regression->path.empty() ? "the package" : regression->path, regression->message)};
  }
  return change;
}

}  // namespace

Result<> check_renameable(const Design& design, const Name& name) {
  const std::string address = shortened(address_of(name));
  const Naming& naming = kind_of(name).naming();
  if (naming.accepts == nullptr) return Failure{fmt::format("`{}` cannot be renamed. {}", address, naming.advice)};
  if (!exists(design, name))
    return Failure{fmt::format("`{}` does not exist, so there is nothing to rename.", address)};
  const bool is_field =
      std::holds_alternative<names::Column>(name) && exists(design, kKindOf<names::Field>.name(full_id_of(name)));
  if (is_field || (std::holds_alternative<names::Figure>(name) && exists(design, names::Key{full_id_of(name)})))
    return Failure{
        fmt::format("`{}` is a {} too. Rename that, and its formula follows.", address, is_field ? "field" : "key")};
  return check_every_file_read(design);
}

Result<Change> rename(Package& package, const Name& name, std::string_view part) {
  if (const auto renameable = check_renameable(package, name); !renameable) return renameable.error();
  if (const auto* section = std::get_if<names::Section>(&name))
    return retitle(package, *section, home_of(package, name)->span, part);
  const auto* key = std::get_if<names::Key>(&name);
  if (key != nullptr && part.ends_with(".*"))
    return unless_it_regresses(package, rewrite_family(package, *key, before_last(part, '.')));
  return unless_it_regresses(package, rewrite_with_tied_names(package, name, part));
}

Result<Change> rename_local(Package& package, const std::vector<FileSpan>& places, std::string_view word) {
  if (!is_formula_word(word))
    return Failure{
        fmt::format("`{}` cannot be the new name. Use one word that starts with a letter.", shortened(word))};
  Change change;
  for (const FileSpan& place : places) change.add(place.file->path, {place.span, std::string(word)});
  return unless_it_regresses(package, std::move(change));
}

Result<Change> retitle(Package& package, const names::Section& section, Span heading, std::string_view title) {
  if (const auto free = check_free_name(package, section, title); !free) return free.error();
  return unless_it_regresses(package, Change::of(section.owner, {heading, std::string(title)}));
}

Result<Change> untried_rename(const Design& design, const Name& name, std::string_view part) {
  const auto* section = std::get_if<names::Section>(&name);
  if (section == nullptr) return with_headings_followed(design, rewrite_and_move(design, name, part));
  return with_headings_followed(design, Change::of(section->owner, {home_of(design, name)->span, std::string(part)}));
}

Result<Change> follow_move(const Design& design, const std::string& from, const std::string& to) {
  const std::string collection(collection_of(from));
  const std::array<std::pair<Name, std::string_view>, 3> readings{{
      {names::Collection{collection}, collection_of(to)},
      {names::Record{collection, std::string(stem_of(from))}, stem_of(to)},
      {names::Contract{std::string(stem_of(from))}, stem_of(to)},
  }};
  for (const auto& [name, part] : readings) {
    if (!exists(design, name) || path_of(name) != from || path_of(with_own_part(name, part)) != to) continue;
    if (!occurrences_of(design, name).front().is_used) continue;
    if (const auto read = check_every_file_read(design); !read) return read.error();
    return with_headings_followed(design, rewrite_name(design, name, part));
  }
  const names::Record record{collection, std::string(stem_of(from))};
  const names::Record moved{std::string(collection_of(to)), std::string(stem_of(to))};
  const bool changes_collection =
      record.owner != moved.owner && exists(design, record) && path_of(record) == from && path_of(moved) == to;
  Result<Change> change = changes_collection ? rewrite_moved_record(design, record, moved) : Change();
  if (change) follow_moved_path(design, from, to, *change);
  return with_headings_followed(design, std::move(change));
}

}  // namespace opengdd
