#include "core/format/build_record/record.hpp"

#include <set>

#include "core/format/contracts/pack_shape.hpp"
#include "core/format/kinds.hpp"
#include "core/format/manifest.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Shape person_shape() {
  using namespace shapes;
  return object({
      required("name", words(), "The person's name."),
      optional("handle", text(), "The person's handle in a registry."),
      optional("contact", text(), "How to reach the person."),
      optional("role", text(), "The person's part in this build."),
  });
}

const Shape& test_count_shape(const JsonValue& count) {
  static const Shape kAnyNumber = shapes::number().coded(Code::BuildAcceptanceShape, Code::BuildSchema);
  static const Shape kCount = shapes::number().where(
      [](const JsonValue& value) { return is_whole(value.number) && value.number >= 0; }, "a whole number, 0 or more");
  return count.type == JsonType::Number ? kCount : kAnyNumber;
}

const Shape& payload_path_shape(const JsonValue& path) {
  static const Shape kAnyText = shapes::words();
  static const Shape kPath =
      shapes::text()
          .where(is_relative_with_slashes, "a path from the record's folder, with forward slashes")
          .coded(Code::BuildPayloadPath, Code::BuildSchema);
  return path.string.empty() ? kAnyText : kPath;
}

bool has_no_repeats(const JsonValue& list) {
  const std::vector<std::string_view> names = strings_of(list);
  return std::set(names.begin(), names.end()).size() == names.size();
}

Shape acceptance_shape() {
  using namespace shapes;
  const Shape result = object({
      required("result", one_of({"failed", "partial", "not-run"}), "How the test ended."),
      required("reason", words(), "Why it did not pass."),
  });
  return object({
      required("passed", chosen(test_count_shape), "How many tests passed."),
      required("total", chosen(test_count_shape), "How many tests the package has, generated ones included."),
      optional("sampled", list(words().naming(kTest)).where(has_no_repeats, "a list that names each test once"),
               "The general tests of which only some cases were tried."),
      optional("not_passed", map(result).with_keys(words().naming(kTest)), "Every test that did not pass, by name."),
  });
}

Shape evidence_shape() {
  using namespace shapes;
  const Shape hash =
      text().where([](const JsonValue& digits) { return is_sha256(digits.string); }, "64 lowercase hexadecimal digits");
  const Shape payload = object({
      required("covers", words(), "What the hash covers, in plain words."),
      required("file", chosen(payload_path_shape), "The hashed file, as a path from the record's folder."),
  });
  const Shape runner = object({
      required("id", words(), "The id of the runner profile."),
      required("version", words(), "The version of the runner profile."),
  });
  const Shape contract = object({
      required("adoption", kebab_case().naming(kAdoption), "The id of an adoption that has a pack."),
      required("pack", pack_digest_shape(), "The digest of the pack that the build was verified against."),
  });
  return object({
                    required("acceptance", acceptance_shape(), "The test counts, and the tests that did not pass."),
                    optional("result_hash", hash, "The hash of the payload. Needed when any test ran."),
                    optional("payload", payload, "What the hash covers. Needed when any test ran."),
                    optional("runner", runner, "What ran the tests. Needed when any test ran."),
                    optional("contracts", list(contract), "One entry for each adoption that has a pack."),
                })
      .with_other_fields();
}

}  // namespace

bool is_relative_with_slashes(const JsonValue& path) {
  const std::string_view text = path.string;
  const std::size_t scheme_end =
      skip_while(text, 0, [](char c) { return is_alnum(c) || c == '+' || c == '.' || c == '-'; });
  const bool has_scheme = is_alpha(peek(text, 0)) && peek(text, scheme_end) == ':';
  return !has_scheme && !text.starts_with('/') && !contains(text, "\\");
}

const Shape& build_record_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("opengdd", one_of({kFormatVersion}), "The version of the OpenGDD format."),
      required("spec",
               object({
                   required("id", kebab_case(), "The `id` in the package's manifest."),
                   required("version", version_shape(), "The `version` in the package's manifest."),
               }),
               "The package that was built."),
      required("designer", person_shape(), "The designer, as in the manifest."),
      required("builder", person_shape(), "Who made this build."),
      required("personalization",
               object({required("answers", map(either(text(), number())).with_keys(text().naming(kQuestion)),
                                "The answer to each question, defaults included.")}),
               "The answers that this build used."),
      required("resolved_tuning",
               object({required("values", map(number()).with_keys(text().naming(kKey)),
                                "Every value, open number, open record field and active contract value.")}),
               "The numbers that this build used."),
      required("evidence", evidence_shape(), "How the acceptance tests went."),
      optional("commerce", commerce_shape(), "An exact copy of the manifest's `commerce`."),
  });
  return kShape;
}

}  // namespace opengdd
