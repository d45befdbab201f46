#include "server/workspace/generated_files.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/export/export.hpp"
#include "core/index/paths.hpp"
#include "core/model/identity.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

// The marks below are those of every release so far, so they are not taken from today's writers.

bool is_our_code(std::string_view text) {
  constexpr int kMostLinesAbove = 5;
  for (int line = 0; line < kMostLinesAbove; ++line, text = after(text, '\n')) {
    const std::size_t opener = skip_while(text, 0, [](char c) { return contains("/-# ", c); });
    if (text.substr(opener).starts_with("Written by `opengdd-lsp export`")) return true;
  }
  return false;
}

bool is_our_page(std::string_view text) {
  return text.starts_with("<!doctype html>") && contains(text, R"(<script type="application/json" id="data">)") &&
         contains(text, "This game design needs JavaScript");
}

/// JSON has no comments, so this goes by the members, and by the numbers being one to a line, in order.
bool is_our_snapshot(std::string_view text, const nlohmann::json& json) {
  constexpr std::string_view kOpening = "{\n  \"values\": {";
  if (!text.starts_with(kOpening) || !json.is_object()) return false;
  std::vector<std::string_view> keys;
  for (text = after(text.substr(kOpening.size()), '\n'); text.starts_with("    \""); text = after(text, '\n'))
    keys.push_back(before(after(text, '"'), '"'));
  const auto numbers = json.find("values");
  return json.size() == 1 + json.count("collections") + json.count("palettes") && keys.size() == numbers->size() &&
         std::ranges::is_sorted(keys) &&
         std::all_of(numbers->begin(), numbers->end(), [](const nlohmann::json& value) { return value.is_number(); });
}

/// Or its payload.
bool is_our_build_record(const nlohmann::json& json) {
  return json.contains("opengdd") && json.contains("builder") && json.contains("resolved_tuning");
}

bool is_our_table(std::string_view text) {
  const auto starts_with_column = [&](std::string_view name) {
    return before(text, '\n') == name || text.starts_with(fmt::format("{}  ", name)) ||
           text.starts_with(fmt::format("[\n  {{\n    \"{}\": \"", name));
  };
  return starts_with_column("id") || starts_with_column("key") || text == "[]\n";
}

bool may_replace(const FileSystem& files, const std::string& path, Replace replace) {
  FileBytes file = files.read(path, kMostWrittenBytes);
  if (file.failure) return false;
  std::string text = decode_text(std::move(file.bytes)).text;
  // Git may have given the file other line ends.
  std::erase(text, '\r');
  if (std::ranges::all_of(text, is_space) || is_our_code(text) || is_our_page(text)) return true;
  if (replace == Replace::OurTable && is_our_table(text)) return true;
  const auto json = nlohmann::json::parse(text, nullptr, false);
  return is_our_snapshot(text, json) || is_our_build_record(json);
}

/// The folder of the package whose design `path` is a part of, or would be.
std::optional<std::string> package_with_design_at(const FileSystem& files, const std::string& path) {
  for (std::string folder = parent_path(path); !folder.empty(); folder = parent_path(folder)) {
    if (!is_design_path(path_below(folder, path).value_or(""))) continue;
    std::vector<std::string> names;
    for (auto& [name, status] : files.list(folder).entries) names.push_back(std::move(name));
    const std::string manifest = real_path(files, join_path(folder, kManifestFile));
    if (is_package(names, decode_text(files.read(manifest, kMebibyte).bytes).text)) return folder;
  }
  return std::nullopt;
}

/// Also where a link of the design leads, as tuning.json may to data/numbers.json.
bool is_in_design(const FileSystem& files, const std::string& root, const std::string& target) {
  const auto inside = path_below(in_listed_case(files, root), target);
  if (inside && is_design_path(normalized_path(*inside).value_or(""))) return true;
  return inside && std::ranges::any_of(files.list(root).entries, [&](const auto& entry) {
           return entry.second.is_link && is_design_path(entry.first) &&
                  real_path(files, join_path(root, entry.first)) == target;
         });
}

}  // namespace

Result<> check_output(const FileSystem& files, const PackageFolder& folder, const std::string& path, Replace replace) {
  const std::string target = in_listed_case(files, real_path(files, path));
  const auto status = files.status_of(target);
  if (path.ends_with('/') || path.ends_with('\\') || (status && status->type != Entry::Type::File))
    return Failure{fmt::format("{} is not an ordinary file. Name a file to write.", path)};
  if (is_in_design(files, folder.root(), target)) {
    return Failure{fmt::format(
        "{} belongs to the design itself, which not even --force replaces. Choose another name, or another folder.",
        path)};
  }
  if (replace == Replace::Anything) return {};
  if (const auto other = package_with_design_at(files, target)) {
    return Failure{fmt::format(
        "{} belongs to the design in {}. Choose another name. On the command line, --force writes it all the same.",
        path, *other)};
  }
  if (!status || replace == Replace::AnySheet || may_replace(files, target, replace)) return {};
  return Failure{fmt::format(
      "{} was not written by opengdd-lsp, so it stays as it is. Choose another name, or delete it. On the command "
      "line, --force replaces it.",
      path)};
}

}  // namespace opengdd
