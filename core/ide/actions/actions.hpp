#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// A change with its title.
struct Proposal {
  std::string title;
  Change change;
};

struct Action : Proposal {
  enum class Kind { Fix, Extract, Rewrite };

  Action(Proposal proposal, Kind its_kind, FixSafety its_safety, const Finding* mended = nullptr)
      : Proposal(std::move(proposal)), kind(its_kind), safety(its_safety), finding(mended) {}

  Kind kind;
  FixSafety safety;
  /// What a fix mends.
  const Finding* finding;
  bool is_preferred = false;
  /// Set instead of `change` for a costly action. It gives nothing when the action turns out to be impossible.
  std::function<std::optional<Proposal>()> compute;
};

/// Whether a costly action is worked out at once, or only when it is chosen.
enum class CostlyActions { Compute, Defer };

/// The fixes for the findings that touch `range`, the likeliest first, and then the refactorings there.
std::vector<Action> actions_at(const Design& design, const File& file, Span range,
                               CostlyActions costly = CostlyActions::Compute, const Cancellation& cancellation = {});

/// The fix that may be made while nobody watches, which is a safe one.
std::optional<Proposal> unattended_fix_for(const Design& design, const Finding& finding);

}  // namespace opengdd
