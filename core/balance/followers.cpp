#include "core/balance/followers.hpp"

#include <algorithm>

#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// The follower that this rule gives to `source`, if it gives one.
std::optional<Follower> follower_by_rule(RuleBook& book, std::string_view rule_name, std::string_view source) {
  const Rule& rule = *find_rule(book.design(), rule_name);
  if (rule.error || rule.comparison != Comparison::Equal) return std::nullopt;
  for (const Expr* side : {&rule.left, &rule.right}) {
    const auto target = side->lone_variable();
    const auto quantity = target && rule.names[*target] != source ? book.quantity(rule.names[*target]) : std::nullopt;
    const auto formula = quantity ? book.formulas().of(*quantity) : std::nullopt;
    if (formula && formula->rule == &rule && formula->expr != side) return Follower{*quantity, *formula};
  }
  return std::nullopt;
}

struct Gathered {
  Follower follower;
  std::vector<std::string_view> readers;
  std::size_t unplaced_inputs = 0;
};

std::vector<Follower> in_reading_order(std::map<std::string_view, Gathered>& gathered) {
  for (const auto& entry : gathered) {
    for (const std::string_view reader : entry.second.readers) ++gathered[reader].unplaced_inputs;
  }
  std::vector<Follower> ordered;
  for (const auto& entry : gathered) {
    if (entry.second.unplaced_inputs == 0) ordered.push_back(entry.second.follower);
  }
  for (std::size_t next = 0; next < ordered.size(); ++next) {
    for (const std::string_view reader : gathered[ordered[next].quantity.name].readers) {
      if (--gathered[reader].unplaced_inputs == 0) ordered.push_back(gathered[reader].follower);
    }
  }
  return ordered;
}

/// Whether the follower's rule is tried with the numbers as written, and not only beside the default answers.
bool is_checked_as_written(const View& view, const Follower& follower) {
  return !follower.quantity.is_open && std::ranges::all_of(follower.formula.input_names(), [&](std::string_view name) {
    const auto input = quantity_of(view, name);
    return input && input->decided_in(Environment::Authored);
  });
}

}  // namespace

std::optional<Follower> follower_defined_by(Formulas& formulas, const Rule& rule) {
  const auto left = rule.error ? std::nullopt : rule.left.lone_variable();
  const auto quantity = left ? quantity_of(formulas.view(), rule.names[*left]) : std::nullopt;
  const auto formula = quantity ? formulas.of(*quantity) : std::nullopt;
  return formula && formula->rule == &rule ? std::optional(Follower{*quantity, *formula}) : std::nullopt;
}

std::vector<Follower> followers_of(RuleBook& book, const std::vector<std::string_view>& sources,
                                   const FollowerTest& is_wanted) {
  std::map<std::string_view, Gathered> gathered;
  std::vector<std::string_view> waiting = sources;
  std::set<std::string_view> seen(sources.begin(), sources.end());
  while (!waiting.empty()) {
    const std::string_view source = waiting.back();
    waiting.pop_back();
    for (const std::string_view rule : rules_naming(book.design(), source)) {
      const auto follower = follower_by_rule(book, rule, source);
      if (!follower || (is_wanted && !is_wanted(*follower))) continue;
      gathered.try_emplace(follower->quantity.name, Gathered{*follower, {}});
      if (seen.insert(follower->quantity.name).second) waiting.push_back(follower->quantity.name);
    }
  }
  for (const auto& [name, entry] : gathered) {
    for (const std::string_view read : entry.follower.formula.input_names()) {
      if (const auto input = gathered.find(read); input != gathered.end()) input->second.readers.push_back(name);
    }
  }
  return in_reading_order(gathered);
}

std::vector<Follower> followers_moving_with(RuleBook& book, const Quantity& source, const FollowerTest& is_wanted) {
  return followers_of(book, {source.name}, [&](const Follower& follower) {
    const bool can_follow = !follower.quantity.by_default && (follower.quantity.is_open || !source.by_default);
    return can_follow && (!is_wanted || is_wanted(follower));
  });
}

std::vector<Quantity> sources_of(RuleBook& book, const Quantity& quantity) {
  std::vector<Quantity> sources;
  std::vector<Quantity> reached{quantity};
  std::set<std::string_view> seen{quantity.name};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto formula = book.formulas().of(reached[next]);
    if (!formula && next > 0) sources.push_back(reached[next]);
    for (const std::string_view name : input_names_of(formula)) {
      const auto input = book.quantity(name);
      if (input && seen.insert(input->name).second) reached.push_back(*input);
    }
  }
  return sources;
}

NumbersByName recompute(const RuleBook& book, const std::vector<Follower>& followers, const NumbersByName& moved) {
  Scenario scenario = book.build().scenario();
  scenario.chosen = moved;
  Build answered = book.build().with(scenario);
  Build as_written = book.build().with({.chosen = moved, .rewritten = scenario.rewritten, .is_unanswered = true});
  NumbersByName changed;
  for (const Follower& follower : followers) {
    const Quantity& quantity = follower.quantity;
    if (moved.contains(quantity.name)) continue;
    const auto number =
        (is_checked_as_written(book.design(), follower) ? as_written : answered).compute(follower.formula).number;
    if (!number || (quantity.must_be_whole && !is_whole(*number))) continue;
    if (!quantity.is_open) {
      answered.choose(quantity.name, *number);
      as_written.choose(quantity.name, *number);
    }
    // No rule reads the guess of a pinned field, and a number with no guess needs none.
    if (quantity.written && quantity.written != number && !pin_of(book.design(), quantity))
      changed.emplace(quantity.name, *number);
  }
  return changed;
}

NumbersByName with_followers(RuleBook& book, NumbersByName moved) {
  std::vector<std::string_view> sources;
  std::set<std::string_view> moving;
  for (const auto& entry : moved) {
    const auto source = book.quantity(entry.first);
    if (!source) continue;
    sources.push_back(source->name);
    for (const Follower& follower : followers_moving_with(book, *source)) moving.insert(follower.quantity.name);
  }
  const auto followers =
      followers_of(book, sources, [&](const Follower& each) { return moving.contains(each.quantity.name); });
  moved.merge(recompute(book, followers, moved));
  return moved;
}

}  // namespace opengdd
