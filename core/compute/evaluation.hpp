#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/compute/chart.hpp"
#include "core/compute/reading.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {

/// A number, a truth, a text, or a record as its id.
using PlainValue = std::variant<double, bool, std::string>;

ChartValue chart_value_of(const PlainValue& value);
std::string text_of(const PlainValue& value, Digits digits = Digits::Brief);

/// What a formula gives in one build. One of the first five members is set, but a view with empty cells has the
/// lack of the first of them too.
struct Evaluation {
  std::optional<PlainValue> value;
  /// A roll's outcomes with their chances, least first.
  std::optional<std::vector<std::pair<PlainValue, double>>> outcomes;
  /// A list.
  std::optional<std::vector<PlainValue>> items;
  /// A `table` or a `plot`.
  std::optional<Chart> chart;
  std::shared_ptr<const Lack> lack;
  /// Where in the line's own text the lack was met. Empty where no one place is to blame.
  Span place_of_lack;
  bool rests_on_guess = false;

  std::optional<double> number() const;
  std::optional<bool> truth() const;
  /// On one line: "131.5", "true", "2 to 12, 7 on average", or why there is no result.
  std::string text(Digits digits = Digits::Brief) const;
};

}  // namespace opengdd
