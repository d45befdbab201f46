#pragma once

// What a design gives to its readers and builders. None of it holds text that has lost letters to an unknown encoding.

#include "core/document/page.hpp"
#include "core/export/record/build_record.hpp"
#include "core/language/build_outcome.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Its pictures come from the disk, and none that a link leads to outside the package.
Result<Page> page_of(const PackageFolder& folder, PageOptions options = {});

/// Valid until the package changes.
struct BuildCheck {
  Report report;
  BuildClaims claims;
  BuildOutcome outcome;
};

/// Puts the build record at `path` into the package, and judges it. `has_source` is false for a package without files.
BuildCheck check_build_record(const FileSystem& files, Package& package, const std::string& path, bool has_source);

struct RecordedBuild : BuildRecordFiles {
  BuildOutcome outcome;
};

/// Puts the new record into the package too, and has an error if `check_build_record` would find it invalid.
RecordedBuild record_build(Package& package, const BuildRecordRequest& request);

}  // namespace opengdd
