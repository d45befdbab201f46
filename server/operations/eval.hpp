#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/compute/goal_seek.hpp"
#include "protocol/wire/fields.hpp"

namespace opengdd {

struct EvalRequest {
  /// An expression, or a `table` or `plot` line.
  std::string text;
  TypedPairs answers;
  /// Keys, figures and record fields, by address.
  NumbersByName supposed;
  bool wants_sensitivity = false;
  /// The key or field whose number is sought.
  std::optional<std::string> seek;
};

constexpr auto describe(wire::Of<Sensitivity> /*type*/) {
  return WIRE_OBJECT(Sensitivity, name, change | "The share by which the result moves when this key rises by a tenth.");
}

namespace api {

struct EvalFault {
  std::string message;
  std::string marked;
  WIRE(EvalFault, message, marked | "The line that was asked, and under it a line that marks the place.");
};

struct Evaluated {
  using Cell = std::optional<PlainValue>;

  Cell value;
  std::optional<std::vector<std::pair<PlainValue, double>>> outcomes;
  std::optional<std::vector<PlainValue>> items;
  std::optional<std::vector<Cell>> rows;
  std::optional<std::vector<Cell>> columns;
  std::optional<std::vector<std::vector<Cell>>> cells;
  std::optional<std::vector<Sensitivity>> sensitivity;
  std::vector<std::string> notes;
  std::optional<EvalFault> fault;
  WIRE(Evaluated, value | "A number, a truth, a text or a record's id. Null for all else.",
       outcomes | kOptional | "Of a roll, with their chances, least first.", items | kOptional | "Of a list.",
       rows | kOptional | "Of a view.", columns | kOptional, cells | kOptional | "A list for each row.",
       sensitivity | kOptional | "The greatest first.", notes | kOptional | "What to bear in mind, as sentences.",
       fault | kOptional | "Why there is no result, or none in some cell.");
};

}  // namespace api

struct EvalOutcome {
  api::Evaluated report;
  /// For people and a fixed-width font, with a line break after each line. Without the notes and the fault.
  std::string text;
  /// Of a view or a roll.
  std::optional<Chart> chart;
};

/// Fails on answers or suppositions that the design does not take. A fault of the formula is part of the outcome.
Result<EvalOutcome> evaluate_request(const Design& design, const EvalRequest& request,
                                     const Cancellation& cancellation = {});

}  // namespace opengdd
