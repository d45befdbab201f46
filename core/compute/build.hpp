#pragma once

#include <memory>
#include <optional>
#include <set>

#include "core/compute/formulas.hpp"
#include "core/compute/reading.hpp"
#include "core/model/columns.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

class Cells;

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

/// The one answer to "what number has this name", by §5's procedure: an answer, or else what the builder chose, or else
/// the pin or formula of an open number, or else what is written.
///
/// It computes only what is asked for, and each thing once, so a chain costs its length. Copies share what they
/// remember. It is valid until the package changes.
class Build {
 public:
  explicit Build(const View& view, Scenario scenario = {});
  /// Another build of the same design, which shares the graph of formulas.
  Build with(Scenario scenario) const;

  /// Adds to `Scenario::chosen`, for this build and its copies. What was already computed from the name stays as it is.
  void choose(std::string_view address, double number);

  const View& view() const;
  const Scenario& scenario() const;
  Formulas& formulas() const;

  /// A key, or a record's number field, as a rule names it.
  Reading read(std::string_view address) const;
  /// `column` is an index into `columns_of`.
  Reading read(const Record& record, std::size_t column) const;
  /// What a formula gives, even where the number that it is for is decided, and so is read as written.
  Reading compute(const Formula& formula) const;

  /// A rule of tuning.json, which must exist. A formula also fails where its result is outside the range of its number,
  /// or is a fraction for an `integer` field. So a build can be made exactly when every rule holds.
  Judgement judge(std::string_view rule_name) const;
  /// `check` is one of `checks_of`.
  Judgement judge(const Record& record, const RecordLine& check) const;

  /// The work done so far, in the steps that `Effort` counts.
  std::size_t steps() const;
  /// The questions that could set a key that was read so far. No other answer would change any of its results.
  const std::set<std::string_view>& questions_read() const;

 private:
  explicit Build(std::shared_ptr<Cells> cells) : cells_(std::move(cells)) {}

  std::shared_ptr<Cells> cells_;
};

/// The build with the default answers, or with those that `design` has chosen instead. The package keeps it until its
/// data changes.
const Build& default_build(const Design& design);

}  // namespace opengdd
