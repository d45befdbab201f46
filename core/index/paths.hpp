#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace opengdd {

inline constexpr std::string_view kManifestFile = "manifest.json";
inline constexpr std::string_view kTuningFile = "tuning.json";
inline constexpr std::string_view kClocksFile = "clocks.json";
inline constexpr std::string_view kDirectionFile = "direction.json";
inline constexpr std::string_view kPersonalizationFile = "personalization.json";
inline constexpr std::string_view kOverviewFile = "01-overview.md";
inline constexpr std::string_view kMechanicsFile = "02-mechanics.md";
inline constexpr std::string_view kBuildPlanFile = "05-build-plan.md";
constexpr std::string_view kBuildRecordFile = "opengdd-build.json";
constexpr std::string_view kSettingsFile = ".opengdd-lsp.json";
constexpr std::string_view kCollectionsFolder = "collections";
constexpr std::string_view kContractsFolder = "contracts";
constexpr std::string_view kSchemaFileName = "_collection.json";

inline constexpr std::array kRequiredFiles{kManifestFile, kTuningFile, kOverviewFile, kMechanicsFile, kBuildPlanFile};

/// §1 rule 6: `NN-name.md` at the package root.
bool is_chapter_path(std::string_view path);
/// A file in the folder of a collection, other than its schema.
bool is_record_path(std::string_view path);

std::string collection_path(std::string_view collection);
std::string schema_path(std::string_view collection);
/// `record` is `<collection>.<id>`.
std::string record_path(std::string_view record);
std::string adoption_path(std::string_view adoption);
/// The collection that a path under collections/ belongs to.
std::string_view collection_of(std::string_view path);
/// The file's name without its folder and its last extension.
std::string_view stem_of(std::string_view path);

/// §1 rule 11: the path with `.` and `..` resolved, or nothing when it is absolute or leaves the package.
std::optional<std::string> normalized_path(std::string_view path);

}  // namespace opengdd
