#include "core/compute/evaluator/world.hpp"

#include <algorithm>
#include <functional>

#include "core/model/numbers.hpp"

namespace opengdd::evaluator {
namespace {

std::optional<double> number_among(const NumbersByName& numbers, std::string_view name) {
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

bool is_same(const Operand& one, const Operand& other) {
  if (one.type != other.type || one.owner != other.owner || one.number != other.number) return false;
  if (one.box == other.box) return true;
  return one.is(Type::List) && is_same(one.list().first, other.list().first) && one.list().size == other.list().size &&
         one.list().items == other.list().items;
}

}  // namespace

std::size_t SameArguments::operator()(std::span<const Operand> arguments) const {
  constexpr std::size_t kPrime = 1'000'003;
  std::size_t hash = 0;
  for (const Operand& argument : arguments) {
    const List* list = argument.is(Type::List) ? &argument.list() : nullptr;
    hash = hash * kPrime +
           std::hash<double>()(list != nullptr && list->size > 0 ? list->at(list->size / 2) : argument.number);
    if (list != nullptr) hash += list->size;
  }
  return hash;
}

bool SameArguments::operator()(std::span<const Operand> one, std::span<const Operand> other) const {
  return std::ranges::equal(one, other, is_same);
}

World::World(Program& its_program, Scenario its_scenario)
    : program(its_program), root(*this), scenario(std::move(its_scenario)) {}

World::World(World& its_parent, std::vector<Override> its_overrides)
    : program(its_parent.program),
      parent(its_parent.shared_from_this()),
      root(its_parent.root),
      overrides(std::move(its_overrides)) {}

Shelf& World::find_shelf(Definition& definition) {
  if (definition.id >= shelves_.size()) shelves_.resize(definition.id + 1);
  const auto is_changed_by = [&](const Override& each) { return program.depends_on(definition, *each.definition); };
  if (parent && std::ranges::none_of(overrides, is_changed_by))
    return *(shelves_[definition.id] = &parent->shelf(definition));

  Shelf& added = *own_shelves_.emplace_back(std::make_unique<Shelf>());
  added.definition = &definition;
  added.home = this;
  add_given(added);
  if (definition.kind == Definition::Kind::Member && definition.line == nullptr && !definition.has_rules &&
      added.given.empty())
    added.cells = &definition.written;
  return *(shelves_[definition.id] = &added);
}

/// The first that is added for a row counts.
void World::add_given(Shelf& shelf) {
  const Definition& definition = *shelf.definition;
  const auto [field, row] = parent && definition.kind == Definition::Kind::Global
                                ? program.field_at(definition.name)
                                : std::pair<Definition*, std::uint32_t>();
  for (const World* world = this; world != nullptr; world = world->parent.get()) {
    for (const Override& each : world->overrides) {
      if (each.definition == &definition) shelf.given.emplace(each.row, each.value);
      if (each.definition == field && each.row == row) shelf.given.emplace(0, each.value);
    }
  }
  if (definition.kind != Definition::Kind::Member) return;
  const std::string prefix = fmt::format("collections.{}.", definition.rows->owner);
  const auto add = [&](const NumbersByName& numbers) {
    for (auto each = numbers.lower_bound(prefix); each != numbers.end() && each->first.starts_with(prefix); ++each) {
      if (after_last(each->first, '.') == definition.name)
        shelf.given.emplace(program.field_at(each->first).second, Operand::of(each->second));
    }
  };
  add(root.scenario.supposed);
  add(root.scenario.chosen);
  if (definition.line == nullptr && !definition.has_rules) add(root.scenario.rewritten);
}

void World::forget() {
  for (const auto& shelf : own_shelves_) {
    shelf->own_cells = {};
    shelf->calls = {};
  }
  kept = 0;
}

void World::choose(std::string_view address, double number) {
  scenario.chosen[std::string(address)] = number;
  shelf(program.global(address)).own_cells = {};
  if (const auto [field, row] = program.field_at(address); field != nullptr) {
    Shelf& column = shelf(*field);
    column.given.clear();
    add_given(column);
    column.cells = &column.own_cells;
    column.own_cells[row] = {};
  }
}

Source World::source_of(std::string_view address, Following following) {
  using enum Reading::Origin;
  const View& view = program.view();
  const auto found = read_quantity(view, address);
  const FormulaLine* line = formula_for(view, address);
  const auto* quantity = std::get_if<Quantity>(&found);
  const auto supposed = number_among(root.scenario.supposed, address);
  if (supposed && (quantity != nullptr || line != nullptr)) return {Reading{.number = supposed, .origin = Supposed}};
  if (quantity == nullptr) {
    if (line != nullptr && (following != Following::None || keeping_of(view, *line) != Keeping::Stored))
      return {.line = line};
    const std::string reason = fmt::format("it reads `{}`, {}", shortened(address),
                                           std::get<NoQuantity>(found).reason.value_or("whose file cannot be read"));
    return {Reading{.lack = Lack::of(Lack::Kind::Unreadable, address, reason)}};
  }
  if (auto answered = root.answer_for(*quantity)) return {std::move(answered)};
  if (const auto number = number_among(root.scenario.chosen, address))
    return {Reading{.number = number, .origin = Chosen}};
  if (line != nullptr && (quantity->is_open || following != Following::None)) return {.line = line};
  if (quantity->is_open || following == Following::LinesAndRules) {
    if (auto rule = program.formulas().of(*quantity))
      return {.rule = rule, .is_pin = pin_of(view, *quantity).has_value()};
  }
  const auto rewritten = number_among(root.scenario.rewritten, address);
  Reading reading{.number = rewritten ? rewritten : quantity->written};
  if (!reading.number)
    reading = {.lack = Lack::of(Lack::Kind::NoGuess, address, fmt::format("`{}` is open and has no guess", address))};
  reading.origin = quantity->is_open ? Guess : Written;
  reading.rests_on_guess = quantity->is_open;
  return {std::move(reading)};
}

/// §5 Procedure, step 2: a later answer replaces an earlier one.
std::optional<Reading> World::answer_for(const Quantity& quantity) {
  if (scenario.is_unanswered || quantity.is_record_field) return std::nullopt;
  std::optional<Reading> last;
  for (const auto& set : assignments_of(program.view(), quantity.name)) {
    questions_read.insert(set->question);
    const auto given = std::find_if(scenario.answers.rbegin(), scenario.answers.rend(),
                                    [&](const auto& answer) { return answer.first == set->question; });
    const bool is_given = given != scenario.answers.rend();
    const bool is_typed_number = is_given && set->option.empty() && is_number(given->second);
    if (!is_typed_number && !(is_given ? given->second == set->option : set->is_default)) continue;
    last = {.number = is_typed_number ? parse_number(given->second) : set->number,
            .source = set->question,
            .origin = Reading::Origin::Answer};
  }
  return last && can_be_answered(program.view(), quantity.name) ? last : std::nullopt;
}

}  // namespace opengdd::evaluator
