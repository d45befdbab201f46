#pragma once

// What a design gives to its readers and builders. None of it holds text that has lost letters to an unknown encoding.

#include "core/document/page.hpp"
#include "core/export/brief/brief.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

/// Its pictures come from the disk, and none that a link leads to outside the package.
Result<Page> page_of(const PackageFolder& folder, PageOptions options = {});

/// With any of its `failures`, the brief must not be used.
Brief handoff_of(const Design& design, const TypedPairs& answers);

}  // namespace opengdd
