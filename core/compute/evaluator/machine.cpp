#include "core/compute/evaluator/machine.hpp"

#include <algorithm>
#include <array>

namespace opengdd::evaluator {
namespace {

struct PastLimit {
  std::string reason;
};

constexpr std::size_t kMostKeptBytes = kMostKeptMebibytes * kMebibyte;

std::size_t bytes_in(const Operand& value) {
  if (value.is(Type::Roll))
    return value.roll().distribution.outcomes().size() * sizeof(Outcome) +
           value.roll().sources.size() * sizeof(RollSource);
  return value.is(Type::List) ? value.list().items.size() * sizeof(double) : 0;
}

std::string_view words_for(Type type) {
  constexpr std::array<std::string_view, 6> kWords{"number", "truth", "text", "record", "list", "roll"};
  return kWords.at(static_cast<std::size_t>(type) - static_cast<std::size_t>(Type::Number));
}

}  // namespace

/// Enters a world. On leaving, by an exception too, it takes back the cells that were begun and not finished.
class Machine::Scope {
 public:
  Scope(Machine& machine, World& world)
      : machine_(machine), former_(std::exchange(machine.world_, &world)), waiting_(machine.path_.size()) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() {
    for (; machine_.path_.size() > waiting_; machine_.path_.pop_back()) *machine_.path_.back().cell = {};
    machine_.world_ = former_;
  }

  Operand complete(const std::function<Operand()>& attempt) {
    for (;;) {
      Operand result = attempt();
      if (!machine_.is_unwinding_) return result;
      machine_.compute_waiting(waiting_);
    }
  }

 private:
  Machine& machine_;
  World* former_;
  std::size_t waiting_;
};

Operand Machine::request(World& world, Definition* asked, const Cancellation& cancellation,
                         const std::function<Operand()>& attempt) {
  constexpr std::size_t kStepsOfARequest = 30;
  places_.clear();
  asked_line_ = asked == nullptr ? nullptr : asked->line;
  if (asked != nullptr && world.shelf(*asked).past_limit.is_lack()) return world.shelf(*asked).past_limit;
  for (World* each = &world; each != nullptr; each = each->parent.get()) {
    if (each->kept > kMostKeptBytes / 2) each->forget();
  }
  base_ = top_ = depth_ = 0;
  is_unwinding_ = saw_guess_ = false;
  last_step_ = steps_ + kMostSteps;
  cancellation_ = &cancellation;
  try {
    spend(kStepsOfARequest);
    Operand result = Scope(*this, world).complete(attempt);
    result.rests_on_guess = saw_guess_;
    return result;
  } catch (PastLimit& limit) {
    recent_worlds_.clear();
    world.forget();
    Operand lack = Operand::lacking({Lack::Kind::Unreadable, "", std::move(limit.reason), asked_line_});
    if (asked != nullptr) world.shelf(*asked).past_limit = lack;
    return lack;
  }
}

void Machine::exceed(std::string reason) { throw PastLimit{std::move(reason)}; }

std::uint64_t Machine::pause_after(std::uint64_t steps) {
  next_look_ = 0;
  return std::exchange(pause_, steps);
}

void Machine::look_up() {
  constexpr std::size_t kStepsBetweenLooks = 100'000;
  if (steps_ >= last_step_) exceed(fmt::format("it takes more than {} million steps", kMostSteps / 1'000'000));
  if (steps_ >= pause_) throw Paused();
  cancellation_->poll();
  next_look_ = std::min({steps_ + kStepsBetweenLooks, last_step_, pause_});
}

Operand Machine::call(Definition& function, std::span<const Operand> arguments) {
  constexpr std::size_t kStepsOfACall = 20;
  constexpr std::size_t kBytesOfACall = 100;
  constexpr std::size_t kBytesOfAnArgument = 32;
  spend(kStepsOfACall);
  Shelf& shelf = world_->shelf(function);
  auto known = shelf.calls.find(arguments);
  if (known == shelf.calls.end()) {
    known = shelf.calls.emplace(std::vector(arguments.begin(), arguments.end()), Operand()).first;
    shelf.home->kept += kBytesOfACall;
    for (const Operand& argument : arguments) shelf.home->kept += kBytesOfAnArgument + bytes_in(argument);
  }
  if (known->second.type <= Type::Started) return compute({&shelf, &known->second, 0, &known->first});
  saw_guess_ = saw_guess_ || known->second.rests_on_guess;
  return known->second;
}

Operand Machine::supposing(const Override& supposed, const Code& code) {
  constexpr std::size_t kStepsOfAWorld = 500;
  constexpr std::size_t kMostRecentWorlds = 4;
  if (is_unwinding_) return unfinished_;
  // A world's cells cannot wait for it to be left, so here the stack does grow.
  if (depth_ > 4 * kMostDepth) exceed("it supposes too many numbers, one inside another");
  const auto is_wanted = [&](const std::shared_ptr<World>& world) {
    const Override& own = world->overrides.front();
    return world->parent.get() == world_ && own.definition == supposed.definition && own.row == supposed.row &&
           SameArguments()(std::span(&own.value, 1), std::span(&supposed.value, 1));
  };
  auto known = std::ranges::find_if(recent_worlds_, is_wanted);
  if (known == recent_worlds_.end()) {
    spend(kStepsOfAWorld);
    if (recent_worlds_.size() == kMostRecentWorlds) recent_worlds_.pop_back();
    known = recent_worlds_.insert(recent_worlds_.begin(), std::make_shared<World>(*world_, std::vector{supposed}));
  }
  const std::shared_ptr<World> world = *known;
  return Scope(*this, *world).complete([&] { return run(code); });
}

Operand Machine::compute(const Job& job) {
  constexpr std::size_t kStepsOfAField = 100;
  if (is_unwinding_) return unfinished_;
  if (job.shelf->is_as_written()) {
    spend(kStepsOfAField);
    return program_.written(*job.shelf->definition, job.row);
  }
  if (job.cell->is(Type::Started)) return cycle_at(job.cell);
  if (path_.size() == kMostWaitingResults) {
    exceed(fmt::format("`{}` is more than {} results deep, each waiting for the next. It may never reach its end",
                       name_of(job), kMostWaitingResults));
  }
  path_.push_back(job);
  job.cell->type = Type::Started;
  is_unwinding_ = depth_ > kMostDepth;
  if (!is_unwinding_) attempt(job);
  if (is_unwinding_) return unfinished_;
  saw_guess_ = saw_guess_ || job.cell->rests_on_guess;
  return *job.cell;
}

void Machine::compute_waiting(std::size_t kept) {
  while (path_.size() > kept) {
    is_unwinding_ = false;
    attempt(path_.back());
  }
}

/// The job is the last of the path, and leaves it unless the machine unwinds.
void Machine::attempt(Job job) {
  World& home = *job.shelf->home;
  World* const world = std::exchange(world_, &home);
  const bool saw_guess = std::exchange(saw_guess_, false);
  Operand result = result_of(job);
  result.rests_on_guess = std::exchange(saw_guess_, saw_guess);
  world_ = world;
  if (is_unwinding_) return;

  // A fault that others read must say whose it is.
  if (result.is_lack() && result.lack().name.empty() && !job.shelf->definition->name.empty()) {
    Lack blamed = result.lack();
    blamed.name = name_of(job);
    result.box = std::make_shared<const Lack>(std::move(blamed));
  }
  if (result.is(Type::Roll) && job.shelf->definition->kind <= Definition::Kind::Member) {
    Roll named = result.roll();
    const RollSource own{job.shelf->definition->id, job.row};
    named.sources.insert(std::ranges::upper_bound(named.sources, own), own);
    result.box = std::make_shared<const Roll>(std::move(named));
  }
  if (result.box) home.kept += bytes_in(result);
  if (home.kept > kMostKeptBytes) exceed(fmt::format("its results take more than {} MiB", kMostKeptMebibytes));
  *job.cell = std::move(result);
  path_.pop_back();
}

Operand Machine::result_of(const Job& job) {
  const Shelf& shelf = *job.shelf;
  Definition& definition = *shelf.definition;
  if (!shelf.given.empty()) {
    if (const auto given = shelf.given.find(job.row); given != shelf.given.end()) return given->second;
  }
  switch (definition.kind) {
    case Definition::Kind::Global: return result_of_global(definition);
    case Definition::Kind::Member: return result_of_member(definition, job.row);
    case Definition::Kind::Function: return run_line(definition, *job.arguments);
    case Definition::Kind::Line: break;
  }
  return run_line(definition, {});
}

Operand Machine::run_line(Definition& definition, std::span<const Operand> arguments) {
  constexpr std::size_t kStepsOfACell = 5;
  const FormulaLine& line = *definition.line;
  if (!line.is_sound()) return Operand::lacking({Lack::Kind::Unreadable, line.name, line.fault, &line});
  const Code& code = (definition.code ? *definition.code : program_.code_of(definition)).front();
  spend(kStepsOfACell + code.cost);
  const std::size_t depth = std::exchange(depth_, depth_ + code.height + 1);
  Operand result = in_frame(line, arguments, [&] { return run(code); });
  depth_ = depth;
  return result;
}

/// The message starts from the least name, so that it is the same wherever the cycle was entered.
Operand Machine::cycle_at(const Operand* cell) {
  constexpr std::size_t kMostShown = 8;
  std::vector<std::pair<std::string, const Definition*>> way;
  for (auto job = path_.rbegin(); job != path_.rend(); ++job) {
    spend(1);
    if (!job->shelf->definition->name.empty()) way.emplace_back(name_of(*job), job->shelf->definition);
    if (job->cell == cell) break;
  }
  std::ranges::reverse(way);
  std::rotate(way.begin(), std::ranges::min_element(way, {}, &decltype(way)::value_type::first), way.end());
  const auto& [name, first] = way.front();
  std::string reason = fmt::format("`{}` depends on its own result", name);
  for (std::size_t index = 1; index < way.size() && index < kMostShown; ++index)
    reason += fmt::format("{} `{}`", index == 1 ? ": it needs" : ", which needs", way[index].first);
  if (way.size() > 1) reason += way.size() > kMostShown ? ", and so on" : fmt::format(", which needs `{}`", name);
  const auto formula = std::ranges::find_if(way, [](const auto& each) { return each.second->line != nullptr; });
  if (formula == way.end()) return Operand::lacking({Lack::Kind::Fault, name, std::move(reason)});
  return Operand::lacking({Lack::Kind::Unreadable, name, std::move(reason), formula->second->line});
}

std::string Machine::name_of(const Job& job) {
  const Definition& definition = *job.shelf->definition;
  if (job.arguments == nullptr) return definition.name_at(job.row);
  std::vector<std::string> arguments;
  for (const Operand& argument : *job.arguments)
    arguments.push_back(argument.is_plain() ? text_of(plain(argument)) : "…");
  return fmt::format("{}({})", definition.name, shortened(join(arguments, ", ")));
}

Operand Machine::fault(const Code& code, std::string reason) {
  constexpr std::size_t kStepsOfAFault = 20;
  spend(kStepsOfAFault);
  return Operand::lacking({Lack::Kind::Fault, "", std::move(reason), code.line, code.syntax().span});
}

Operand Machine::refuse(const Code& code, const Operand& value, Type wanted) {
  if (value.is_lack()) return value;
  return fault(code, fmt::format("`{}` holds no {}, but a {}", code.words(), words_for(wanted),
                                 words_for(value.gives(wanted) ? value.type : value.like().type)));
}

void Machine::note(const Code& code, const Operand& lack) {
  constexpr std::size_t kMostPlaces = 16;
  if (place_of(lack)) return;
  if (places_.size() == kMostPlaces) places_.erase(places_.begin() + 1);
  places_.emplace_back(lack.box, code.syntax().span);
}

std::optional<Span> Machine::place_of(const Operand& lack) const {
  if (lack.lack().line == asked_line_ && !lack.lack().span.empty()) return lack.lack().span;
  const auto found = std::ranges::find_if(places_, [&](const auto& place) { return place.first == lack.box; });
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

PlainValue Machine::plain(const Operand& value) {
  if (value.is_number()) return value.number + 0.0;
  if (value.is(Type::Truth)) return value.number != 0;
  return value.is(Type::Text) ? program_.text_of(value) : program_.rows_of(value).rows[value.index()].id;
}

}  // namespace opengdd::evaluator
