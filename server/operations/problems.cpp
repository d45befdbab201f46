#include "server/operations/problems.hpp"

#include "core/balance/preset_builds.hpp"
#include "core/language/shared_messages.hpp"
#include "server/operations/name_lookup.hpp"

namespace opengdd {
namespace {

api::Problem problem_of(const ReportItem& item, std::string message) {
  return {severity_word(item.severity), info_of(item.code).id, item.file, item.line, std::move(message)};
}

}  // namespace

std::vector<api::Problem> problems_among(const Package& package, const std::vector<ReportItem>& items) {
  if (items.empty()) return {};
  const bool hides_text =
      std::ranges::any_of(package.files(), [](const auto& each) { return !hidden_spans_of(*each.second).empty(); });
  SharedMessages messages(package);
  std::vector<api::Problem> problems;
  for (const ReportItem& item : items) {
    const Finding* finding = item.finding;
    if (finding != nullptr && finding->code != item.code) continue;
    // Costly advice is about numbers, and quotes no text.
    const bool may_quote = hides_text && finding != nullptr && !finding->can_be_postponed;
    problems.push_back(problem_of(item, may_quote ? messages.message_of(*finding) : item.message));
  }
  return problems;
}

std::string text_of(const api::Problem& problem) {
  return fmt::format("{}{}: {} {}: {}", one_line(problem.file),
                     problem.line > 0 ? fmt::format(":{}", problem.line) : "", problem.severity, problem.code,
                     problem.message);
}

std::vector<api::Falsehood> falsehoods_of(const Design& design, const Cancellation& cancellation) {
  PresetBuilds builds(default_build(design).polling(cancellation));
  std::vector<api::Falsehood> all;
  for (const Criterion& criterion : all_criteria_of(design)) {
    cancellation.poll();
    if (criterion.kind == Criterion::Kind::Result) continue;
    const std::string name = criterion.line == nullptr ? address_of(names::Rule{std::string(criterion.name)})
                                                       : name_of_check(*criterion.line);
    for (const auto& [answers, id, judgement] : builds.failures_of(design, criterion)) {
      const names::Record record{std::string(criterion.collection()), std::string(id)};
      all.push_back(
          {name, describe_preset(answers), judgement.complaint.text(), id.empty() ? "" : address_of(record), answers});
    }
  }
  for (const CheckTally& tally : tallies_of(builds.under({}), cancellation)) {
    if (tally.fault) all.push_back({name_of_check(*tally.check), "", tally.fault_words()});
  }
  return all;
}

api::Validation validation_of(const Package& package, const Cancellation& cancellation) {
  Report report = package_report(package);
  const std::string_view verdict = report.verdict();
  report.findings.insert(report.findings.end(), report.advice.begin(), report.advice.end());
  api::Validation validation{verdict, {}, falsehoods_of(package, cancellation)};
  for (api::Problem& problem : problems_among(package, report.findings))
    (problem.severity == "advice" ? validation.advice : validation.findings).push_back(std::move(problem));
  return validation;
}

std::vector<api::Problem> safety_notices_of(const Package& package) {
  std::vector<api::Problem> notices;
  for (const auto& [path, file] : package.files()) {
    for (const Finding* finding : findings_of(*file)) {
      if (finding->severity == Severity::Safety)
        notices.push_back(problem_of(ReportItem::of(*finding), std::string(info_of(finding->code).explanation)));
    }
  }
  return notices;
}

}  // namespace opengdd
