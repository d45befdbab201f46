#include "core/ide/actions/action_list.hpp"

namespace opengdd {

void ActionList::fix(const Finding& finding, std::string title, std::optional<Change> change, bool is_safe) {
  if (change) add({std::move(title), std::move(*change), Action::Kind::Fix, &finding, is_safe});
}

void ActionList::refactor(Action::Kind kind, std::string title, std::optional<Change> change) {
  if (change) add({std::move(title), std::move(*change), kind});
}

void ActionList::fix_by_computing(const Finding& finding, bool is_costly, std::string vague_title,
                                  std::function<std::optional<Proposal>()> compute, Repeat repeat) {
  if (is_costly && costly_ == CostlyActions::Defer) {
    add({.title = std::move(vague_title), .finding = &finding, .is_safe = false, .compute = std::move(compute)});
  } else if (auto proposal = compute()) {
    add({std::move(proposal->title), std::move(proposal->change), Action::Kind::Fix, &finding, false}, repeat);
  }
}

void ActionList::add(Action action, Repeat repeat) {
  const auto is_same = [&](const Action& other) {
    return action.compute ? other.title == action.title : other.change == action.change;
  };
  if (repeat == Repeat::Kept || std::ranges::none_of(actions_, is_same)) actions_.push_back(std::move(action));
}

}  // namespace opengdd
