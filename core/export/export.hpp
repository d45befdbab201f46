#pragma once

#include <string>
#include <vector>

#include "core/export/code/languages.hpp"
#include "core/export/snapshot.hpp"

namespace opengdd {

struct ExportRequest {
  BuildChoices choices;
  const ExportFormat* format = &kExportFormats.front();
  bool wants_records = false;
};

struct ExportedFile {
  std::string text;
  /// A sentence for each guess that was taken, and each column that has no result.
  std::vector<std::string> notes;
  /// With any of these, `text` must not be used.
  std::vector<Explanation> errors;
};

ExportedFile export_design(const Design& design, const ExportRequest& request);

Result<const ExportFormat*> export_format_named(std::string_view name);
/// By the file's ending. A failure lists the endings.
Result<const ExportFormat*> export_format_of_file(std::string_view path);

/// Whether the format reads a file at this path of a package, so that nothing generated may go there.
bool is_design_path(std::string_view path);

/// The design's own files that could not be read in full, so that the index may not know all that they name.
std::vector<std::string_view> unreadable_design_paths(const View& view);

}  // namespace opengdd
