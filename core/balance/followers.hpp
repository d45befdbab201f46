#pragma once

#include <functional>
#include <vector>

#include "core/balance/rule_book.hpp"
#include "core/model/rules.hpp"

namespace opengdd {

/// A quantity whose formula reads another, itself or through further formulas.
struct Follower {
  Quantity quantity;
  Formula formula;
};

/// The quantity on the rule's left, if the rule is its formula.
std::optional<Follower> follower_defined_by(Formulas& formulas, const Rule& rule);

using FollowerTest = std::function<bool(const Follower&)>;

/// Each comes after those that it reads. One that `is_wanted` refuses is left out, and so is what follows only from it.
std::vector<Follower> followers_of(RuleBook& book, const std::vector<std::string_view>& sources,
                                   const FollowerTest& is_wanted = nullptr);

/// The followers to rewrite when the source's written number changes. That leaves out one that a default answer sets.
/// If a default answer sets the source, it leaves out decided ones too, since their rule must also hold with that
/// answer.
std::vector<Follower> followers_moving_with(RuleBook& book, const Quantity& source,
                                            const FollowerTest& is_wanted = nullptr);

/// The quantities at the head of the formulas that this one follows from. None when it has no formula.
std::vector<Quantity> sources_of(RuleBook& book, const Quantity& quantity);

/// Works the followers out in order, with `moved` in the place of written numbers. Gives those whose written number
/// that changes. One that cannot be computed, or would put a fraction in an integer field, keeps its number.
NumbersByName recompute(const RuleBook& book, const std::vector<Follower>& followers, const NumbersByName& moved = {});

/// `moved`, and the new numbers of the followers that move with them.
NumbersByName with_followers(RuleBook& book, NumbersByName moved);

}  // namespace opengdd
