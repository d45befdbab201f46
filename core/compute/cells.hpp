#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/compute/build.hpp"

namespace opengdd {

/// The numbers for the names of one line, or what stands in their way.
struct Operands {
  std::vector<double> numbers;
  std::shared_ptr<const Lack> lack;
  bool is_complete = true;
  bool rests_on_guess = false;

  /// Gives its number, or zero once the operands are incomplete.
  double take(const Reading& reading);
  /// The result of one side of `rule`, whose operands these are.
  Reading result_of(const Rule& rule, const Expr& side) const;
};

struct NumberFormula {
  std::string_view address;
  Formula formula;
  bool is_pin = false;
};

struct ColumnFormula {
  const Record* record = nullptr;
  const RecordLine* line = nullptr;
};

/// What a Build remembers: a cell for each computed or answered number, and each column of a record, once it is read.
///
/// No cell calls for another to be computed, so no chain can overflow the stack. A cell that is not ready reads as
/// empty and is put on a list; whoever read it is tried again once the list is worked off.
class Cells {
 public:
  Cells(std::shared_ptr<Formulas> formulas, Scenario scenario);

  const std::shared_ptr<Formulas>& formulas() const { return formulas_; }
  const View& view() const { return formulas_->view(); }
  const Scenario& scenario() const { return scenario_; }
  std::size_t steps() const { return steps_; }
  const std::set<std::string_view>& questions_read() const { return questions_read_; }
  void spend(std::size_t steps) { steps_ += steps; }

  void choose(std::string_view address, double number);

  /// Repeats `attempt` until all the cells that it reads are ready.
  template <typename Attempt>
  auto settled(const Attempt& attempt) {
    for (;;) {
      auto result = attempt();
      if (wanted_.empty()) return result;
      compute_wanted();
    }
  }

  // Only for use inside an attempt.
  Reading number(std::string_view address);
  Reading column(const Record& record, std::size_t index);
  /// For the names of `rule` that `sides` read.
  Operands operands(const Rule& rule, std::initializer_list<const Expr*> sides);

 private:
  struct Cell {
    enum class State : std::uint8_t { Waiting, Started, Ready };

    Reading reading;
    std::variant<NumberFormula, ColumnFormula> formula;
    State state = State::Waiting;
  };
  struct Row {
    Record record;
    std::vector<Cell> cells;
  };

  Cell cell_for(std::string_view address);
  std::optional<Reading> answer_for(const Quantity& quantity);
  Reading look_at(Cell& cell, std::string_view name);
  void compute_wanted();
  Reading attempt(const NumberFormula& cell);
  Reading attempt(const ColumnFormula& cell);

  std::shared_ptr<Formulas> formulas_;
  Scenario scenario_;
  std::map<std::string_view, std::string_view> answers_;
  std::map<std::string, Cell, std::less<>> numbers_;
  /// By `<collection>.<id>`.
  std::map<std::string, Row, std::less<>> rows_;
  std::vector<Cell*> wanted_;
  std::set<std::string_view> questions_read_;
  std::size_t steps_ = 0;
};

}  // namespace opengdd
