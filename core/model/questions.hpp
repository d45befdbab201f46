#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/format/kinds.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/model/design.hpp"
#include "core/model/value.hpp"

namespace opengdd {

// §5

/// A number that an option gives a key.
struct Setter {
  std::string_view key;
  double number = 0;
  /// Of the number.
  Place place;
};

struct Option {
  std::string_view id;
  std::string_view label;
  std::string_view notes;
  std::vector<Setter> sets;
  /// Of its id.
  Place place;
};

struct Question {
  enum class Type : std::uint8_t { Text, Number, Choice };

  std::string_view id;
  std::string_view prompt;
  std::string_view notes;
  Type type = Type::Text;
  /// For a choice, an option's id.
  Value default_answer;
  /// The key that a number question sets, if any.
  std::string_view key;
  std::vector<Option> options;
  /// Of its id.
  Place place;

  /// Null when it has no such option.
  const Option* option(std::string_view option_id) const;
  bool sets_numbers() const;
};

/// As a user would type it.
std::string default_answer_of(const Question& question);

/// The questions as they are written, under `questions`.
Value personalization_of(const View& view);
/// In the order in which their answers apply.
std::vector<Question> questions_of(const View& view);
// Of those that are declared.
const std::string& prompt_of(const View& view, const names::Question& question);
const std::string& label_of(const View& view, const names::Option& option);
/// The default first. None for a question that is no choice.
std::span<const std::string> option_ids_of(const View& view, std::string_view question);
/// Every answer that sets the key, in that order.
Declarations<Assignment> assignments_of(const View& view, std::string_view key);
/// Whether those answers take effect: the key is open or has a range, and the questions can be read.
bool can_be_answered(const View& view, std::string_view key);

struct AnsweredKey {
  double number = 0;
  /// The last question that set it.
  std::string_view question;
};

/// §5 Procedure, step 2: what a build's answers set. A question that is not answered gives its default.
struct Answers {
  std::map<std::string_view, AnsweredKey> keys;
  /// With any of these, `keys` must not be used.
  std::vector<Failure> failures;

  NumbersByName numbers() const;
};

Answers resolve_answers(const View& view, const TypedPairs& given);
/// Fails with all that is wrong with these answers. What is wrong with a default is the design's error, and not theirs.
Result<> check_answers(const View& view, const TypedPairs& given);
/// The design's chosen answers, less those that it cannot take at present, as while a question is being rewritten.
TypedPairs answers_in_force(const Design& design);

}  // namespace opengdd
