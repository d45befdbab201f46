#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/balance/proof.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// The ways to answer the choice questions that set a rule's numbers. There can be billions, so they are searched and
/// never listed.
class Presets {
 public:
  /// An index into the options of each of `questions`, where 0 is the default. A partial one answers only the first.
  using Combination = std::vector<std::size_t>;
  using Test = std::function<bool(const Combination&)>;

  /// What a number question is taken to be answered with: any number in its key's range, or its default.
  enum class NumberAnswers : std::uint8_t { Any, Default };
  enum class SearchEnd : std::uint8_t { Exhausted, Stopped, GaveUp };

  struct Choice {
    std::string_view question;
    std::span<const std::string> options;
  };

  /// The model must outlive it.
  Presets(const View& view, const RuleModel& model);

  const std::vector<Choice>& questions() const { return questions_; }
  Combination defaults() const { return Combination(questions_.size()); }
  /// Those that differ from the defaults.
  TypedPairs answers_in(const Combination& combination) const;

  /// For each quantity, all that it can be in the combinations that start with this one. It is as in `unset` where no
  /// answer sets it.
  Box bounds(const Combination& partial, Box unset, NumberAnswers number_answers) const;
  /// The model in which what these answers set can be nothing else.
  RuleModel answered(const Combination& combination, NumberAnswers number_answers) const;

  /// Depth first, from the defaults. It skips all that starts with a partial or whole combination that `is_ruled_out`,
  /// and visits the other whole ones until `stops_at` one.
  SearchEnd search(const Test& is_ruled_out, const Test& stops_at) const;

 private:
  /// What one question does to one quantity.
  struct Effect {
    /// Nothing for a number question.
    std::optional<std::size_t> question;
    std::map<std::size_t, double> by_option;
    /// Of those numbers, or a number question's default.
    Range hull;
  };

  void add_effects(const View& view, std::size_t quantity);

  const RuleModel& model_;
  std::vector<Choice> questions_;
  /// By quantity, in the order in which answers apply.
  std::vector<std::vector<Effect>> effects_;
  /// False when the questions cannot be read, or too many answers set one key.
  bool are_known_ = true;
};

struct PresetProof {
  Proof proof;
  /// What a witness is for: the model under the answers that let it break.
  RuleModel model;
};

using PresetExemption = std::function<bool(const Presets&, const Presets::Combination&)>;

/// Decides the rule over every build: each way to answer that is not exempt, and all that the builder may then choose.
PresetProof prove_under_presets(const View& view, const RuleModel& model, const PresetExemption& is_exempt);
Proof prove_for_all_builds(const View& view, const RuleModel& model);

/// Whether every option of some question sets the key, so that no builder ever chooses it.
bool is_always_answered(const View& view, std::string_view key);

}  // namespace opengdd
