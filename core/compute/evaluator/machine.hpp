#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/compute/evaluator/world.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd::evaluator {

// Each of these bounds one request, and is stated in docs/limits.md.
constexpr std::size_t kMostSteps = 100'000'000;
constexpr std::size_t kMostWaitingResults = 200'000;
constexpr std::size_t kMostListItems = 1'000'000;
constexpr std::size_t kMostViewCells = 250'000;
constexpr std::size_t kMostKeptMebibytes = 128;

/// Thrown out of a request when the steps that `pause_after` allowed are spent.
struct Paused {};

/// The numbers for the names of a rule, or what stands in their way.
struct RuleOperands {
  std::vector<double> numbers;
  std::shared_ptr<const Lack> lack;
  bool rests_on_guess = false;
};

/// Runs a Program's code in its worlds, one request at a time.
///
/// A cell is computed when it is read, and marked meanwhile, which finds cycles. Where that would recurse too deeply,
/// the machine unwinds instead: every result is thrown away up to a caller that is `settled`, which computes the marked
/// cells from the innermost out, and then tries again. So no chain can overflow the stack.
class Machine {
 public:
  explicit Machine(const View& view) : program_(view) {}

  Program& program() { return program_; }
  World& world() { return *world_; }

  /// All else is only for use inside `attempt`, which may be repeated. Past a limit the result is a lack, and so is
  /// that of every later request for `asked`.
  Operand request(World& world, Definition* asked, const Cancellation& cancellation,
                  const std::function<Operand()>& attempt);
  /// The place in the asked line by which the last request came by this lack.
  std::optional<Span> place_of(const Operand& lack) const;

  std::uint64_t steps() const { return steps_; }
  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ >= next_look_) look_up();
  }
  std::uint64_t steps_before_pause() const { return pause_ - std::min(pause_, steps_); }
  /// Gives the former setting. Both count all the steps since the start.
  std::uint64_t pause_after(std::uint64_t steps);
  /// Ends the request with a lack.
  [[noreturn]] static void exceed(std::string reason);
  /// For after a scenario has changed.
  void drop_worlds() { recent_worlds_.clear(); }

  Operand run(const Code& code) { return code.run(*this, code); }
  /// For a loop, whose earlier rounds should not be thrown away when a later one goes deep.
  template <typename Attempt>
  Operand settled(const Attempt& attempt) {
    const std::size_t waiting = path_.size();
    for (;;) {
      ++depth_;
      Operand result = attempt();
      --depth_;
      if (!is_unwinding_ || path_.size() == waiting || depth_ > kMostDepth / 2) return result;
      compute_waiting(waiting);
    }
  }
  /// With the local of `list` set to `item`. Each item's roll is a new one.
  Operand run_for(const Code& list, Operand item, const Code& body) {
    local(list.slot) = std::move(item);
    Operand result = settled([&] { return run(body); });
    if (result.is(Type::Roll)) result = Operand::of(Roll{result.like(), result.roll().distribution});
    return result;
  }

  Operand& local(std::size_t slot) { return locals_[base_ + slot]; }
  /// Runs `work` with new locals for `line`, the first of which are `arguments`.
  template <typename Work>
  Operand in_frame(const FormulaLine& line, std::span<const Operand> arguments, const Work& work) {
    const std::size_t base = std::exchange(base_, top_);
    top_ += line.locals.size();
    if (top_ > locals_.size()) locals_.resize(2 * top_);
    for (std::size_t slot = 0; slot < arguments.size(); ++slot) local(slot) = arguments[slot];
    Operand result = work();
    top_ = std::exchange(base_, base);
    return result;
  }

  Operand cell(Definition& definition, std::uint32_t row) {
    Shelf& shelf = world_->shelf(definition);
    Operand& known = (*shelf.cells)[row];
    if (known.type <= Type::Started) return compute({&shelf, &known, row});
    saw_guess_ = saw_guess_ || known.rests_on_guess;
    return known;
  }
  Operand call(Definition& function, std::span<const Operand> arguments);
  Operand supposing(const Override& supposed, const Code& code);

  // quantities.cpp
  /// As a rule reads it.
  Reading quantity(std::string_view address);
  /// For the names of `rule` that `sides` read.
  RuleOperands operands_of(const Rule& rule, std::initializer_list<const Expr*> sides);
  Operand result_of(const Formula& formula);

  /// A lack that arises at `code`.
  Operand fault(const Code& code, std::string reason);
  /// The lack in `value`, which `code` gave, or else the fault that it is not what is wanted.
  Operand refuse(const Code& code, const Operand& value, Type wanted);
  /// Gives `value`. If it is a lack, it remembers that this was met at `code`.
  Operand noted(const Code& code, Operand value) {
    if (value.is_lack() && code.line == asked_line_) note(code, value);
    return value;
  }
  /// Of a plain value.
  PlainValue plain(const Operand& value);

 private:
  /// In nodes of formulas, each of which takes a few hundred bytes of the stack.
  static constexpr std::size_t kMostDepth = 256;

  /// A cell or a call that is being computed.
  struct Job {
    Shelf* shelf = nullptr;
    Operand* cell = nullptr;
    std::uint32_t row = 0;
    const std::vector<Operand>* arguments = nullptr;
  };
  class Scope;

  void look_up();
  void note(const Code& code, const Operand& lack);
  Operand compute(const Job& job);
  void compute_waiting(std::size_t kept);
  void attempt(Job job);
  Operand result_of(const Job& job);
  Operand run_line(Definition& definition, std::span<const Operand> arguments);
  Operand cycle_at(const Operand* cell);
  std::string name_of(const Job& job);
  // quantities.cpp
  Operand result_of_global(Definition& global);
  Operand result_of_member(Definition& member, std::uint32_t row);

  Program program_;
  /// Kept so that a `with` in a column makes one world for all its records.
  std::vector<std::shared_ptr<World>> recent_worlds_;
  World* world_ = nullptr;
  std::vector<Operand> locals_;
  std::size_t base_ = 0;
  std::size_t top_ = 0;
  /// Each waits for the next.
  std::vector<Job> path_;
  std::size_t depth_ = 0;
  bool is_unwinding_ = false;
  const Operand unfinished_ = Operand::lacking({Lack::Kind::Unreadable});
  bool saw_guess_ = false;

  std::uint64_t steps_ = 0;
  std::uint64_t next_look_ = 0;
  std::uint64_t last_step_ = 0;
  std::uint64_t pause_ = UINT64_MAX;
  const Cancellation* cancellation_ = nullptr;
  const FormulaLine* asked_line_ = nullptr;
  std::vector<std::pair<std::shared_ptr<const void>, Span>> places_;
};

}  // namespace opengdd::evaluator
