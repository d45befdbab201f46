#include "core/format/json_file.hpp"

#include "core/format/kinds.hpp"
#include "core/index/faults.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// A fault of the file as a whole.
Result<> check_json_readable(const Entry& entry) {
  if (entry.failure) return *entry.failure;
  if (entry.is_folder()) return Failure{"it is a folder"};
  if (entry.encoding != Encoding::Utf16) return {};
  return Failure{"it is saved as UTF-16 (\"Unicode\" in Notepad). Save it as UTF-8"};
}

}  // namespace

void check_json_syntax(Check& check, Code code) {
  const JsonPart& json = check.json();
  if (const auto read = json.role == JsonPart::Role::Root ? check_json_readable(check.own_entry()) : Result<>();
      !read) {
    check.report(code, {}, "{} cannot be read: {}.", check.path(), read.error().reason).is_syntax_error = true;
  } else if (json.error) {
    report_json_error(check, code, *json.error).is_syntax_error = true;
  } else {
    return report_repeated_keys(check, json);
  }
  check.declare(kBrokenFile, check.path());
}

Finding& report_json_error(Findings findings, Code code, const JsonError& error) {
  Finding& finding = findings.report(code, error.span, "{}", error.message);
  finding.fixes = error.fixes;
  return finding;
}

void report_repeated_keys(Findings findings, const JsonDocument& document) {
  for (const RepeatedKey& repeat : document.repeated_keys) {
    report_repeated_key(findings, repeat.key, repeat.ignored, findings.place_at(repeat.later));
  }
}

void report_repeated_key(Findings findings, std::string_view key, Span ignored, Place later) {
  findings
      .report(Code::AdviceDuplicateKey, ignored,
              "`{}` is written again further on. The last one wins, so this one is ignored.", shortened(key))
      .note(later, "this is the one that counts")
      .because(RepeatedMember{});
}

void check_encoding(Check& check) {
  const bool is_json = check.path().ends_with(".json");
  const Encoding encoding = check.own_entry().encoding;
  if (encoding == Encoding::Utf8WithMark && is_json) {
    check.report(Code::AdviceEncoding, {},
                 "This file starts with a byte order mark (BOM), which OpenGDD's published validator rejects. "
                 "Save it as UTF-8 without BOM.");
  } else if (encoding == Encoding::Utf16 && !is_json) {
    check.report(Code::AdviceEncoding, {},
                 "This file is saved as UTF-16, which other OpenGDD tools cannot read. Save it as UTF-8.");
  } else if (encoding == Encoding::Unknown) {
    check.report(Code::AdviceEncoding, {},
                 "This file is not UTF-8, so some of its letters cannot be read, and its text cannot be changed by a "
                 "command or published. Save it as UTF-8.");
  }
}

}  // namespace opengdd
