#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/compute/build.hpp"
#include "core/compute/evaluator/program.hpp"

namespace opengdd::evaluator {

/// Hashes and compares the arguments of calls.
struct SameArguments {
  using is_transparent = void;

  std::size_t operator()(std::span<const Operand> arguments) const;
  bool operator()(std::span<const Operand> one, std::span<const Operand> other) const;
};

/// What one world knows of one definition.
struct Shelf {
  Definition* definition = nullptr;
  /// The world in which its cells are computed.
  World* home = nullptr;
  /// Its own, or the definition's `written` where the world changes none of those.
  Cells* cells = &own_cells;
  Cells own_cells;
  std::unordered_map<std::vector<Operand>, Operand, SameArguments, SameArguments> calls;
  /// By row, what the world or its scenario says in the place of a formula or a file.
  std::map<std::uint32_t, Operand> given;
  /// A lack, once asking for it has run into a limit.
  Operand past_limit;

  bool is_as_written() const { return cells != &own_cells; }
};

struct Override {
  Definition* definition = nullptr;
  std::uint32_t row = 0;
  Operand value;
};

/// How far a quantity follows its formula, though it is not open.
enum class Following : std::uint8_t { None, Lines, LinesAndRules };

/// Where a quantity's number comes from: exactly one of the three.
struct Source {
  std::optional<Reading> reading;
  const FormulaLine* line = nullptr;
  std::optional<Formula> rule;
  bool is_pin = false;
};

/// The cells of one scenario, or of some overrides on top of another world. Such a world has only the shelves that
/// depend on what it supposes, and shares the rest.
struct World : std::enable_shared_from_this<World> {
  World(Program& its_program, Scenario its_scenario);
  World(World& its_parent, std::vector<Override> its_overrides);

  Shelf& shelf(Definition& definition) {
    return definition.id < shelves_.size() && shelves_[definition.id] != nullptr ? *shelves_[definition.id]
                                                                                 : find_shelf(definition);
  }
  /// Empties the cells of its own shelves.
  void forget();
  /// Of a root. What was computed from the name stays as it is.
  void choose(std::string_view address, double number);
  /// §5's procedure, for a key, a figure or a record's field.
  Source source_of(std::string_view address, Following following);

  Program& program;
  std::shared_ptr<World> parent;
  World& root;
  std::vector<Override> overrides;
  /// About how many bytes its results take.
  std::size_t kept = 0;

  // Of a root.
  Scenario scenario;
  std::set<std::string_view> questions_read;

 private:
  Shelf& find_shelf(Definition& definition);
  void add_given(Shelf& shelf);
  std::optional<Reading> answer_for(const Quantity& quantity);

  std::vector<Shelf*> shelves_;
  std::vector<std::unique_ptr<Shelf>> own_shelves_;
};

}  // namespace opengdd::evaluator
