// `table` and `plot` lines.

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

class ViewDrawer {
 public:
  ViewDrawer(Machine& machine, const FormulaLine& line, const std::vector<Code>& code)
      : machine_(machine),
        line_(line),
        lists_(std::span(code).first(line.syntax.lists.size())),
        results_(std::span(code).subspan(lists_.size())) {}

  /// False when there is no chart.
  bool draw() { return lists_.empty() ? draw_chances() : draw_rows(); }

  Chart chart;
  Operand first_lack = Operand::truth(true);

 private:
  std::string title_of(const Code& list) const {
    const std::string& name = line_.locals[list.slot].name;
    return name.empty() ? line_.syntax.words_of(list.node) : name;
  }

  ChartValue shown(const Operand& value) { return chart_value_of(machine_.plain(value)); }

  bool fail(Operand lack) {
    first_lack = std::move(lack);
    return false;
  }

  bool draw_chances() {
    const Code& code = results_.front();
    const Operand roll = machine_.run(code);
    if (roll.is_lack()) return fail(roll);
    if (!roll.is(Type::Roll))
      return fail(machine_.fault(
          code, fmt::format("`{}` is no roll. To plot numbers, give a list first, as in `plot n in 1 to 5: n * n`",
                            code.words())));
    chart = {.kind = ChartKind::Chances,
             .row_title = line_.syntax.words_of(line_.syntax.results.front()),
             .columns = {std::string("chance")}};
    for (const Outcome& outcome : roll.roll().distribution.outcomes()) {
      chart.rows.push_back(shown(roll.roll().like.with(outcome.value)));
      chart.cells.push_back({outcome.chance});
    }
    return true;
  }

  bool draw_rows() {
    const Operand rows = machine_.run(lists_.front());
    if (rows.is_lack()) return fail(rows);
    chart.row_title = title_of(lists_.front());
    if (line_.role == FormulaRole::Plot)
      chart.kind = rows.list().first.is_number() ? ChartKind::Lines : ChartKind::Bars;
    if (lists_.size() == 2) {
      chart.kind = ChartKind::Grid;
      chart.column_title = title_of(lists_.back());
      chart.cell_title = line_.syntax.words_of(line_.syntax.results.front());
    } else {
      for (const NodeId result : line_.syntax.results) chart.columns.emplace_back(line_.syntax.words_of(result));
    }
    for (std::size_t row = 0; row < rows.list().size; ++row) {
      chart.rows.push_back(shown(machine_.local(lists_.front().slot) = rows.list()[row]));
      chart.cells.emplace_back();
      if (lists_.size() == 2 && !draw_grid_row()) return false;
      for (const Code& result : results_.first(lists_.size() == 2 ? 0 : results_.size())) add_cell(result);
      if (chart.columns.size() * rows.list().size > kMostViewCells)
        Machine::exceed(fmt::format("it has more than {} cells", kMostViewCells));
    }
    return true;
  }

  bool draw_grid_row() {
    const Code& list = lists_.back();
    const Operand columns = machine_.run(list);
    if (columns.is_lack()) return fail(columns);
    std::vector<ChartValue> heads;
    for (std::size_t column = 0; column < columns.list().size; ++column) {
      heads.push_back(shown(machine_.local(list.slot) = columns.list()[column]));
      add_cell(results_.front());
    }
    if (chart.rows.size() == 1) chart.columns = heads;
    return heads == chart.columns || fail(machine_.fault(list, "the columns of a grid must be the same for every row"));
  }

  void add_cell(const Code& code) {
    constexpr std::size_t kStepsOfACell = 20;
    machine_.spend(kStepsOfACell + code.cost);
    const Operand value = machine_.settled([&] { return machine_.run(code); });
    const bool is_fit = line_.role == FormulaRole::Plot ? value.is_number() : value.is_plain();
    chart.cells.back().push_back(is_fit ? shown(value) : ChartValue());
    if (!is_fit && !first_lack.is_lack()) first_lack = machine_.refuse(code, value, Type::Number);
  }

  Machine& machine_;
  const FormulaLine& line_;
  std::span<const Code> lists_;
  std::span<const Code> results_;
};

}  // namespace

Operand draw_view(Machine& machine, const FormulaLine& line, const std::vector<Code>& code,
                  std::optional<Chart>& chart) {
  ViewDrawer drawer(machine, line, code);
  if (drawer.draw()) chart = std::move(drawer.chart);
  return drawer.first_lack;
}

}  // namespace opengdd::evaluator
