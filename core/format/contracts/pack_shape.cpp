#include "core/format/contracts/pack_shape.hpp"

#include "core/format/contracts/conditions.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Shape binding_shape() {
  using namespace shapes;
  return object({
                    optional("flag", text(), "The question whose answer selects the phrase."),
                    optional("row_field", text(), "The row field whose value selects the phrase."),
                    required("map", map(anything()), "The phrase for each answer or value."),
                })
      .where(is_binding, "an object with a `map` and exactly one of `flag` and `row_field`")
      .coded(Code::ContractBindingShape);
}

Shape template_shape() {
  using namespace shapes;
  const auto input = [](Shape supplied) {
    return object({optional("default", std::move(supplied), "Used when the adoption supplies none.")});
  };
  return object({
      required("id", kebab_case(), "The template's id, unique in the pack."),
      required("title", text(), "The title of the generated test."),
      required("type", one_of({"scenario", "general"}), "The type of the test, the same as in `test`."),
      required("expand", one_of({"once", "per-row"}), "One test, or one for each matching row."),
      required("test", any_object(), "The test block, with `{{placeholders}}`."),
      required("text", text(), "Prose that goes with the test."),
      optional("when", row_condition_shape().with_other_fields().coded(Code::ContractEnvelopeType),
               "The template generates tests only while this holds."),
      optional("bindings", map(binding_shape()).with_keys(kebab_case()),
               "Phrases that an answer or a row selects, for `{{bind:id}}`."),
      optional("collection", text(), "For `per-row`: the row set to expand."),
      optional("inputs",
               object({
                   optional("scope", input(words()), "The adoption says which cases the test is about."),
                   optional("seeds", input(test_seeds_shape()), "The adoption names the random sequences to try."),
               }),
               "What the adoption supplies under `verification`."),
  });
}

}  // namespace

Shape test_seeds_shape() { return shapes::list(shapes::words()).non_empty(); }

bool is_sha256(std::string_view digits) {
  constexpr std::size_t kDigits = 64;
  return digits.size() == kDigits && consists_of(digits, [](char c) { return is_hex(c) && !is_upper(c); });
}

bool is_binding(const JsonValue& binding) {
  return binding["map"].is_object() && binding["flag"].exists() != binding["row_field"].exists();
}

Shape pack_digest_shape() {
  return shapes::text().where(
      [](const JsonValue& digest) {
        return digest.string.starts_with("sha256:") && is_sha256(after(digest.string, ':'));
      },
      "`sha256:` and 64 lowercase hexadecimal digits");
}

const Shape& pack_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("contract", kebab_case(), "The id of the definition, as in the file's name."),
      required("version", whole_number(), "The version of the definition, as in the file's name."),
      required("templates", list(template_shape()), "The templates that tests are generated from."),
  });
  return kShape;
}

}  // namespace opengdd
