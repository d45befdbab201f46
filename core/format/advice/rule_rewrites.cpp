#include "core/format/advice/rule_rewrites.hpp"

#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// The expression, safe to negate or subtract.
std::string as_single_term(std::string_view expression) {
  const bool is_one_token = rule_token_at(expression, 0, RuleNames::Dotted).span.size() == expression.size();
  // `a.x-a.y` reads as one name, until spaces are put around its minus.
  return is_one_token && !contains(expression, "-") ? std::string(expression) : fmt::format("({})", expression);
}

/// Nothing for a function with no equivalent.
std::string equivalent_call(std::string_view function, std::string_view argument) {
  const std::string name = ascii_lower(function);
  if (name == "ceil" || name == "ceiling") return fmt::format("-floor(-{})", as_single_term(argument));
  if (name == "abs") return fmt::format("max({}, -{})", argument, as_single_term(argument));
  return name == "round" ? fmt::format("floor({} + 0.5)", argument) : "";
}

std::size_t closing_parenthesis(std::string_view line, std::size_t opener) {
  int depth = 0;
  for (std::size_t offset = opener; offset < line.size(); ++offset) {
    if (line[offset] == '(') ++depth;
    if (line[offset] == ')' && --depth == 0) return offset;
  }
  return kNotFound;
}

/// Rewrites the call that the rule's error is on. False when the error is about something else.
bool rewrite_faulty_call(std::string& line, Span function) {
  const std::size_t opener = skip_white_space(line, function.end);
  const std::size_t closer = peek(line, opener) == '(' ? closing_parenthesis(line, opener) : kNotFound;
  if (closer == kNotFound) return false;
  const std::string call = equivalent_call(function.in(line), trim(Span(opener + 1, closer).in(line)));
  if (!call.empty()) line.replace(function.begin, closer + 1 - function.begin, call);
  return !call.empty();
}

bool differs_only_by_rounding(const Rule& rule, const RuleEvaluation& evaluation) {
  constexpr double kRoundingError = 1e-13;
  const RuleResult& result = evaluation.result;
  if (result.fault || (is_whole(result.left) && is_whole(result.right))) return false;
  double scale = std::max(std::abs(result.left), std::abs(result.right));
  // Against zero, the error is that of the terms that cancelled out.
  if (result.left == 0 || result.right == 0) {
    for (const ExprStep& step : (result.left == 0 ? rule.right : rule.left).steps) {
      scale = std::max(
          scale, std::abs(step.kind == ExprStep::Kind::Variable ? evaluation.numbers[step.variable] : step.number));
    }
  }
  return std::abs(result.left - result.right) <= kRoundingError * scale;
}

/// Nothing for a comparison that a margin would turn into another claim.
std::string line_with_margin(const Rule& rule, std::string_view margin) {
  const std::string_view left = rule.left.span.in(rule.line);
  const std::string_view right = rule.right.span.in(rule.line);
  if (rule.comparison == Comparison::LessOrEqual) return fmt::format("{} <= {} + {}", left, right, margin);
  if (rule.comparison == Comparison::GreaterOrEqual) return fmt::format("{} >= {} - {}", left, right, margin);
  if (rule.comparison != Comparison::Equal) return "";
  return fmt::format("max({} - {}, {} - {}) <= {}", left, as_single_term(right), right, as_single_term(left), margin);
}

}  // namespace

void offer_equivalent_functions(Finding& finding, const Rule& rule, Span line) {
  // `abs` writes its argument twice, so nested calls double the line each time.
  constexpr std::size_t kLongestRewrite = 2048;
  if (!rule.error) return;
  const std::string_view function = rule.error->span.in(rule.line);
  const std::string example = equivalent_call(function, "x");
  if (example.empty()) return;
  finding.message += fmt::format(" For `{}(x)`, write `{}`.", function, example);

  std::string rewritten = rule.line;
  // Engines differ over which way a half goes.
  bool rounds = false;
  for (auto error = rule.error; error; error = parse_rule(rewritten).error) {
    rounds = rounds || equals_ignoring_case(error->span.in(rewritten), "round");
    if (rewritten.size() > kLongestRewrite || !rewrite_faulty_call(rewritten, error->span)) return;
  }
  finding.fix(fmt::format("Write `{}(x)` as `{}`", function, example), line, quote_json(rewritten), safe_if(!rounds));
}

void offer_rounding_margin(Finding& finding, const Rule& rule, const RuleEvaluation& evaluation, Span line) {
  if (!differs_only_by_rounding(rule, evaluation)) return;
  for (const std::string_view margin : {"0.000000001", "0.000001", "0.001"}) {
    const Rule eased = parse_rule(line_with_margin(rule, margin));
    if (eased.error || eased.names != rule.names || !evaluate(eased, evaluation.numbers).holds) continue;
    finding.details.emplace_back(
        "The sides differ only by rounding: a computer stores most decimals with a tiny error, and rules compare "
        "exactly. Allow a small margin.");
    finding.fix(fmt::format("Allow a rounding margin of {}", margin), line, quote_json(eased.line), FixSafety::Unsafe);
    return;
  }
}

}  // namespace opengdd
