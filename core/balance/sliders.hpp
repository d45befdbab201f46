#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/balance/rule_book.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/questions.hpp"

// A slider shows the number that a build gets, and edits the place that it comes from.

namespace opengdd {

/// The answer that has the last word on a key.
struct KeySetter {
  std::string_view question;
  /// Empty for a number question.
  std::string_view option;
  /// The number in personalization.json. Nothing when it is the given answer to a number question.
  std::optional<Place> place;
};

/// By key. The answers must be valid.
std::map<std::string_view, KeySetter> setters_under(const View& view, const TypedPairs& answers);

struct SliderMove {
  /// The build with the sliders moved.
  Scenario scenario;
  /// Makes the files say so. A value that agreed with its default answer goes on agreeing.
  Change change;
  /// Those that move along, each with its number in that build.
  NumbersByName followers;
  /// A sentence for each follower that ends up outside its range.
  std::vector<std::string> warnings;
  /// New answers to number questions, for the sliders whose number is in no file.
  NumbersByName answers;
};

/// Each number must be settable: see check_settable.
SliderMove move_sliders(const Design& design, const TypedPairs& answers, const NumbersByName& numbers,
                        const Cancellation& cancellation);

}  // namespace opengdd
