#include "server/operations/problems.hpp"

#include "core/compute/judgements.hpp"
#include "core/language/shared_messages.hpp"
#include "server/operations/name_lookup.hpp"

namespace opengdd {
namespace {

api::Problem problem_of(const ReportItem& item, std::string message) {
  return {severity_word(item.severity), info_of(item.code).id, item.file, item.line, std::move(message)};
}

std::vector<api::Falsehood> falsehoods_in(const Design& design, const Build& build, const Cancellation& cancellation) {
  std::vector<api::Falsehood> found;
  for (const RuleEntry& rule : rules_of(design)) {
    cancellation.poll();
    if (const Judgement judgement = build.judge(rule.name); judgement.fails())
      found.push_back({address_of(names::Rule{std::string(rule.name)}), "", judgement.complaint.text()});
  }
  for (const CheckTally& tally : tallies_of(build, cancellation)) {
    if (tally.fault) found.push_back({name_of_check(*tally.check), "", tally.fault_words()});
    for (const auto& [id, judgement] : tally.failures)
      found.push_back(
          {name_of_check(*tally.check), "", judgement.complaint.text(), id.empty() ? "" : tally.address_of(id)});
  }
  return found;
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
  const Build& usual = default_build(design);
  std::vector<api::Falsehood> all = falsehoods_in(design, usual, cancellation);
  std::set<std::pair<std::string, std::string>> false_by_default;
  for (const api::Falsehood& each : all) false_by_default.emplace(each.name, each.record);
  std::size_t tried = 0;
  for (const Question& question : questions_of(design)) {
    for (const Option& option : question.options) {
      if (option.sets.empty() || option.id == question.default_answer.text() || ++tried > kMostOptionsTried) continue;
      const Build build = usual.with({{{std::string(question.id), std::string(option.id)}}});
      for (api::Falsehood& each : falsehoods_in(design, build, cancellation)) {
        each.answer = fmt::format("{}={}", question.id, option.id);
        if (!false_by_default.contains({each.name, each.record})) all.push_back(std::move(each));
      }
    }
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
