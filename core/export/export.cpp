#include "core/export/export.hpp"

#include "core/index/paths.hpp"

namespace opengdd {

ExportedFile export_design(const Design& design, const ExportRequest& request) {
  Snapshot snapshot = resolve_snapshot(design, request.choices);
  ExportedFile file{.notes = std::move(snapshot.notes), .errors = std::move(snapshot.errors)};
  GameData data{std::move(snapshot.values)};
  if (request.wants_records) {
    const auto known = check_encodings(design, {kCollectionsFolder, kDirectionFile});
    if (!known) file.errors.push_back({known.error().reason});
  }
  if (file.errors.empty() && request.wants_records)
    data.content = content_of(design, *snapshot.build, file.errors, file.notes);
  if (!file.errors.empty()) return file;
  GeneratedCode code = request.format->write(design, data);
  file.text = std::move(code.text);
  file.errors = std::move(code.errors);
  return file;
}

Result<const ExportFormat*> export_format_named(std::string_view name) {
  for (const ExportFormat& format : kExportFormats) {
    if (format.name == name) return &format;
  }
  return Failure{fmt::format("There is no format `{}`.", name)};
}

Result<const ExportFormat*> export_format_of_file(std::string_view path) {
  const std::string ending = '.' + ascii_lower(after_last(path, '.'));
  std::vector<std::string_view> endings;
  endings.reserve(kExportFormats.size());
  for (const ExportFormat& format : kExportFormats) {
    if (contains(path, ".") && is_among(ending, format.file_endings)) return &format;
    endings.push_back(format.file_endings[0]);
  }
  return Failure{fmt::format("The file's name must end in {}, which chooses its language.", list_of(endings, "or"))};
}

bool is_design_path(std::string_view path) {
  // Most designers' disks ignore letter case.
  const std::string lower = ascii_lower(path);
  return is_chapter_path(lower) || is_one_of(before(lower, '/'), {kCollectionsFolder, kContractsFolder}) ||
         is_one_of(lower,
                   {kManifestFile, kTuningFile, kClocksFile, kDirectionFile, kPersonalizationFile, kSettingsFile});
}

std::vector<std::string_view> unreadable_design_paths(const View& view) {
  std::vector<std::string_view> paths = unreadable_paths(view);
  std::erase_if(paths, [](std::string_view path) { return !is_design_path(path) || path == kSettingsFile; });
  return paths;
}

}  // namespace opengdd
