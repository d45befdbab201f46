#include "core/format/test_shape.hpp"

#include "core/format/kinds.hpp"
#include "core/format/unchanged.hpp"

namespace opengdd {
namespace {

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

}  // namespace

bool has_known_type(const JsonValue& test) { return test["type"].is("scenario") || test["type"].is("general"); }

const Shape& test_shape() {
  static const Shape kShape = shapes::chosen(shape_of_test);
  return kShape;
}

}  // namespace opengdd
