#pragma once

// What is wrong with a design, for a script or an agent. No message quotes a comment or a note.

#include <string>
#include <vector>

#include "core/language/report.hpp"
#include "core/model/design.hpp"
#include "core/text/cancellation.hpp"
#include "protocol/wire/fields.hpp"

namespace opengdd {
namespace api {

struct Problem {
  std::string_view severity;
  std::string_view code;
  std::string file;
  std::size_t line = 0;
  std::string message;
  WIRE(Problem, severity | one_of("error|warning|hint|advice"), code, file, line | "From 1, or 0 for a whole file.",
       message);
};

/// A rule or a check that is false in some build.
struct Falsehood {
  std::string name;
  std::string answer;
  std::string message;
  std::string record;
  /// What `answer` says.
  TypedPairs preset;
  WIRE(Falsehood, name, record | kOptional,
       answer | kOptional | "The answers that make it false, as in `difficulty=hard, winter=long`.", message);
};

struct Validation {
  std::string_view verdict;
  std::vector<Problem> findings;
  std::vector<Falsehood> false_checks;
  std::vector<Problem> advice;
  WIRE(Validation, verdict | one_of("PASS|PASS WITH WARNINGS|FAIL") | "Only errors and warnings decide it.",
       findings | "The errors, and then the warnings.",
       false_checks | "The rules and checks that are false by default, or under some preset.", advice);
};

}  // namespace api

constexpr std::string_view severity_word(Severity severity) {
  if (severity == Severity::Error) return "error";
  if (is_advice(severity)) return "advice";
  return severity == Severity::Hint ? "hint" : "warning";
}

/// `items` are of this package's report. The generic twins of findings are left out.
std::vector<api::Problem> problems_among(const Package& package, const std::vector<ReportItem>& items);
/// On one line but for its arithmetic, as in "tuning.json:3: error CODE: ...".
std::string text_of(const api::Problem& problem);

/// A preset is left out where a part of it, or the defaults, already make that thing false.
std::vector<api::Falsehood> falsehoods_of(const Design& design, const Cancellation& cancellation = {});

/// All the package's costly advice must have been given.
api::Validation validation_of(const Package& package, const Cancellation& cancellation = {});
/// What the safety scan has found. A message says only what its code means, so that it repeats nothing suspicious.
std::vector<api::Problem> safety_notices_of(const Package& package);

}  // namespace opengdd
