#include "core/ide/actions/actions.hpp"

#include "core/format/paths.hpp"
#include "core/ide/actions/action_list.hpp"
#include "core/ide/actions/advice_fixes.hpp"
#include "core/ide/actions/backtick_removal.hpp"
#include "core/ide/actions/balance_fixes.hpp"
#include "core/ide/actions/create_names.hpp"
#include "core/ide/actions/create_numbers.hpp"
#include "core/ide/actions/create_records.hpp"
#include "core/ide/actions/flatten_keys.hpp"
#include "core/ide/actions/number_actions.hpp"
#include "core/ide/actions/pasted_rows.hpp"
#include "core/ide/actions/prose_numbers.hpp"
#include "core/language/editor_findings.hpp"

namespace opengdd {
namespace {

/// A selection can cover any number of findings, and each costs a pass over some file.
constexpr std::size_t kMostFindingsFixed = 20;

void offer_simple_fixes(ActionList& actions, const Finding& finding) {
  for (const SimpleFix& fix : finding.fixes) {
    const TextEdit edit{fix.edit.span.shifted(finding.place.piece->offset()), fix.edit.text};
    actions.fix(finding, fix.title, Change::of(finding.place.file().path, edit)).is_safe = fix.is_safe;
  }
}

/// In the order in which their fixes are offered.
constexpr std::array kFixProviders{
    offer_flat_keys,    offer_pasted_rows,      offer_simple_fixes, offer_chapter_name,   offer_removing_duplicate,
    offer_file_mention, offer_missing_numbers,  offer_missing_name, offer_missing_record, offer_required_fields,
    offer_mirror_link,  offer_required_file,    offer_range_fixes,  offer_repairs,        offer_narrower_ranges,
    offer_key_removal,  offer_backtick_removal,
};

/// A cursor on the backtick or quotation mark beside a token is as good as on it.
bool is_near(const Finding& finding, Span range) {
  const Span span = finding.place.in_file();
  const Span marked = span == Span() ? finding.place.file().buffer.line_span(0) : span;
  return Span(marked.begin - std::min(marked.begin, 1U), marked.end + 1U).touches(range);
}

std::vector<const Finding*> findings_near(const Package& package, const File& file,
                                          const std::vector<const Finding*>& in_file, Span range) {
  std::vector<const Finding*> near;
  for (const Finding* finding : in_file) {
    if (near.size() < kMostFindingsFixed && is_near(*finding, range)) near.push_back(finding);
  }
  // The package's own findings show on the manifest's first line.
  if (file.path == kManifestFile ? file.buffer.line_of(range.begin) == 0 : package.file(kManifestFile) == nullptr) {
    for (const Finding* finding : findings_of(*package.file(""))) near.push_back(finding);
  }
  return near;
}

void offer_fixes(ActionList& actions, const std::vector<const Finding*>& findings) {
  for (const Finding* finding : findings) {
    for (const auto provider : kFixProviders) provider(actions, *finding);
  }
}

}  // namespace

std::vector<Action> actions_at(const Package& package, const File& file, Span range) {
  ActionList list(package, file);
  const std::vector<const Finding*> in_file = editor_findings(file);
  const std::vector<const Finding*> at_cursor = findings_near(package, file, in_file, range);
  offer_fixes(list, at_cursor);
  offer_number_refactorings(list, range);
  // In a terminal editor one asks from anywhere on the marked line. Those fixes follow what the cursor is on.
  if (at_cursor.empty())
    offer_fixes(list, findings_near(package, file, in_file, file.buffer.line_span(file.buffer.line_of(range.begin))));
  offer_key_refactorings(list, range);
  std::vector<Action> actions = std::move(list).take();
  // The first fix of a finding is the one that "fix it" applies, unless it needs the designer's judgement.
  std::set<const Finding*> has_preferred{nullptr};
  for (Action& action : actions) action.is_preferred = has_preferred.insert(action.finding).second && action.is_safe;
  return actions;
}

}  // namespace opengdd
