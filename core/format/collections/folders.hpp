#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// What a path under collections/ is (§1b "Folders and files").
enum class CollectionPart { Collection, Schema, Record, Misplaced, Unopened };

CollectionPart collection_part_of(std::string_view path, const Entry& entry);

void declare_collection(Check& check);
/// §1b rule 13.
void check_collection_is_cited(Check& check);
void report_misplaced_entry(Check& check);

}  // namespace opengdd
