#include "core/language/file_types.hpp"

#include "core/balance/advice.hpp"
#include "core/compute/fault_advice.hpp"
#include "core/format/acceptance_tests.hpp"
#include "core/format/advice/misnamed_chapters.hpp"
#include "core/format/advice/near_citations.hpp"
#include "core/format/build_record/record.hpp"
#include "core/format/clocks.hpp"
#include "core/format/collections/folders.hpp"
#include "core/format/collections/links.hpp"
#include "core/format/collections/records.hpp"
#include "core/format/contracts/adoption_file.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/format/contracts/verification.hpp"
#include "core/format/direction/direction.hpp"
#include "core/format/formulas/declarations.hpp"
#include "core/format/json_file.hpp"
#include "core/format/layout.hpp"
#include "core/format/manifest.hpp"
#include "core/format/personalization.hpp"
#include "core/format/project_settings.hpp"
#include "core/format/prose/blocks.hpp"
#include "core/format/prose/fantasy.hpp"
#include "core/format/prose/tags.hpp"
#include "core/format/review/hints.hpp"
#include "core/format/review/safety.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

using enum Stage;

/// A file that the format defines.
FileType format_file(Layout layout, std::vector<Pass> piece_passes, std::vector<Pass> file_passes = {}) {
  piece_passes.push_back({Resolve, scan_piece_for_safety});
  // A check of the only piece need not ask for the file's text, which saves a symbol for each of thousands of records.
  (layout == Layout::Json ? piece_passes : file_passes).push_back({Declare, check_scan_limit});
  file_passes.push_back({Resolve, check_encoding});
  return {.layout = layout,
          .piece_passes = std::move(piece_passes),
          .file_passes = std::move(file_passes),
          .sift = drop_unwanted_advice};
}

FileType chapter_file(std::vector<Pass> piece_passes = {}, std::vector<Pass> file_passes = {}) {
  piece_passes.insert(piece_passes.begin(), {{Resolve, check_chapter_block}, {Survey, review_block}});
  file_passes.insert(file_passes.end(), {{Resolve, check_chapter_name}, {Resolve, check_readable}});
  return format_file(Layout::Chapter, std::move(piece_passes), std::move(file_passes));
}

FileType unread(std::vector<Pass> file_passes) {
  return {.file_passes = std::move(file_passes), .sift = drop_unwanted_advice};
}

/// Any other text file is read for the safety scan.
FileType other_text(std::vector<Pass> file_passes = {}, std::vector<Pass> piece_passes = {}) {
  const bool is_only_scanned = file_passes.empty() && piece_passes.empty();
  piece_passes.push_back({Resolve, scan_piece_for_safety});
  file_passes.push_back({Declare, check_scan_limit});
  return {Layout::Text,      std::move(piece_passes), std::move(file_passes),
          kMostScannedBytes, is_only_scanned,         drop_unwanted_advice};
}

bool is_other_text(std::string_view path, const Entry& entry) {
  return entry.is_file() && !entry.is_link && !entry.is_withheld && is_scanned_path(path);
}

const FileType* classify_root_json(std::string_view path) {
  static const FileType kManifest =
      format_file(Layout::Json, {{Declare, check_json_syntax<Code::ManifestJson>}, {Resolve, check_manifest}});
  static const FileType kTuning = format_file(Layout::Tables, {{Declare, declare_tuning_part},
                                                               {Resolve, check_tuning_part},
                                                               {Survey, survey_tuning_part},
                                                               {Derive, declare_value_for_review},
                                                               {Advise, advise_on_rule}});
  static const FileType kClocks =
      format_file(Layout::Json, {{Declare, check_json_syntax<Code::ClocksJson>}, {Declare, check_clocks}});
  static const FileType kPersonalization =
      format_file(Layout::Json, {{Declare, check_json_syntax<Code::PersonalizationJson>},
                                 {Declare, declare_questions},
                                 {Resolve, check_questions}});
  static const FileType kDirection = format_file(Layout::Json, {{Declare, check_json_syntax<Code::DirectionJson>},
                                                                {Declare, declare_direction},
                                                                {Resolve, check_direction},
                                                                {Survey, survey_direction}});
  static const FileType kBuildRecord = format_file(Layout::Json, {{Declare, check_json_syntax<Code::BuildJson>},
                                                                  {Resolve, check_build_record},
                                                                  {Survey, check_build_identity},
                                                                  {Survey, check_build_numbers},
                                                                  {Survey, check_build_tests},
                                                                  {Survey, check_build_packs}});

  static const FileType kSettings = format_file(Layout::Json, {{Declare, check_settings}});
  if (path == kSettingsFile) return &kSettings;
  if (path == kManifestFile) return &kManifest;
  if (path == kBuildRecordFile) return &kBuildRecord;
  if (path == kTuningFile) return &kTuning;
  if (path == kClocksFile) return &kClocks;
  if (path == kPersonalizationFile) return &kPersonalization;
  return path == kDirectionFile ? &kDirection : nullptr;
}

const FileType* classify_chapter(std::string_view path, const Entry& entry) {
  static const FileType kChapter = chapter_file();
  static const FileType kOverview = chapter_file({}, {{Resolve, check_fantasy}});
  static const FileType kBuildPlan = chapter_file({{Resolve, check_test_block}}, {{Survey, check_test_order}});

  if (!entry.is_file() || !is_chapter_path(path)) return nullptr;
  if (path == kOverviewFile) return &kOverview;
  if (path == kBuildPlanFile) return &kBuildPlan;
  return !entry.is_link || path == kMechanicsFile ? &kChapter : nullptr;
}

const FileType* classify_collection_part(std::string_view path, const Entry& entry) {
  static const FileType kAllCollections = unread({{Resolve, check_readable}});
  static const FileType kOneCollection =
      unread({{Declare, declare_collection}, {Resolve, check_readable}, {Survey, check_collection_is_cited}});
  static const FileType kSchemaFile = format_file(Layout::Json,
                                                  {{Declare, check_json_syntax<Code::CollectionLabelJson>},
                                                   {Declare, declare_schema},
                                                   {Derive, check_link_fields},
                                                   {Derive, declare_record_lines},
                                                   {Advise, advise_on_checks}},
                                                  {{Resolve, check_link_loops}});
  static const FileType kRecordFile =
      format_file(Layout::Json, {{Declare, declare_record}, {Derive, derive_record_facts}, {Resolve, check_record}});
  static const FileType kMisplaced = unread({{Resolve, report_misplaced_entry}});
  static const FileType kMisplacedText = other_text({{Resolve, report_misplaced_entry}});

  if (path == kCollectionsFolder) return entry.is_file() ? nullptr : &kAllCollections;
  if (before(path, '/') != kCollectionsFolder) return nullptr;
  switch (collection_part_of(path, entry)) {
    case CollectionPart::Collection: return &kOneCollection;
    case CollectionPart::Schema: return &kSchemaFile;
    case CollectionPart::Record: return &kRecordFile;
    case CollectionPart::Misplaced: return is_other_text(path, entry) ? &kMisplacedText : &kMisplaced;
    case CollectionPart::Unopened: break;
  }
  return nullptr;
}

const FileType* classify_contract_part(std::string_view path, const Entry& entry) {
  static const FileType kFolder = unread({{Resolve, check_readable}, {Resolve, check_contracts_folder}});
  static const FileType kAdoptionFile =
      format_file(Layout::Json, {{Declare, check_json_syntax<Code::ContractInstanceJson>},
                                 {Declare, declare_adoption_claim},
                                 {Derive, declare_adoption},
                                 {Survey, check_adoption},
                                 {Survey, check_verification}});
  static const FileType kPackFile = format_file(Layout::Json, {{Declare, check_json_syntax<Code::ContractPackShape>},
                                                               {Declare, declare_pack},
                                                               {Resolve, check_pack},
                                                               {Resolve, check_pack_is_adopted}});
  static const FileType kMisnamed =
      format_file(Layout::Json, {{Declare, declare_adoption_claim}}, {{Resolve, report_misplaced_contract_part}});
  static const FileType kMisplaced = unread({{Resolve, report_misplaced_contract_part}});
  static const FileType kMisplacedText = other_text({{Resolve, report_misplaced_contract_part}});

  switch (contract_part_of(path, entry)) {
    case ContractPart::Folder: return &kFolder;
    case ContractPart::Adoption: return &kAdoptionFile;
    case ContractPart::Pack: return &kPackFile;
    case ContractPart::MisnamedAdoption: return &kMisnamed;
    case ContractPart::MiscasedFolder:
    case ContractPart::Stray: return is_other_text(path, entry) ? &kMisplacedText : &kMisplaced;
    case ContractPart::None: break;
  }
  return nullptr;
}

}  // namespace

const FileType& classify_file(std::string_view path, const Entry& entry) {
  static const FileType kPackageFolder = unread({{Resolve, check_required_files},
                                                 {Resolve, check_readable},
                                                 {Survey, check_initial_ruleset},
                                                 {Survey, check_runtime_spellings},
                                                 {Survey, declare_formula_signatures},
                                                 {Advise, advise_on_failing_formulas},
                                                 {Advise, advise_on_fences}});
  static const FileType kOtherText = other_text();
  static const FileType kLooseMarkdown = other_text({}, {{Resolve, check_misnamed_chapter}});
  static const FileType kOther = unread({});

  if (path.empty()) return kPackageFolder;
  for (const FileType* type : {classify_root_json(path), classify_chapter(path, entry),
                               classify_collection_part(path, entry), classify_contract_part(path, entry)}) {
    if (type != nullptr) return *type;
  }
  if (!is_other_text(path, entry)) return kOther;
  return is_loose_markdown(path) ? kLooseMarkdown : kOtherText;
}

const FileType& classify_lone_build_record(std::string_view path, const Entry& /*entry*/) {
  static const FileType kLoneRecord{
      Layout::Json,
      {{Declare, check_json_syntax<Code::BuildJson>}, {Resolve, check_build_record}, {Resolve, warn_of_absent_source}},
      {}};
  static const FileType kOther = unread({});
  return path == kBuildRecordFile ? kLoneRecord : kOther;
}

}  // namespace opengdd
