#include "core/ide/actions/actions.hpp"

#include <tuple>
#include <type_traits>

#include "core/ide/actions/providers.hpp"
#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"

namespace opengdd {
namespace {

/// A selection can cover any number of findings, and each costs a pass over some file.
constexpr std::size_t kMostFindingsFixed = 20;

void offer_simple_fixes(ActionList& actions, const Finding& finding, const Code& /*code*/) {
  for (const SimpleFix& fix : finding.fixes) {
    actions.fix(finding, fix.title, Change().replace(finding.place.with(fix.edit.span), fix.edit.text), fix.safety);
  }
}

/// A function that offers fixes for one kind of fault, and how safe they are.
template <typename Wanted>
struct FixProvider {
  void (*offer)(ActionList&, const Finding&, const Wanted&);
  FixSafety safety;

  void run(ActionList& actions, const Finding& finding, FixSafety least) const {
    actions.safety = safety;
    if (safety < least) return;
    if constexpr (std::is_same_v<Wanted, Code>) {
      offer(actions, finding, finding.code);
    } else if (const auto* fault = finding.fault<Wanted>()) {
      offer(actions, finding, *fault);
    }
  }
};

template <typename Wanted>
constexpr FixProvider<Wanted> provider(void (*offer)(ActionList&, const Finding&, const Wanted&), FixSafety safety) {
  return {offer, safety};
}

/// In the order in which their fixes are offered. One that takes a Code sees every finding.
constexpr std::tuple kFixProviders{
    provider(offer_recomputing, FixSafety::Unsafe),
    provider(offer_updating_results, FixSafety::Unsafe),
    provider(offer_removing_results, FixSafety::Unsafe),
    provider(offer_flat_keys, FixSafety::Safe),
    provider(offer_pasted_rows, FixSafety::Safe),
    provider(offer_storing, FixSafety::NeedsReview),
    provider(offer_simple_fixes, FixSafety::Safe),
    provider(offer_chapter_name, FixSafety::Safe),
    provider(offer_removing_repeat, FixSafety::Unsafe),
    provider(offer_file_mention, FixSafety::Safe),
    provider(offer_missing_key, FixSafety::NeedsReview),
    provider(offer_missing_name, FixSafety::NeedsReview),
    provider(offer_missing_record, FixSafety::NeedsReview),
    provider(offer_required_fields, FixSafety::NeedsReview),
    provider(offer_link_back, FixSafety::Safe),
    provider(offer_required_file, FixSafety::NeedsReview),
    provider(offer_range_fixes, FixSafety::Unsafe),
    provider(offer_open_followers_for<FalseRule>, FixSafety::Unsafe),
    provider(offer_repairs, FixSafety::Unsafe),
    provider(offer_solution, FixSafety::Unsafe),
    provider(offer_agreeing_with_answer, FixSafety::Unsafe),
    provider(offer_open_followers_for<AnswerBreaksRule>, FixSafety::Unsafe),
    provider(offer_opening_result, FixSafety::Unsafe),
    provider(offer_narrower_ranges, FixSafety::Unsafe),
    provider(offer_open_followers_for<BreakableRule>, FixSafety::Unsafe),
    provider(offer_key_removal, FixSafety::Unsafe),
    provider(offer_backtick_removal, FixSafety::NeedsReview),
    provider(offer_accepting_name, FixSafety::Unsafe),
};

template <typename Wanted, typename... Provided>
constexpr bool kHasProvider = (std::is_same_v<Wanted, Provided> || ...);

template <typename... Faults, typename... Provided>
constexpr bool provides_for(std::type_identity<std::variant<Faults...>> /*faults*/,
                            std::tuple<FixProvider<Provided>...> /*providers*/) {
  return (kHasProvider<Faults, Provided...> && ...);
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

void offer_fixes(ActionList& actions, const std::vector<const Finding*>& findings,
                 FixSafety least = FixSafety::Unsafe) {
  for (const Finding* finding : findings) {
    std::apply([&](const auto&... providers) { (providers.run(actions, *finding, least), ...); }, kFixProviders);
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
  // The first fix of a finding is the one that "fix it" applies, unless it is unsafe.
  std::set<const Finding*> has_preferred{nullptr};
  for (Action& action : actions)
    action.is_preferred = has_preferred.insert(action.finding).second && action.safety != FixSafety::Unsafe;
  return actions;
}

std::optional<Proposal> unattended_fix_for(const Design& design, const Finding& finding) {
  if (finding.fixes.empty() && finding.faults.empty()) return std::nullopt;
  ActionList list(design, finding.place.file(), CostlyActions::Defer, {});
  offer_fixes(list, {&finding}, FixSafety::Safe);
  std::vector<Action> actions = std::move(list).take();
  if (actions.empty() || actions.front().safety != FixSafety::Safe) return std::nullopt;
  return std::move(actions.front());
}

}  // namespace opengdd
