#include "server/operations/publishing.hpp"

#include "core/index/paths.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

BuildCheck judge_record(Package& package, Entry entry, std::string text, bool has_source) {
  package.set_file(std::string(kBuildRecordFile), std::move(entry), std::move(text));
  package.update(Effort::ErrorsOnly);
  BuildCheck check{build_report(package), build_claims(View(package))};
  check.outcome = outcome_of(check.report, check.claims, has_source);
  return check;
}

}  // namespace

Result<Page> page_of(const PackageFolder& folder, PageOptions options) {
  if (const auto known = check_encodings(folder.package()); !known) return known.error();
  if (const auto known = options.since ? check_encodings(*options.since->package) : Result<>(); !known)
    return Failure{fmt::format("cannot compare with {}: {}", options.since->revision, known.error().reason)};
  options.read_picture = [&](const std::string& path) -> Result<std::string> {
    const auto real = resolve_path_to(folder.files(), Entry::Type::File, join_path(folder.root(), path));
    if (!real) return Failure{"there is no such file"};
    if (!path_below(folder.root(), *real)) return Failure{"it is a link that leads outside the package"};
    FileBytes file = folder.files().read(*real, kMostPictureBytes);
    if (file.failure) return *file.failure;
    return std::move(file.bytes);
  };
  return render_page(folder.package(), options);
}

BuildCheck check_build_record(const FileSystem& files, Package& package, const std::string& path, bool has_source) {
  const auto real = resolve_path_to(files, Entry::Type::File, path);
  if (!real) {
    const Report missing({{Severity::Error, Code::BuildFileMissing, ".", 0, one_line(path) + " is not a file."}});
    return {missing, {}, outcome_of(missing, {}, has_source)};
  }
  Entry entry;
  std::string text = text_of(files.read(*real, package.type_of(kBuildRecordFile, entry).most_bytes), entry);
  return judge_record(package, std::move(entry), std::move(text), has_source);
}

RecordedBuild record_build(Package& package, const BuildRecordRequest& request) {
  if (const auto known = check_encodings(package, {kManifestFile, kPersonalizationFile, kContractsFolder}); !known)
    return {{.errors = {Explanation{known.error().reason}}}};
  RecordedBuild build{write_build_record(package, request)};
  if (!build.errors.empty()) return build;
  const BuildCheck check = judge_record(package, Entry(), build.record, true);
  build.outcome = check.outcome;
  if (check.outcome.kind != BuildOutcome::Kind::Invalid) return build;
  build.errors.push_back({"The record would not be valid. Run `opengdd-lsp validate`, and correct the package."});
  for (const ReportItem& item : check.report.findings) {
    if (item.severity == Severity::Error) build.errors.back().lines.push_back(item.message);
  }
  return build;
}

}  // namespace opengdd
