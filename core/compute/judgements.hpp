#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/compute/build.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// What to tell a designer about a rule: the build's judgement, unless the rule is false with the numbers as written.
/// That is an error of the package (§4 Evaluation, rule 6), whatever is answered.
Judgement telling_judgement(const Build& build, std::string_view rule_name);

struct CheckFailure {
  /// Its id.
  std::string_view record;
  Judgement judgement;
};

/// What one build makes of a check, over all the records of its collection. That of a fence has no collection,
/// and counts as of one record without an id.
struct CheckTally {
  std::string_view collection;
  const FormulaLine* check = nullptr;
  std::size_t held = 0;
  std::vector<CheckFailure> failures;
  /// The records that lack a field which it reads, or for which it waits for a guess. And why, for the first.
  std::vector<std::string_view> skipped;
  std::string first_skip_reason;
  /// The check cannot be read, or it reads something that cannot.
  std::optional<Failure> fault;

  bool is_sound() const { return failures.empty() && !fault; }
  /// Of the record with this id, or without one of the collection.
  std::string address_of(std::string_view record = {}) const;
  /// A sentence, for one that has a fault.
  std::string fault_words() const;
  /// A sentence, for one that skips any.
  std::string skipping_words() const;
};

CheckTally tally_of(const Build& build, const FormulaLine& check);
/// For every check of every fence and collection.
std::vector<CheckTally> tallies_of(const Build& build, const Cancellation& cancellation = {});
/// For each check that a record fails with the default answers: the record's file, and the complaint.
std::set<std::pair<std::string, std::string>> false_checks_of(const Design& design);

}  // namespace opengdd
