#pragma once

#include "core/ide/actions/action_list.hpp"
#include "core/index/faults.hpp"

namespace opengdd {

/// On a false formula: recomputes all that follows from the numbers that it reads.
void offer_recomputing(ActionList& actions, const Finding& finding, const FalseRule& fault);
/// One change for all that is stale.
void offer_updating_results(ActionList& actions, const Finding& finding, const StaleResult& fault);
/// The same on a number, wherever it is written.
void offer_updating_followers(ActionList& actions, Span range);

/// On a formula whose input a build can move: makes its followers open, so that each build computes them.
void offer_open_followers(ActionList& actions, const Finding& finding, std::string_view rule);

template <typename Fault>
void offer_open_followers_for(ActionList& actions, const Finding& finding, const Fault& fault) {
  offer_open_followers(actions, finding, fault.rule);
}

}  // namespace opengdd
