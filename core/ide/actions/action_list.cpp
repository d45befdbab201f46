#include "core/ide/actions/action_list.hpp"

#include <algorithm>

namespace opengdd {

void ActionList::fix(const Finding& finding, std::string title, std::optional<Change> change, FixSafety at_most) {
  if (change) add({{std::move(title), std::move(*change)}, Action::Kind::Fix, std::min(safety, at_most), &finding});
}

void ActionList::refactor(Action::Kind kind, std::string title, std::optional<Change> change) {
  if (change) add({{std::move(title), std::move(*change)}, kind, FixSafety::Unsafe});
}

void ActionList::fix_by_computing(const Finding& finding, bool is_costly, std::string vague_title,
                                  std::function<std::optional<Proposal>()> compute, Repeat repeat) {
  if (is_costly && costly_ == CostlyActions::Defer) {
    Action deferred({std::move(vague_title), {}}, Action::Kind::Fix, FixSafety::Unsafe, &finding);
    deferred.compute = std::move(compute);
    add(std::move(deferred));
  } else if (auto proposal = compute()) {
    add({std::move(*proposal), Action::Kind::Fix, FixSafety::Unsafe, &finding}, repeat);
  }
}

void ActionList::add(Action action, Repeat repeat) {
  const auto is_same = [&](const Action& other) {
    return action.compute ? other.title == action.title : other.change == action.change;
  };
  if (repeat == Repeat::Kept || std::ranges::none_of(actions_, is_same)) actions_.push_back(std::move(action));
}

}  // namespace opengdd
