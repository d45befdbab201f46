#include "core/model/edits/trial.hpp"

#include "core/index/faults.hpp"
#include "core/index/package.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool can_be_regression(const Finding& finding) {
  const bool is_doubtful = finding.severity == Severity::Hint || finding.severity == Severity::Safety ||
                           finding.can_be_postponed || finding.code == Code::AdviceNearCitation;
  return !is_doubtful && finding.place.file().path != kBuildRecordFile;
}

std::string member_marked_by(const Finding& finding) {
  if (finding.place.file().type->layout != Layout::Json) return "";
  const auto path = json_path_at(finding.place.file().json().root, finding.place.in_file().begin);
  if (path.size() > 1) return path[1]->key;
  const auto* missing = finding.fault<MissingField>();
  return missing == nullptr ? "" : missing->field;
}

using FindingsByCode = std::map<Code, std::vector<Regression>>;

FindingsByCode weighed_findings(const Package& package, const std::set<std::string>& paths) {
  FindingsByCode found;
  for (const std::string& path : paths) {
    const File* file = package.file(path);
    for (const Finding* finding : file == nullptr ? std::vector<const Finding*>() : findings_of(*file)) {
      if (can_be_regression(*finding))
        found[finding->code].push_back(
            {finding->code, path, finding->message, finding->severity, member_marked_by(*finding)});
    }
  }
  return found;
}

/// The findings of the files that the draft has an effect on: without it, and with it. Takes the draft back.
std::pair<FindingsByCode, FindingsByCode> findings_around(Draft& draft) {
  const std::set<std::string> touched = draft.package().take_changed_files();
  FindingsByCode after = weighed_findings(draft.package(), touched);
  draft.take_back();
  return {weighed_findings(draft.package(), touched), std::move(after)};
}

}  // namespace

std::string Regression::headline() const { return fmt::format("{}: {}", path, before(message, '\n')); }

bool Regression::is_of_record() const {
  return path.starts_with(kCollectionsFolder) && code != Code::CollectionLinkDangling;
}

std::optional<Regression> first_regression_from(Package& package, const Change& change,
                                                const std::function<void()>& inspect) {
  Draft draft(package);
  draft.make(change);
  if (inspect) inspect();
  auto [before, after] = findings_around(draft);
  for (const auto& [code, found] : after) {
    if (found.size() <= before[code].size()) continue;
    std::set<std::string_view> known;
    for (const Regression& each : before[code]) known.insert(each.message);
    const auto fresh =
        std::ranges::find_if(found, [&](const Regression& each) { return !known.contains(each.message); });
    return fresh == found.end() ? found.front() : *fresh;
  }
  return std::nullopt;
}

std::vector<Regression> regressions_from(Draft& draft) {
  auto [before, after] = findings_around(draft);
  std::vector<Regression> brought;
  for (auto& [code, found] : after) {
    std::set<std::pair<std::string, std::string>> known;
    for (const Regression& each : before[code]) known.emplace(each.path, each.message);
    for (Regression& each : found) {
      if (!known.contains({each.path, each.message})) brought.push_back(std::move(each));
    }
  }
  return brought;
}

}  // namespace opengdd
