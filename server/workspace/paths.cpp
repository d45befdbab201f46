#include "server/workspace/paths.hpp"

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty() && !folder.ends_with('/')) path += '/';
  return path.append(name);
}

std::string parent_path(std::string_view path) {
  const std::string_view parent = before_last(path, '/');
  return std::string(parent.empty() && path.size() > 1 && path.starts_with('/') ? "/" : parent);
}

std::optional<std::string_view> path_below(std::string_view folder, std::string_view path) {
  if (!path.starts_with(folder)) return std::nullopt;
  const std::string_view rest = path.substr(folder.size());
  if (rest.empty() || folder.empty() || folder.ends_with('/')) return rest;
  return rest.starts_with('/') ? std::optional(rest.substr(1)) : std::nullopt;
}

bool is_skipped_folder(std::string_view name) {
  return name.starts_with('.') ||
         is_one_of(name, {"node_modules", "bower_components", "vendor", "third_party", "Library", "Temp",
                          "Intermediate", "DerivedDataCache", "target", "obj", "venv", "site-packages", "__pycache__"});
}

bool is_editor_scratch_file(std::string_view name) {
  const std::string_view extension = after_last(name, '.');
  const bool is_emacs = name.starts_with(".#") || (name.starts_with('#') && name.ends_with('#'));
  // Vim tries whether it may write to a folder with a file of this name.
  const bool is_vim = name == "4913" || (name.starts_with('.') && extension.size() == 3 && extension.starts_with("sw"));
  const bool is_office = name.starts_with(".~lock.") || name.starts_with("~$");
  return is_emacs || is_vim || is_office || name.starts_with(".goutputstream-") || contains(name, "___jb_") ||
         is_one_of(extension, {"kate-swp", "crswap", "vsctmp"});
}

std::string work_folder_name(std::int32_t process) { return ".opengdd-lsp-writing-" + std::to_string(process); }

std::optional<std::int32_t> process_of_work_folder(std::string_view name) {
  if (!name.starts_with('.')) return std::nullopt;
  const auto process = static_cast<std::int32_t>(parse_unsigned(after_last(name, '-')).value_or(0));
  return process > 0 && name == work_folder_name(process) ? std::optional(process) : std::nullopt;
}

}  // namespace opengdd
