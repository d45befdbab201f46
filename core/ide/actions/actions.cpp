#include "core/ide/actions/actions.hpp"

#include "core/format/shape.hpp"
#include "core/ide/actions/action_list.hpp"
#include "core/ide/actions/balance_fixes.hpp"
#include "core/ide/actions/follower_actions.hpp"
#include "core/ide/actions/name_fixes.hpp"
#include "core/ide/actions/number_actions.hpp"
#include "core/ide/actions/prose_numbers.hpp"
#include "core/ide/actions/schema_action.hpp"
#include "core/ide/actions/text_fixes.hpp"
#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"

namespace opengdd {
namespace {

/// A selection can cover any number of findings, and each costs a pass over some file.
constexpr std::size_t kMostFindingsFixed = 20;

void offer_simple_fixes(ActionList& actions, const Finding& finding) {
  for (const SimpleFix& fix : finding.fixes) {
    actions.fix(finding, fix.title, Change().replace(finding.place.with(fix.edit.span), fix.edit.text), fix.is_safe);
  }
}

template <typename Fault>
void offer_if_at_fault(void (*offer)(ActionList&, const Finding&, const Fault&), ActionList& actions,
                       const Finding& finding) {
  if (const auto* fault = finding.fault<Fault>()) offer(actions, finding, *fault);
}

template <auto Offer>
void on_fault(ActionList& actions, const Finding& finding) {
  offer_if_at_fault(Offer, actions, finding);
}

/// In the order in which their fixes are offered.
constexpr std::array kFixProviders{
    on_fault<offer_recomputing>,
    on_fault<offer_flat_keys>,
    on_fault<offer_pasted_rows>,
    offer_simple_fixes,
    on_fault<offer_chapter_name>,
    on_fault<offer_removing_repeat>,
    on_fault<offer_file_mention>,
    on_fault<offer_missing_key>,
    on_fault<offer_missing_name>,
    on_fault<offer_missing_record>,
    on_fault<offer_required_fields>,
    on_fault<offer_link_back>,
    on_fault<offer_required_file>,
    on_fault<offer_range_fixes>,
    on_fault<offer_open_followers_for<FalseRule>>,
    on_fault<offer_repairs>,
    on_fault<offer_solution>,
    on_fault<offer_agreeing_with_answer>,
    on_fault<offer_open_followers_for<AnswerBreaksRule>>,
    on_fault<offer_narrower_ranges>,
    on_fault<offer_open_followers_for<BreakableRule>>,
    on_fault<offer_key_removal>,
    on_fault<offer_backtick_removal>,
    on_fault<offer_accepting_name>,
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

std::vector<Action> actions_at(const Design& design, const File& file, Span range, CostlyActions costly,
                               const Cancellation& cancellation) {
  const Package& package = design.package();
  ActionList list(design, file, costly, cancellation);
  const std::vector<const Finding*> in_file = editor_findings(file);
  const std::vector<const Finding*> at_cursor = findings_near(package, file, in_file, range);
  offer_fixes(list, at_cursor);
  offer_updating_followers(list, range);
  offer_number_refactorings(list, range);
  // In a terminal editor one asks from anywhere on the marked line. Those fixes follow what the cursor is on.
  if (at_cursor.empty())
    offer_fixes(list, findings_near(package, file, in_file, file.buffer.line_span(file.buffer.line_of(range.begin))));
  offer_key_refactorings(list, range);
  offer_schema(list);
  std::vector<Action> actions = std::move(list).take();
  // The first fix of a finding is the one that "fix it" applies, unless it needs the designer's judgement.
  std::set<const Finding*> has_preferred{nullptr};
  for (Action& action : actions) action.is_preferred = has_preferred.insert(action.finding).second && action.is_safe;
  return actions;
}

}  // namespace opengdd
