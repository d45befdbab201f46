#include "core/ide/actions/actions.hpp"

#include <tuple>
#include <type_traits>
#include "core/ide/actions/action_list.hpp"
#include "core/ide/actions/follower_actions.hpp"
#include "core/ide/actions/providers.hpp"
#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"

namespace opengdd {
namespace {

/// A selection can cover any number of findings, and each costs a pass over some file.
constexpr std::size_t kMostFindingsFixed = 20;

void offer_simple_fixes(ActionList& actions, const Finding& finding) {
  for (const SimpleFix& fix : finding.fixes) {
    actions.fix(finding, fix.title, Change().replace(finding.place.with(fix.edit.span), fix.edit.text), fix.safety);
  }
}

template <typename Wanted>
using FixProvider = void (*)(ActionList&, const Finding&, const Wanted&);

template <typename Wanted>
void run_provider(FixProvider<Wanted> provider, ActionList& actions, const Finding& finding) {
  if (const auto* fault = finding.fault<Wanted>()) provider(actions, finding, *fault);
}

void run_provider(void (*provider)(ActionList&, const Finding&), ActionList& actions, const Finding& finding) {
  provider(actions, finding);
}

/// In the order in which their fixes are offered.
constexpr std::tuple kFixProviders{
    &offer_recomputing,
    &offer_updating_results,
    &offer_flat_keys,
    &offer_pasted_rows,
    &offer_storing,
    &offer_simple_fixes,
    &offer_chapter_name,
    &offer_removing_repeat,
    &offer_file_mention,
    &offer_missing_key,
    &offer_missing_name,
    &offer_missing_record,
    &offer_required_fields,
    &offer_link_back,
    &offer_required_file,
    &offer_range_fixes,
    &offer_open_followers_for<FalseRule>,
    &offer_repairs,
    &offer_solution,
    &offer_agreeing_with_answer,
    &offer_open_followers_for<AnswerBreaksRule>,
    &offer_narrower_ranges,
    &offer_open_followers_for<BreakableRule>,
    &offer_key_removal,
    &offer_backtick_removal,
    &offer_accepting_name,
};

template <typename Wanted, typename... Providers>
constexpr bool kHasProvider = (std::is_same_v<FixProvider<Wanted>, Providers> || ...);

template <typename... Faults, typename... Providers>
constexpr bool provides_for(std::type_identity<std::variant<Faults...>> /*faults*/,
                            std::tuple<Providers...> /*providers*/) {
  return (kHasProvider<Faults, Providers...> && ...);
}
static_assert(provides_for(std::type_identity<Fault>(), kFixProviders), "Each fault needs a provider of fixes.");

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
    std::apply([&](auto... providers) { (run_provider(providers, actions, *finding), ...); }, kFixProviders);
  }
}

}  // namespace

std::vector<Action> actions_at(const Design& design, const File& file, Span range, CostlyActions costly,
                               const Cancellation& cancellation) {
  const Package& package = design.package();
  ActionList list(design, file, costly, cancellation);
  const std::vector<const Finding*> in_file = editor_findings(file);
  const std::vector<const Finding*> at_cursor = findings_near(package, file, in_file, range);
  offer_merging(list);
  offer_fixes(list, at_cursor);
  offer_updating_followers(list, range);
  offer_number_refactorings(list, range);
  // In a terminal editor one asks from anywhere on the marked line. Those fixes follow what the cursor is on.
  if (at_cursor.empty())
    offer_fixes(list, findings_near(package, file, in_file, file.buffer.line_span(file.buffer.line_of(range.begin))));
  offer_key_refactorings(list, range);
  offer_schema(list);
  std::vector<Action> actions = std::move(list).take();
  // The first fix of a finding is the one that "fix it" applies, if it is safe.
  std::set<const Finding*> has_preferred{nullptr};
  for (Action& action : actions)
    action.is_preferred = has_preferred.insert(action.finding).second && action.safety == FixSafety::Safe;
  return actions;
}

std::optional<Proposal> unattended_fix_for(const Design& design, const Finding& finding) {
  // The safe fixes of the other providers leave a zero or a blank to fill in, or silence the finding.
  constexpr std::tuple kComplete{&offer_flat_keys,    &offer_pasted_rows,  &offer_simple_fixes,
                                 &offer_chapter_name, &offer_file_mention, &offer_link_back};
  if (finding.fixes.empty() && finding.faults.empty()) return std::nullopt;
  ActionList list(design, finding.place.file(), CostlyActions::Defer, {});
  std::apply([&](auto... providers) { (run_provider(providers, list, finding), ...); }, kComplete);
  std::vector<Action> actions = std::move(list).take();
  if (actions.empty() || actions.front().safety != FixSafety::Safe) return std::nullopt;
  return std::move(actions.front());
}

}  // namespace opengdd
