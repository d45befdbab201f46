#include "server/operations/editing.hpp"

#include "core/balance/following.hpp"
#include "core/compute/checked_rename.hpp"
#include "core/ide/actions/actions.hpp"
#include "core/ide/renaming.hpp"
#include "core/index/paths.hpp"
#include "core/language/verdict.hpp"
#include "core/model/edits/draft.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/model/rename/new_names.hpp"
#include "server/operations/name_lookup.hpp"
#include "server/workspace/change_writes.hpp"

namespace opengdd {
namespace {

std::string path_after(const Change& change, const std::string& path) {
  for (const auto& [from, to] : change.moves) {
    if (path == from || path.starts_with(from + '/')) return to + path.substr(from.size());
  }
  return path;
}

void leave_free_text(Change& change) {
  for (const auto& [path, span] : change.doubtful) {
    std::erase_if(change.edits[path], [&, doubted = span](const TextEdit& edit) { return edit.span == doubted; });
    if (change.edits[path].empty()) change.edits.erase(path);
  }
}

/// Whether the words at `span` stand alone, and are no part of any name that the index knows.
bool is_loose_mention(const File& file, Span span) {
  const auto continues = [](char c) { return is_word(c) || c == '-'; };
  const std::string_view text = file.text();
  if (continues(peek(text, span.end)) || (span.begin > 0 && continues(text[span.begin - 1]))) return false;
  return std::ranges::none_of(occurrences_in(file, span), [&](const Occurrence& each) {
    return each.span.covers(span) && !each.is<names::Section>();
  });
}

/// Where the free text keeps the old name, as an id or, for a record, in words: `rusty-knife` and "Rusty Knife".
std::vector<Excerpt> mentions_left(const Design& design, const Name& name, const Change& change) {
  std::set<std::string> spellings{own_part(design, name)};
  if (std::holds_alternative<names::Record>(name)) spellings.insert(join(split(*spellings.begin(), '-'), " "));
  Quoter quoter(design);
  std::vector<Excerpt> left;
  for (const File* file : design_files_of(design)) {
    std::set<std::size_t> offsets;
    for (const std::string& spelling : spellings) {
      for (const Span span : quoter.find(*file, spelling)) {
        if (change.doubtful.contains({file->path, span}) || is_loose_mention(*file, span)) offsets.insert(span.begin);
      }
    }
    if (const auto edits = change.edits.find(file->path); edits != change.edits.end()) {
      for (const TextEdit& edit : edits->second)
        offsets.erase(offsets.lower_bound(edit.span.begin), offsets.lower_bound(edit.span.end));
    }
    quoter.add_excerpts(left, *file, {offsets.begin(), offsets.end()});
  }
  for (Excerpt& each : left) each.file = path_after(change, each.file);
  return left;
}

/// The fixes that can be made at once, since each touches other text.
class FixRound {
 public:
  explicit FixRound(const Design& design) : quoter_(design) {}

  void add(const Finding& finding, const std::optional<Proposal>& fix) {
    if (!fix || fix->change.is_empty() || !fits(fix->change)) return;
    change.add(fix->change).moves.insert(fix->change.moves.begin(), fix->change.moves.end());
    for (const auto& [path, edits] : fix->change.edits) {
      for (const TextEdit& edit : edits) taken_[path].insert(edit.span);
    }
    const bool is_hidden = quoter_.hides(finding.place.file(), finding.place.in_file().begin);
    titles.push_back(Excerpt::at(finding.place, is_hidden ? "A fix in a comment or a note" : fix->title));
  }

  Change change;
  std::vector<Excerpt> titles;

 private:
  bool fits(const Change& next) {
    if (!change.moves.empty() || !next.moves.empty()) return change.is_empty();
    return std::ranges::all_of(next.edits, [&](const auto& in_file) {
      const std::set<Span>& taken = taken_[in_file.first];
      return std::ranges::none_of(in_file.second, [&](const TextEdit& edit) {
        const auto after = taken.lower_bound(edit.span);
        return (after != taken.end() && after->touches(edit.span)) ||
               (after != taken.begin() && std::prev(after)->touches(edit.span));
      });
    });
  }

  Quoter quoter_;
  std::map<std::string, std::set<Span>> taken_;
};

FixRound next_fixes(const Design& design, const Cancellation& cancellation) {
  FixRound round(design);
  for (const auto& [path, file] : design.package().files()) {
    for (const Finding* finding : findings_of(*file)) {
      cancellation.poll();
      if (belongs_to_package(*finding) && !finding->is_echo && !finding->can_be_postponed)
        round.add(*finding, unattended_fix_for(design, *finding));
    }
  }
  // Followers and stored results come last, since any other fix may change what they are computed from.
  const auto is_json = [](std::string_view path) { return path.ends_with(".json") && path != kManifestFile; };
  if (!round.change.is_empty() || std::ranges::any_of(unreadable_paths(design), is_json)) return round;
  const NumbersByName numbers = stale_numbers_of(design, cancellation);
  round.change = set_numbers(design, numbers);
  for (const auto& [address, number] : numbers) {
    const Name name = quantity_name(address);
    const auto* field = std::get_if<names::FieldValue>(&name);
    const auto home = field == nullptr || is_declared(design, name)
                          ? home_of(design, name)
                          : home_of(design, names::Record{field->collection, field->record});
    if (home)
      round.titles.push_back(
          Excerpt::at(*home->file, home->span.begin,
                      fmt::format("Update `{}` to {}", address, format_readable(number, Digits::Full))));
  }
  return round;
}

/// `show` also takes a check of records and a preset's number.
Result<api::RenameOutcome> rename_other_than_a_name(Package& package, std::string_view old_name,
                                                    std::string_view new_name, const Failure& unknown) {
  if (find_preset_number(package, old_name))
    return Failure{fmt::format("`{}` is a preset's number. Rename its key, its option or its question.", old_name)};
  const FormulaLine* check = find_record_check(package, old_name);
  if (check == nullptr) return unknown;
  const std::string_view word = after_last(new_name, '.');
  api::RenameOutcome outcome{{}, name_of_check(*check), owned_name(check->collection, word), 1};
  return rename_record_check(package, *check, word).map([&](Change change) {
    outcome.change = std::move(change);
    return outcome;
  });
}

}  // namespace

Result<api::RenameOutcome> plan_rename(Package& package, std::string_view old_name, std::string_view new_name,
                                       bool renames_free_text) {
  const auto name = look_up_name(package, old_name);
  if (!name) return rename_other_than_a_name(package, trim(old_name), trim(new_name), name.error());
  const std::string part = wanted_part(package, *name, trim(new_name));
  auto change = rename_keeping_results(package, *name, part);
  if (!change) return change.error();
  if (!renames_free_text) leave_free_text(*change);
  api::RenameOutcome outcome{{*change}, address_of(*name), address_of(with_own_part(*name, part)), 0, change->moves};
  for (const auto& [path, edits] : change->edits) outcome.edits += edits.size();
  if (!change->is_empty()) outcome.left = mentions_left(package, *name, *change);
  return outcome;
}

api::FixOutcome plan_fix(Package& package, const Cancellation& cancellation) {
  // A file that does not parse shows one error at a time.
  constexpr std::size_t kMostRounds = 2000;
  api::FixOutcome outcome;
  Draft draft(package);
  std::vector<Change> made;
  while (made.size() < kMostRounds) {
    FixRound round = next_fixes(package, cancellation);
    // Two fixes could undo each other.
    if (round.change.is_empty() || is_among(round.change, made)) break;
    std::ranges::move(round.titles, std::back_inserter(outcome.fixes));
    draft.make(made.emplace_back(std::move(round.change)));
  }
  outcome.change = draft.change();
  outcome.remaining = problems_among(package, package_report(package).findings);
  return outcome;
}

Result<> carry_out(FileSystem& files, const PackageFolder& folder, api::Edited& edited, bool is_dry_run) {
  const Change& change = edited.change;
  std::set<std::string> paths;
  for (const auto& [path, edits] : change.edits) paths.insert(path_after(change, path));
  for (const auto& [path, text] : change.new_files) paths.insert(path);
  for (const auto& [from, to] : change.moves) paths.insert(to);
  edited.files.assign(paths.begin(), paths.end());
  edited.is_written = !is_dry_run && !change.is_empty();
  return edited.is_written ? write_change(files, folder, change) : Result<>();
}

}  // namespace opengdd
