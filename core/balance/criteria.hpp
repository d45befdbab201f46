#pragma once

#include <string>
#include <vector>

#include "core/compute/build.hpp"
#include "core/compute/judgements.hpp"
#include "core/model/formulas.hpp"

namespace opengdd {

/// Something that must hold in a build, as the evaluator of formulas judges it.
struct Criterion {
  enum class Kind : std::uint8_t {
    /// Of tuning.json.
    Rule,
    /// Of a fence, or of `_checks`.
    Check,
    /// That a stored or open figure or column has a result that its key or field may hold, and is not stale.
    Result,
  };

  Kind kind = Kind::Rule;
  std::string_view name;
  /// Null for a rule.
  const FormulaLine* line = nullptr;

  /// Empty unless it is about each record.
  std::string_view collection() const { return line == nullptr ? std::string_view() : line->collection; }
  /// The records that it is judged for. One that is about the whole design has a single record without an id.
  std::vector<Record> records(const View& view) const;
  Judgement judge(const Build& build, const Record& record) const;
  std::vector<CheckFailure> failures(const Build& build) const;
  FormulaInputs inputs(const Build& build) const;
};

/// A check or a rule as plain arithmetic over keys and fields, which intervals can take. Nothing where it needs more.
std::optional<Rule> plain_rule_of(const Design& design, const Criterion& criterion, const Record& record);

/// Whether a key or a record's field may be among the inputs.
bool is_input(const FormulaInputs& inputs, std::string_view address);

/// What a check demands, on one line, without its name and comments.
std::string condition_of(const FormulaLine& check);
/// The rules that read the result of a figure or a column, themselves or through followers.
std::vector<std::string_view> rules_reading_results(const Design& design);
/// Those rules, every check that can be read, and every figure and column that is stored or open.
std::vector<Criterion> criteria_of(const Design& design);
/// The same, with every rule that can be read.
std::vector<Criterion> all_criteria_of(const Design& design);

/// A result that is stale, missing, or not one that its key or field may hold. A build with one cannot be made.
struct WrongResult {
  std::string address;
  const FormulaLine* line = nullptr;
  Explanation complaint;
};
std::vector<WrongResult> wrong_results_of(const Build& build);
/// Why the build cannot be handed on, if it has any of those: the first few of them, and what to do.
std::optional<Explanation> refusal_for_results(const Build& build);

}  // namespace opengdd
