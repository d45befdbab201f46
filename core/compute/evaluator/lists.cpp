// Lists, and the functions over them.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

/// Beside the cost of what is computed for it.
constexpr std::size_t kStepsOfAnItem = 2;

bool reads_local(const Code& code, std::uint32_t slot) {
  return (code.form == Code::Form::Local && code.slot == slot) ||
         std::ranges::any_of(code.children, [&](const Code& child) { return reads_local(child, slot); });
}

const Groups& groups_of(Machine& machine, Definition& field, const List& records) {
  if (field.groups) return *field.groups;
  Groups groups;
  std::unordered_map<double, std::vector<double>> rows;
  machine.spend(kStepsOfAnItem * records.size);
  for (const double row : records.items) {
    const Operand value = machine.cell(field, static_cast<std::uint32_t>(row));
    if (value.is_absent()) continue;
    if (!value.is_plain() || (!rows.empty() && value.type != groups.like.type)) return field.groups.emplace();
    groups.like = value;
    rows[value.number].push_back(row);
  }
  for (auto& [value, group] : rows) groups.lists[value] = Operand::of(List::of(records.first, std::move(group)));
  return field.groups.emplace(std::move(groups));
}

/// Where the test starts with `field == x`, the records that have that value, found without a look at the others.
std::optional<Operand> matching_records(Machine& machine, const Code& list, const List& records) {
  constexpr std::size_t kFewestWorthGrouping = 16;
  const Code& test = list.children[1];
  const Code& equation =
      test.run == run_and_or && test.syntax().kind == FormulaNode::Kind::And ? test.children[0] : test;
  if (!records.is_collection || records.size < kFewestWorthGrouping || equation.run != run_comparison ||
      equation.syntax().comparison != Comparison::Equal)
    return std::nullopt;
  const std::size_t side = reads_local(equation.children[0], list.slot) ? 0 : 1;
  const Code& member = equation.children[side];
  if (member.run != run_member_of_local || member.slot != list.slot ||
      reads_local(equation.children[1 - side], list.slot))
    return std::nullopt;
  Definition* field = member_for(machine.program(), member, records.first);
  if (field == nullptr || !machine.world().shelf(*field).is_as_written()) return std::nullopt;
  const Operand wanted = machine.run(equation.children[1 - side]);
  if (!wanted.is_plain()) return std::nullopt;
  const Groups& groups = groups_of(machine, *field, records);
  if (wanted.type != groups.like.type || (wanted.is(Type::Record) && wanted.owner != groups.like.owner))
    return std::nullopt;
  if (const auto group = groups.lists.find(wanted.number); group != groups.lists.end()) return group->second;
  // A text that nothing has may be a mistake, which the comparison will tell.
  return wanted.is(Type::Text) ? std::nullopt : std::optional(Operand::of(List{records.first}));
}

Operand filtered(Machine& machine, const Code& list, Operand source, std::size_t most) {
  const Code& test = list.children[1];
  if (auto matching = matching_records(machine, list, source.list())) {
    if (test.run == run_comparison) return *matching;
    source = *matching;
  }
  const List& items = source.list();
  std::vector<double> kept;
  for (std::size_t index = 0; index < items.size && kept.size() < most; ++index) {
    machine.spend(kStepsOfAnItem + test.cost);
    const Operand truth = machine.run_for(list, items[index], test);
    if (truth.is_absent()) continue;
    if (!truth.is(Type::Truth)) return machine.refuse(test, truth, Type::Truth);
    if (truth.number != 0) kept.push_back(items.at(index));
  }
  return Operand::of(List::of(items.first, std::move(kept)));
}

/// The indices of `keys`, the least first. Ties keep their order.
std::vector<std::size_t> order_of(Machine& machine, const std::vector<double>& keys) {
  constexpr std::size_t kStepsOfSortingAnItem = 15;
  machine.spend(kStepsOfSortingAnItem * keys.size());
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return keys[index]; });
  return order;
}

Operand sorted(Machine& machine, const Code& list, const List& items) {
  Operand keys = numbers_over(machine, list, items, list.children[2]);
  if (keys.is_lack()) return keys;
  std::vector<double> in_order;
  in_order.reserve(items.size);
  for (const std::size_t index : order_of(machine, keys.list().items)) in_order.push_back(items.at(index));
  return Operand::of(List::of(items.first, std::move(in_order)));
}

/// With `wants_first`, it may stop at the first item, and so may start on a list of any length.
Operand selection(Machine& machine, const Code& list, Operand items, bool wants_first) {
  const Code& source = list.children[0];
  // Only a schema says of a field that it is a list.
  if (items.is_absent() && source.form == Code::Form::Member && after_last(items.lack().name, '.') == source.member)
    return Operand::of(List{.is_absent = true});
  if (!items.is(Type::List)) return machine.refuse(source, items, Type::List);
  const bool is_sorted = list.children[2].run != nullptr;
  const bool stops_early = wants_first && !is_sorted;
  if (items.list().size > kMostListItems && !stops_early)
    return machine.fault(source, fmt::format("`{}` has more than {} items", source.words(), kMostListItems));
  if (list.children[1].run != nullptr) items = filtered(machine, list, items, stops_early ? 1 : SIZE_MAX);
  return is_sorted && !items.is_lack() ? sorted(machine, list, items.list()) : items;
}

Operand no_items(Machine& machine, const Code& code) {
  return machine.fault(
      code, fmt::format("`{}` has no items, so there is no `{}`", code.children[0].words(), code.builtin()->name));
}

Operation operation_of_total(Builtin function) {
  if (function == Builtin::Least || function == Builtin::Greatest)
    return function == Builtin::Least ? Operation::Min : Operation::Max;
  return function == Builtin::Product ? Operation::Multiply : Operation::Add;
}

/// `sum`, `product`, `min`, `max` and `average`.
Operand total_of(Machine& machine, const Code& code, const List& items) {
  const Code& list = code.children[0];
  const Code& body = code.children[1];
  const Builtin function = code.builtin()->id;
  if (items.size == 0 && function != Builtin::Sum && function != Builtin::Product) return no_items(machine, code);

  const Operation operation = operation_of_total(function);
  const bool starts_at_first = operation == Operation::Min || operation == Operation::Max;
  Operand total = Operand::of(function == Builtin::Product ? 1.0 : 0.0);
  for (std::size_t index = 0; index < items.size && !total.is_lack(); ++index) {
    machine.spend(kStepsOfAnItem + body.cost);
    const Operand term = machine.run_for(list, items[index], body);
    if (!term.gives(Type::Number)) return machine.refuse(body, term, Type::Number);
    total = index == 0 && starts_at_first ? term : apply(machine, code, operation, total, term);
  }
  return function == Builtin::Mean
             ? apply(machine, code, Operation::Divide, total, Operand::of(static_cast<double>(items.size)))
             : total;
}

Operand any_or_all(Machine& machine, const Code& code, const List& items) {
  const Code& list = code.children[0];
  const Code& test = code.children[1];
  const bool is_any = code.calls(Builtin::Any);
  Operand total = Operand::truth(!is_any);
  for (std::size_t index = 0; index < items.size; ++index) {
    machine.spend(kStepsOfAnItem + test.cost);
    if (!add_truth(machine, test, is_any, total, machine.run_for(list, items[index], test))) break;
  }
  return total;
}

Operand one_or_first(Machine& machine, const Code& code, const List& items) {
  if (items.size == 0) return no_items(machine, code);
  if (code.calls(Builtin::First) || items.size == 1) return items[0];
  std::vector<std::string> names(std::min(items.size, kMostNamesListed));
  for (std::size_t index = 0; index < names.size(); ++index) names[index] = text_of(machine.plain(items[index]));
  return machine.fault(code, fmt::format("`{}` has {} items, and not one: {}", code.children[0].words(), items.size,
                                         list_of_first({names.begin(), names.end()}, items.size, "and")));
}

Operand interpolated(Machine& machine, const Code& code, const List& items) {
  const Code& list = code.children[0];
  if (items.size == 0) return machine.fault(code, fmt::format("`{}` has no points", list.words()));
  const Operand x_list = numbers_over(machine, list, items, code.children[1]);
  const Operand y_list = numbers_over(machine, list, items, code.children[2]);
  if (x_list.is_lack() || y_list.is_lack()) return graver(x_list, y_list);
  const std::vector<double>& xs = x_list.list().items;
  const std::vector<double>& ys = y_list.list().items;
  const std::vector<std::size_t> order = order_of(machine, xs);
  const auto clash =
      std::ranges::adjacent_find(order, [&](std::size_t a, std::size_t b) { return xs[a] == xs[b] && ys[a] != ys[b]; });
  if (clash != order.end())
    return machine.fault(
        code, fmt::format("two different points of `{}` are at {}", list.words(), format_readable(xs[*clash])));

  const Operand places = machine.run(code.children[3]);
  if (!places.gives(Type::Number)) return machine.refuse(code.children[3], places, Type::Number);
  return for_outcomes(machine, code, places, [&](const Operand& at) {
    const auto above = std::ranges::partition_point(order, [&](std::size_t index) { return xs[index] <= at.number; });
    if (above == order.begin() || above == order.end())
      return Operand::of(ys[above == order.end() ? order.back() : order.front()]);
    const auto [low, high] = std::pair(*(above - 1), *above);
    return apply(machine, code, Operation::Add, Operand::of(ys[low]),
                 Operand::of((ys[high] - ys[low]) * (at.number - xs[low]) / (xs[high] - xs[low])));
  });
}

}  // namespace

Operand run_range(Machine& machine, const Code& code) {
  // More than `first` can look at, and few enough for the size of a list on every host.
  constexpr double kLongestRange = 2e9;
  std::vector<double> ends;
  for (const Code& end : code.children) {
    const Operand number = machine.run(end);
    if (!number.is_number()) return machine.refuse(end, number, Type::Number);
    if (!is_whole(number.number))
      return machine.fault(end, fmt::format("`{}` is {}, but the ends of a range must be whole", end.words(),
                                            format_apart(number.number, std::round(number.number)).first));
    ends.push_back(number.number);
  }
  return Operand::of(
      List{Operand::of(ends[0]), static_cast<std::size_t>(std::clamp(ends[1] - ends[0] + 1, 0.0, kLongestRange))});
}

Operand run_list(Machine& machine, const Code& code) {
  return for_rolled_holders(machine, code.children[0],
                            [&](const Operand& source) { return selection(machine, code, source, false); });
}

Operand numbers_over(Machine& machine, const Code& list, const List& items, const Code& body) {
  std::vector<double> numbers;
  for (std::size_t index = 0; index < items.size; ++index) {
    machine.spend(kStepsOfAnItem + body.cost);
    const Operand number = machine.run_for(list, items[index], body);
    if (!number.is_number()) return machine.refuse(body, number, Type::Number);
    numbers.push_back(number.number);
  }
  return Operand::of(List::of(Operand::of(0.0), std::move(numbers)));
}

Operand run_list_function(Machine& machine, const Code& code) {
  return for_rolled_holders(machine, code.children[0].children[0], [&](const Operand& source) {
    Operand selected = selection(machine, code.children[0], source, code.calls(Builtin::First));
    if (selected.is_lack()) return selected;
    const List& items = selected.list();
    switch (code.builtin()->id) {
      case Builtin::Count: return Operand::of(static_cast<double>(items.size));
      case Builtin::Any:
      case Builtin::All: return any_or_all(machine, code, items);
      case Builtin::One:
      case Builtin::First: return one_or_first(machine, code, items);
      case Builtin::Interpolate: return interpolated(machine, code, items);
      case Builtin::Pick: return pick_from(machine, code, items);
      case Builtin::Draw: return draw_from(machine, code, items);
      default: return total_of(machine, code, items);
    }
  });
}

}  // namespace opengdd::evaluator
