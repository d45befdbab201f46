#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/balance/preset_builds.hpp"
#include "core/compute/build.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

using Locks = std::set<std::string, std::less<>>;

/// A line that the solver must make true, or leave true.
struct Requirement {
  enum class Kind : std::uint8_t { Rule, Check, Contract, Result };

  Kind kind = Kind::Rule;
  std::string name;
  /// The address of a check's record, or of the contract.
  std::string owner;
  /// Over keys and record fields. Null where that takes the formula language, and so only sampling can meet it.
  std::shared_ptr<const Rule> rule;
  /// The build in which it holds now, and must go on holding. Nothing for a rule that has to hold as written, with the
  /// default answers and with those asked for, and for a contract, which reads the written numbers.
  std::optional<TypedPairs> kept_under;

  /// For a check or a result.
  const FormulaLine* line = nullptr;
  Record record;
  /// A check or a result that fails now under those answers.
  bool is_to_mend = false;

  static Requirement of(const Design& design, const Criterion& criterion, const Record& record);
  Judgement judge(const Build& build) const;
  FormulaInputs inputs(const Build& build) const;
  /// Whether it is one of the rules that `solve` sets out to make true.
  bool is_goal() const { return kind == Kind::Rule && !kept_under; }
};

/// Indices into `Problem::requirements`.
using RequirementSet = std::set<std::size_t>;

struct Problem {
  Design design;
  /// With the answers that were asked for.
  Build build;
  Locks locks;
  Cancellation cancellation;
  std::vector<Requirement> requirements;

  std::vector<Requirement> requirements_at(const RequirementSet& indices) const {
    std::vector<Requirement> chosen;
    chosen.reserve(indices.size());
    for (const std::size_t index : indices) chosen.push_back(requirements[index]);
    return chosen;
  }
  /// §4 Evaluation: whether a rule is also tried with the numbers as written, which takes all of them to be decided.
  bool is_tried_as_written(std::string_view rule) const;
};

}  // namespace opengdd
