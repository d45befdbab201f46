#include "core/format/file_shapes.hpp"

#include "core/format/build_record/record.hpp"
#include "core/format/build_record/record_shape.hpp"
#include "core/format/clocks.hpp"
#include "core/format/collections/schema_shape.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/manifest.hpp"
#include "core/format/personalization.hpp"
#include "core/format/project_settings.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

const Shape* shape_of_file(const File& file) {
  const ContractPart contract_part = contract_part_of(file.path, file.entry);
  if (contract_part == ContractPart::Adoption) return &adoption_shape();
  if (contract_part == ContractPart::Pack) return &pack_shape();
  if (file.path == kBuildRecordFile) return &build_record_shape();
  if (file.path == kManifestFile) return &manifest_shape();
  if (file.path == kTuningFile) return &tuning_shape();
  if (file.path == kClocksFile) return &clocks_shape();
  if (file.path == kPersonalizationFile) return &personalization_shape();
  if (file.path == kDirectionFile) return &direction_shape();
  if (file.path == kSettingsFile) return &settings_shape();
  const bool is_schema = file.type->layout == Layout::Json && file.path == schema_path(collection_of(file.path));
  return is_schema ? &schema_file_shape() : nullptr;
}

}  // namespace opengdd
