#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace opengdd {

// Every path in the server is UTF-8 with forward slashes.

std::string join_path(std::string_view folder, std::string_view name);
/// Empty above the root.
std::string parent_path(std::string_view path);
/// The part of `path` below `folder`, which is empty for the folder itself; nothing when it lies elsewhere.
std::optional<std::string_view> path_below(std::string_view folder, std::string_view path);

/// Hidden folders, and those that tools fill with dependencies or build products.
bool is_skipped_folder(std::string_view name);
/// A lock or swap file, which an editor keeps beside a file only while that is being edited.
bool is_editor_scratch_file(std::string_view name);

/// The hidden folder that a command has, within the folder that it changes, for as long as that takes.
std::string work_folder_name(std::int32_t process);
/// Nothing for any other name.
std::optional<std::int32_t> process_of_work_folder(std::string_view name);

}  // namespace opengdd
