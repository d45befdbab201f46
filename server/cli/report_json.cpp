#include "core/index/codes.hpp"
#include "server/cli/report_forms.hpp"

namespace opengdd {
namespace {

Datum report_item_datum(const ReportItem& item) {
  Datum datum = Datum::group({{"severity", severity_word(item.severity)}, {"code", info_of(item.code).id}});
  if (!item.section().empty()) datum.add("spec_section", item.section());
  datum.add("file", item.file);
  datum.add("message", item.message);
  if (item.line > 0) datum.add("line", item.line);
  if (item.finding == nullptr) return datum;
  if (!item.finding->data.empty()) datum.add("data", Datum::data_of(*item.finding));
  if (item.finding->is_dependent) datum.add("dependent", true);
  return datum;
}

}  // namespace

std::string json_report(std::string_view subject, std::initializer_list<Datum::Member> fields, const Report& report) {
  Datum json = Datum::group({{"validator", fmt::format("OpenGDD v{} {} conformance", kFormatVersion, subject)},
                             {"format", kFormatVersion},
                             {"validator_version", OPENGDD_LSP_VERSION}});
  for (const auto& [name, field] : fields) json.add(name, field);
  const auto is_dependent = [](const ReportItem& item) {
    return item.finding != nullptr && item.finding->is_dependent;
  };
  json.add("summary", Datum::group({{"errors", report.count(Severity::Error)},
                                    {"dependent", std::ranges::count_if(report.findings, is_dependent)},
                                    {"warnings", report.count(Severity::Warning)},
                                    {"hints", report.hints.size()},
                                    {"safety", report.safety.size()},
                                    {"findings", report.findings.size()}}));
  json.add("findings", Datum::list_of(report.findings, report_item_datum));
  json.add("hints", Datum::list_of(report.hints, report_item_datum));
  json.add("safety", Datum::list_of(report.safety, report_item_datum));
  json.add("advice", Datum::list_of(report.advice, report_item_datum));
  return json.as_json_file();
}

}  // namespace opengdd
