#include "core/model/identity.hpp"

#include "core/format/members.hpp"
#include "core/index/paths.hpp"

namespace opengdd {
namespace {

const JsonValue& parsed_root(const View& view, std::string_view path) {
  const File* file = view.contents(path);
  return file == nullptr || file->json().error ? missing_json() : file->json().root;
}

std::optional<std::string> text_if_any(const JsonValue& value) {
  return value.is_string() ? std::optional(value.string) : std::nullopt;
}

}  // namespace

std::optional<std::string> package_id(const View& view) { return text_if_any(parsed_root(view, kManifestFile)["id"]); }

BuildClaims build_claims(const View& view) {
  const JsonValue& record = parsed_root(view, kBuildRecordFile);
  const JsonValue& acceptance = record["evidence"]["acceptance"];
  return {record["spec"].is_object(), text_if_any(record["spec"]["id"]), acceptance["total"].number,
          Members(acceptance["not_passed"], Members::Keep::All).names()};
}

bool is_package(const std::vector<std::string>& file_names, std::string_view manifest_text) {
  if (is_among(kTuningFile, file_names) && std::ranges::any_of(file_names, is_chapter_path)) return true;
  const JsonDocument manifest = parse_json(manifest_text);
  return std::ranges::any_of(manifest.root.members(), [](const JsonValue& member) { return member.key == "opengdd"; });
}

Value manifest_of(const View& view) { return Value::of_file(view, kManifestFile); }

}  // namespace opengdd
