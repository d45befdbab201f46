#include "core/format/build_record/record.hpp"

#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// Rules 1 to 3.
void check_payload(Check& check, const JsonValue& evidence) {
  const JsonValue& acceptance = evidence["acceptance"];
  const bool has_run = acceptance["passed"].number >= 1 ||
                       std::ranges::any_of(acceptance["not_passed"].members(),
                                           [](const JsonValue& test) { return !test["result"].is("not-run"); });
  for (const std::string_view field : {"result_hash", "payload"}) {
    if (has_run && !evidence[field].exists())
      check.report(Code::BuildSchema, evidence.mark(), "Tests ran, so `evidence` needs `{}`.", field);
  }
  if (const JsonValue& file = evidence["payload"]["file"];
      is_relative_with_slashes(file) && !normalized_path("./" + file.string)) {
    check.report(Code::BuildPayloadPath, file.mark(), "The payload must lie inside the record's folder.");
  }
}

/// The sum of check 6.
void check_test_sum(Check& check, const JsonValue& evidence) {
  const JsonValue& acceptance = evidence["acceptance"];
  const JsonValue& passed = acceptance["passed"];
  const JsonValue& total = acceptance["total"];
  const std::size_t others = acceptance["not_passed"].members().size();
  if (!passed.exists() || !total.exists()) {
    check.report(Code::BuildAcceptanceShape, (acceptance.exists() ? acceptance : evidence).mark(),
                 "`acceptance` needs the numbers `passed` and `total`.");
  } else if (passed.is_number() && total.is_number() && passed.number + static_cast<double>(others) != total.number) {
    check.report(Code::BuildAcceptanceAccounting, passed.span,
                 "{} passed and `not_passed` lists {}, but `total` is {}.",
                 format_readable(passed.number, Digits::Full), others, format_readable(total.number, Digits::Full));
  }
}

/// Appendix A. `evidence` is otherwise open.
void check_retired_evidence(Check& check, const JsonValue& evidence) {
  for (const std::string_view field : {"algorithm", "direction_observations"}) {
    if (!evidence[field].exists()) continue;
    check.report(Code::BuildSchema, evidence[field].name_span(),
                 "`{}` is from an older format. Remove it, or run `opengdd migrate --build`.", field);
  }
}

}  // namespace

void check_build_record(Check& check) {
  const JsonValue& record = check.json().root;
  check_shape(check, record, build_record_shape(), ShapeRules(Code::BuildSchema));
  const JsonValue& evidence = record["evidence"];
  if (!evidence.is_object()) return;
  check_retired_evidence(check, evidence);
  check_payload(check, evidence);
  check_test_sum(check, evidence);
}

void warn_of_absent_source(Check& check) {
  check
      .report(Code::BuildSpecCrossChecksSkipped, {},
              "The record was not compared with its design. Name the package's folder after it.")
      .filed_under(std::string(kBuildRecordFile));
}

}  // namespace opengdd
