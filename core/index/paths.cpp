#include "core/index/paths.hpp"

#include <fmt/format.h>

#include "core/text/strings.hpp"

namespace opengdd {

bool is_chapter_path(std::string_view path) {
  return path.size() >= std::string_view("00-a.md").size() && is_digit(path[0]) && is_digit(path[1]) &&
         path[2] == '-' && path.ends_with(".md") && !contains(path, "/");
}

bool is_record_path(std::string_view path) {
  return before_last(before_last(path, '/'), '/') == kCollectionsFolder && after_last(path, '/') != kSchemaFileName;
}

std::string collection_path(std::string_view collection) {
  return fmt::format("{}/{}", kCollectionsFolder, collection);
}

std::string schema_path(std::string_view collection) {
  return fmt::format("{}/{}/{}", kCollectionsFolder, collection, kSchemaFileName);
}

std::string record_path(std::string_view record) {
  return fmt::format("{}/{}/{}.json", kCollectionsFolder, before(record, '.'), after(record, '.'));
}

std::string adoption_path(std::string_view adoption) { return fmt::format("{}/{}.json", kContractsFolder, adoption); }

std::string_view collection_of(std::string_view path) { return before(after(path, '/'), '/'); }

std::string_view stem_of(std::string_view path) { return before_last(after_last(path, '/'), '.'); }

std::optional<std::string> normalized_path(std::string_view path) {
  std::string slashed(path);
  std::ranges::replace(slashed, '\\', '/');
  if (slashed.starts_with('/') || contains(before(slashed, '/'), ":")) return std::nullopt;
  std::vector<std::string_view> segments;
  for (const std::string_view segment : split(slashed, '/')) {
    if (segment == "..") {
      if (segments.empty()) return std::nullopt;
      segments.pop_back();
    } else if (!segment.empty() && segment != ".") {
      segments.push_back(segment);
    }
  }
  return join(segments, "/");
}

}  // namespace opengdd
