#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/balance/proof.hpp"

namespace opengdd {

/// The ways to answer the choice questions that set a rule's numbers.
class Presets {
 public:
  /// For each of `questions`, an index into its options. 0 is the default.
  using Combination = std::vector<std::size_t>;

  /// What a number question is taken to be answered with: any number in its key's range, or its default.
  enum class NumberAnswers : std::uint8_t { Any, Default };

  struct Choice {
    std::string_view question;
    std::span<const std::string> options;
  };

  Presets(const View& view, const RuleModel& model);

  const std::vector<Choice>& questions() const { return questions_; }
  /// The defaults come first. With too many to try them all, each differs from the defaults in one answer.
  const std::vector<Combination>& combinations() const { return combinations_; }
  bool is_exhaustive() const { return is_exhaustive_; }
  /// The model in which what these answers set can be nothing else.
  RuleModel answered(const Combination& combination, NumberAnswers number_answers = NumberAnswers::Any) const;

 private:
  void list_combinations();

  const View& view_;
  const RuleModel& model_;
  std::vector<Choice> questions_;
  std::vector<Combination> combinations_;
  bool is_exhaustive_ = true;
};

/// Decides the rule over every build: each way to answer, and all that the builder may then choose.
Proof prove_for_all_builds(const View& view, const RuleModel& model);
/// Whether it is proved that nothing the builder may choose makes the rule hold. Adds its work to `steps`.
bool is_beyond_the_builder(const RuleModel& model, std::size_t& steps);
/// Whether every option of some question sets the key, so that no builder ever chooses it.
bool is_always_answered(const View& view, std::string_view key);

}  // namespace opengdd
