#include <nlohmann/json.hpp>

#include "core/format/manifest.hpp"
#include "server/cli/report_forms.hpp"

namespace opengdd {
namespace {

nlohmann::ordered_json json_list(const std::vector<ReportItem>& items) {
  auto list = nlohmann::ordered_json::array();
  for (const ReportItem& item : items) {
    nlohmann::ordered_json json{{"severity", severity_word(item.severity)}, {"code", info_of(item.code).id}};
    if (!item.section().empty()) json["spec_section"] = item.section();
    json["file"] = item.file;
    json["message"] = item.message;
    if (item.line > 0) json["line"] = item.line;
    if (item.finding != nullptr) {
      if (auto data = nlohmann::ordered_json::parse(item.finding->data, nullptr, false); !data.is_discarded())
        json["data"] = std::move(data);
      if (item.finding->is_dependent) json["dependent"] = true;
    }
    list.push_back(std::move(json));
  }
  return list;
}

}  // namespace

std::string json_report(std::string_view subject, const nlohmann::ordered_json& fields, const Report& report) {
  nlohmann::ordered_json json{{"validator", fmt::format("OpenGDD v{} {} conformance", kFormatVersion, subject)},
                              {"format", kFormatVersion},
                              {"validator_version", OPENGDD_LSP_VERSION}};
  json.update(fields);
  const auto is_dependent = [](const ReportItem& item) {
    return item.finding != nullptr && item.finding->is_dependent;
  };
  json["summary"] = {{"errors", report.count(Severity::Error)},
                     {"dependent", std::ranges::count_if(report.findings, is_dependent)},
                     {"warnings", report.count(Severity::Warning)},
                     {"hints", report.hints.size()},
                     {"safety", report.safety.size()},
                     {"findings", report.findings.size()}};
  json["findings"] = json_list(report.findings);
  json["hints"] = json_list(report.hints);
  json["safety"] = json_list(report.safety);
  json["advice"] = json_list(report.advice);
  return indented_json(json);
}

}  // namespace opengdd
