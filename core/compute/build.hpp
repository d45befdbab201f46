#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/compute/evaluation.hpp"
#include "core/compute/formulas.hpp"
#include "core/compute/reading.hpp"
#include "core/model/columns.hpp"
#include "core/model/questions.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

namespace evaluator {
class Machine;
class Program;
struct Operand;
struct World;
}  // namespace evaluator

/// What sets one build apart from another. Nothing here is checked: see `resolve_answers` and `resolve_snapshot`.
struct Scenario {
  /// A question that is not among them gives its default.
  TypedPairs answers;
  /// By the builder. They count before a value, a guess or a formula, but not before an answer.
  NumbersByName chosen;
  /// They count before all else.
  NumbersByName supposed;
  /// As if the files had these values and guesses. Answers and formulas still count before them.
  NumbersByName rewritten;
  /// No question is answered, not even by its default: §4's authored numbers.
  bool is_unanswered = false;
};

/// A key of `values` or a record's field, in which a figure or a column stores its result.
struct StoredResult {
  std::string address;
  const FormulaLine* line = nullptr;
  /// Nothing where the record lacks the field.
  std::optional<double> written;
  /// What should be written, to 15 significant digits, or why nothing can be.
  Reading fresh;

  bool is_stale() const { return fresh.number && fresh.number != written; }
};

/// All that a formula may read, also through other formulas and the rules that are formulas.
struct FormulaInputs {
  /// With those that are computed on the way.
  std::set<std::string> keys;
  /// As `<collection>.<field>`, with the columns on the way.
  std::set<std::string> fields;
};

/// The one answer to "what number has this name", by §5's procedure: an answer, or else what the builder chose, or else
/// the pin or formula of an open number, or else what is written. It also computes the formula language.
///
/// It computes only what is asked for, and each thing once, so a chain costs its length. Copies share what they
/// remember. It is valid until the package changes.
class Build {
 public:
  explicit Build(const View& view, Scenario scenario = {});
  /// Another build of the same design, which shares the graph of formulas.
  Build with(Scenario scenario) const;
  /// This build as a formula's `with` would change it: what follows from the keys and fields follows, stored or not,
  /// and all else is shared. Each must be a quantity, or a figure.
  Build supposing(const NumbersByName& numbers) const;
  /// The same build, whose long computations poll `cancellation`.
  Build polling(Cancellation cancellation) const;

  /// Adds to `Scenario::chosen`, for this build and its copies. What was already computed from the name stays as it is.
  void choose(std::string_view address, double number);

  const View& view() const;
  const Scenario& scenario() const;
  Formulas& formulas() const;
  /// For the use of core/compute alone.
  evaluator::Program& program() const;

  /// A key, or a record's number field, as a rule reads it: a stored result as it is written.
  Reading read(std::string_view address) const;
  /// What a formula gives, even where the number that it is for is decided, and so is read as written.
  Reading compute(const Formula& formula) const;

  /// A rule of tuning.json, which must exist. A formula also fails where its result is outside the range of its number,
  /// or is a fraction for an `integer` field. So a build can be made exactly when every rule holds.
  Judgement judge(std::string_view rule_name) const;

  // Each line below is one of the package's, or one that `ask` gave. One of a collection needs its `record`.

  /// As `read_formula`. The line lives as long as the build.
  const FormulaLine& ask(std::string_view text, std::string_view collection = {}) const;
  /// Any line but a function.
  Evaluation evaluate(const FormulaLine& line, const Record* record = nullptr) const;
  Judgement judge(const FormulaLine& check, const Record* record = nullptr) const;
  /// The formula with the numbers in the place of its names, calls and totals: "3 * 5 + 2". Empty without a result.
  std::string arithmetic_of(const FormulaLine& line, const Record* record = nullptr) const;
  FormulaInputs inputs_of(const FormulaLine& line) const;
  /// For a line whose `keeping_of` is Stored.
  StoredResult stored_result(const FormulaLine& line, const Record& record = {}) const;
  /// Of every such figure, and then of every such column for each record.
  std::vector<StoredResult> stored_results() const;

  /// Runs `work`, which uses this build or others of its design, unless that takes more than `steps`. It is then
  /// abandoned by an exception, and the result is false. What was finished is remembered, so a later try gets further.
  bool within(std::size_t steps, const std::function<void()>& work) const;

  /// The work done so far, in the steps that `Effort` counts.
  std::size_t steps() const;
  /// The questions that could set a key that was read so far. No other answer would change any of its results.
  const std::set<std::string_view>& questions_read() const;

 private:
  evaluator::Operand request(const FormulaLine* line, const std::function<evaluator::Operand()>& attempt) const;

  std::shared_ptr<evaluator::Machine> machine_;
  std::shared_ptr<evaluator::World> world_;
  Cancellation cancellation_;
};

/// The build with the default answers, or with those that `design` has chosen instead. The package keeps it until its
/// data changes.
const Build& default_build(const Design& design);

}  // namespace opengdd
