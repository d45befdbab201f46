#include "core/format/acceptance_tests.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/stale_names.hpp"
#include "core/format/json_file.hpp"
#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/format/unchanged.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Whether it is a scenario or a general test.
bool has_known_type(const JsonValue& test) { return test["type"].is("scenario") || test["type"].is("general"); }

Shape typed_test_shape(std::string_view type) {
  using namespace shapes;
  const Shape sentences = list(sentence()).non_empty();
  const Shape steps = either(sentence(), sentences);
  Shape test = object({required("type", one_of({"scenario", "general"}).coded(Code::VerificationClass),
                                "`scenario` for one situation, or `general` for a claim about many cases.")});
  const auto add = [&](std::initializer_list<ShapeField> fields) { test.fields.insert(test.fields.end(), fields); };
  if (type == "scenario") {
    add({required("given", steps, "The situation at the start."), required("when", steps, "What happens."),
         required("then", steps, "What must be true afterwards.")});
  } else if (type == "general") {
    add({required("scope", sentence().coded(Code::VerificationGeneralScope), "The cases that the claim is about."),
         required("holds", sentence().coded(Code::VerificationGeneralHolds),
                  "What is true in every one of those cases."),
         optional("seeds", sentences.coded(Code::VerificationGeneralSeeds),
                  "Names of repeatable random sequences that produce cases.")});
  }
  add({optional("unchanged", unchanged_shape(), "Runtime values that stay the same during some time modes."),
       optional("extensions", map(any_object()).with_keys(kebab_case()).coded(Code::VerificationExtensions),
                "Data of your own, or of a runner's.")});
  if (type.empty()) return test.with_other_fields();
  add({optional("diagnostics", sentences, "Names of the logs or observations that the test uses."),
       optional("direction_claims",
                list(text().addressing(kDirectionEntry)).non_empty().coded(Code::DirectionClaimsShape),
                "The color, contrast and timing promises that this test covers."),
       optional("replay", any_object().coded(Code::VerificationReplay), "Input for the runner to play back."),
       optional("target", anything(), "The value that the runner should observe."),
       optional("tolerance", number(), "How far the observation may be from `target`.")});
  return test;
}

const Shape& shape_of_test(const JsonValue& test) {
  static const Shape kScenario = typed_test_shape("scenario");
  static const Shape kGeneral = typed_test_shape("general");
  static const Shape kUntyped = typed_test_shape("");
  if (!has_known_type(test)) return kUntyped;
  return test["type"].is("scenario") ? kScenario : kGeneral;
}

/// Every test heading, under the empty name. The fact is its digits, without leading zeros.
constexpr Kind<std::string> kTestNumber{};

constexpr std::array<std::string_view, 3> kScenarioSteps{"given", "when", "then"};

/// Appendix A: what became of a field of older formats, or nothing.
std::string_view advice_on_retired_field(std::string_view name) {
  if (name == "freeze_invariant") return "write `unchanged`";
  if (is_one_of(name, {"domain", "initial_states", "bound"})) return "write `scope` on a general test";
  if (name == "predicate") return "write `holds` on a general test";
  return is_one_of(name, {"applies_to", "transitions", "finite_state", "complete", "rule_set", "artifacts"})
             ? "remove it"
             : "";
}

void explain_retired_fields(std::span<Finding> findings, const JsonValue& test) {
  for (const JsonValue& field : test.members()) {
    const std::string_view advice = advice_on_retired_field(field.key);
    if (advice.empty()) continue;
    for (Finding& finding : findings) {
      if (finding.code != Code::VerificationFieldUnknown || finding.place.span != field.name_span()) continue;
      finding.message = fmt::format("`{}` is from an older format: {}, or run `opengdd migrate`.", field.key, advice);
    }
  }
}

/// §6 "Direction-claim citations". A block whose type or JSON is at fault covers nothing.
void check_claims(Check& check, const JsonValue& claims, bool can_cover) {
  for (const JsonValue& claim : claims.elements()) {
    if (!claim.is_string()) continue;
    const bool names_promise = is_promise(claim.string);
    refer_to_address(check, claim, can_cover && names_promise ? Use::Field : Use::Text);
    if (!can_cover ||
        (names_promise && (check.has(kDirectionEntry, claim.string) || check.has(kBrokenFile, kDirectionFile))))
      continue;
    Finding& finding = check.report(Code::DirectionClaimsDangling, claim.mark(),
                                    "`{}` is not an entry of `colors`, `contrast` or `timing` in direction.json.",
                                    shortened(claim.string));
    if (names_promise)
      finding.suggest(check.nearest(kDirectionEntry, claim.string))
          .because(MissingName{&kDirectionEntry, claim.string});
  }
}

/// Returns the test's type.
std::string check_test_body(Check& check, Span body) {
  const JsonDocument document = parse_json(check.text().substr(0, body.end), body.begin);
  const JsonValue& test = document.root;
  for (const std::string_view instruction : {"given", "when", "then", "scope", "holds"}) {
    refer_to_names_in_text(check, test[instruction]);
    check_stale_names(check, test[instruction]);
  }
  refer_to_unchanged(check, test["unchanged"]);
  check_claims(check, test["direction_claims"], !document.error && has_known_type(test));
  if (document.error) {
    check.declare(kBrokenFile, check.path());
    report_json_error(check, Code::VerificationJson, *document.error);
    return "";
  }
  report_repeated_keys(check, document);
  check_test_fields(check, check, test);
  return test["type"].string;
}

}  // namespace

const Naming kTestNaming{.section = "§6",
                         .home = fixed_home<kBuildPlanFile>,
                         .advice = "A test keeps its number for good, because build records name it."};

const Shape& test_shape() {
  static const Shape kShape = shapes::chosen(shape_of_test);
  return kShape;
}

void check_test_fields(const View& view, Findings findings, const JsonValue& test) {
  if (!test.is_object()) {
    findings.report(Code::VerificationShape, test.mark(), "A test must be one object in {{ }}, but it is {}.",
                    describe_json(test));
    return;
  }
  if (const JsonValue& type = test["type"];
      is_one_of(type.string, {"property", "exhaustive-search", "document-check"})) {
    findings.report(
        Code::VerificationTypeRetired, type.mark(),
        "The type `{}` is from an older format. A test is now `scenario` or `general`: run `opengdd migrate`.",
        type.string);
    return;
  }
  check_shape(findings, test, test_shape(),
              {Code::VerificationField, Code::VerificationFieldUnknown, Code::VerificationFieldType});
  explain_retired_fields(findings.reported(), test);
  check_unchanged(view, findings, test["unchanged"]);
  if (has_known_type(test) && test["tolerance"].exists() && !test["target"].exists()) {
    findings.report(Code::VerificationToleranceTarget, test["tolerance"].name_span(),
                    "A `tolerance` needs a `target` to be measured from.");
  }
  for (const std::string_view name : kScenarioSteps) {
    const JsonValue& step = test[name];
    const bool is_empty =
        step.is_null() || (step.is_array() && step.children.empty()) || (step.is_string() && trim(step.string).empty());
    if (test["type"].is("scenario") && is_empty)
      findings.report(Code::VerificationField, step.name_span(), "A scenario needs something in `{}`.", name);
  }
}

void check_test_block(Check& check) {
  const std::string_view text = check.text();
  const auto block = test_block_of(text, lines_of(text));
  if (!block) return;
  std::string type;
  if (block->body) {
    type = check_test_body(check, *block->body);
  } else {
    check.report(Code::VerificationBlock, block->name,
                 "{} needs its test directly under the heading, between a line of ```test and a line of ```.",
                 shortened(block->name.in(text)));
  }
  for (Finding& finding : check.reported()) finding.filed_place = check.place_at(block->name);

  const std::string name = test_name_of(block->name.in(text));
  check.declare(kTest, name, block->name, std::move(type));
  check.declare(kTestNumber, "", block->name, std::string(after(name, '-')));
}

void check_test_order(Check& check) {
  std::string_view previous = "0";
  for (const auto& number : check.all(kTestNumber, "")) {
    if (std::pair(number->size(), std::string_view(*number)) <= std::pair(previous.size(), previous)) {
      const Place place = check.place_of(number);
      check.on(place).report(Code::VerificationAtOrder, place.span,
                             "This test needs a number above {}: test numbers start at 1 and rise through the file.",
                             shortened(previous));
    }
    previous = *number;
  }
}

}  // namespace opengdd
