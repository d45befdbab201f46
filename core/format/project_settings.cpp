#include "core/format/project_settings.hpp"

#include "core/format/json_file.hpp"
#include "core/index/faults.hpp"

namespace opengdd {
namespace {

constexpr Kind<> kDisabledAdvice{};
constexpr Kind<> kAcceptedName{};

std::vector<std::string_view> advice_codes() {
  std::vector<std::string_view> codes;
  for (const CodeInfo& code : all_codes()) {
    if (is_advice(code.severity)) codes.push_back(code.id);
  }
  return codes;
}

}  // namespace

const Shape& settings_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      optional("version", whole_number(), "The version of this file's format, which is 1."),
      optional("disabledAdvice", list(one_of(advice_codes())), "The codes of advice that this package does without."),
      optional(kAcceptedNamesField, list(words()), "Words that look like mistaken names, but are right as they stand."),
  });
  return kShape;
}

void check_settings(Check& check) {
  const JsonValue& root = check.json().root;
  for (const std::string_view code : strings_of(root["disabledAdvice"])) check.declare(kDisabledAdvice, code);
  for (const std::string_view name : strings_of(root[kAcceptedNamesField])) check.declare(kAcceptedName, name);
  if (const auto& error = check.json().error) {
    report_json_error(check, Code::AdviceSettings, *error);
  } else if (const JsonValue& version = root["version"]; version.number > kSettingsVersion) {
    check.report(Code::AdviceSettings, version.span,
                 "This file is for a newer opengdd-lsp. Only the settings of version {} apply.", kSettingsVersion);
  } else {
    check_shape(check, root, settings_shape(), ShapeRules(Code::AdviceSettings).with_annotations());
    report_repeated_keys(check, check.json());
  }
}

void drop_unwanted_advice(Check& check) {
  const auto is_unwanted = [&](const Finding& finding) {
    if (!is_advice(finding.severity)) return false;
    const auto* doubted = finding.fault<DoubtedName>();
    return check.has(kDisabledAdvice, info_of(finding.code).id) ||
           (doubted != nullptr && check.has(kAcceptedName, doubted->word));
  };
  if (std::ranges::any_of(check.reported(), is_unwanted)) check.withdraw(is_unwanted);
}

}  // namespace opengdd
