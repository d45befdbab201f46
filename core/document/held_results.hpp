#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/compute/build.hpp"
#include "core/model/datum.hpp"

namespace opengdd {

/// The most combinations of choices that one result is held for, and the most room and work that they take together.
constexpr std::size_t kMostHeldCases = 256;
constexpr std::size_t kMostHeldBytes = std::size_t{4} << 20;
constexpr std::size_t kMostHeldSteps = 200'000'000;

/// The page cannot evaluate formulas, so it holds each result for every combination of the choices that it reads.
/// A question that takes any number, or that would pass a limit, keeps the answer that the page opens with.
class HeldResults {
 public:
  /// Of the options of `design`, a reader can choose those that `shown` has.
  HeldResults(const Design& design, const Design& shown, const TypedPairs& opening_answers);

  /// A list of `{answers, result}`, where `answers` has a pair for each question that the result reads.
  Datum cases_of(const std::function<Datum(const Build&)>& result_in);

 private:
  struct Choices {
    std::string_view question;
    std::string opening;
    std::vector<std::string_view> options;
  };

  std::vector<TypedPairs> combinations_of(const std::set<std::string_view>& questions, std::size_t most) const;

  std::vector<Choices> choices_;
  /// It has read no question yet, so the results that read none share their work.
  Build opening_;
};

/// A number, or a group that says more of it. Missing where a record lacks what the formula reads.
Datum reading_data(const Evaluation& evaluation);

}  // namespace opengdd
