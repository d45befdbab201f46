#pragma once

#include <cstdint>
#include <string>

#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// What a generated file may take the place of, besides an empty one.
enum class Replace : std::uint8_t {
  /// Code, a page or a build record that any release wrote.
  OurOutput,
  /// Also what looks like a table as text or as JSON, which carries no mark.
  OurTable,
  /// Also a sheet, which its caller has to judge.
  AnySheet,
  /// As `--force` asks.
  Anything,
};

/// Whether a file that is generated from `folder` may be written at `path`. It never takes the place of a folder or of
/// a part of that design, and only Replace::Anything lets it into another package's design.
Result<> check_output(const FileSystem& files, const PackageFolder& folder, const std::string& path, Replace replace);

}  // namespace opengdd
