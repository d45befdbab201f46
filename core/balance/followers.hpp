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

using FollowerTest = std::function<bool(const Follower&)>;

/// Each comes after those that it reads. One that `is_wanted` refuses is left out, and so is what follows only from it.
std::vector<Follower> followers_of(RuleBook& book, const std::vector<std::string_view>& sources,
                                   const FollowerTest& is_wanted = nullptr);

/// The followers that can go along when the source's written number moves. One that a default answer sets cannot, and
/// nor can a decided one when a default answer replaces the source: its one number must fit that answer too.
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
