#include "core/model/identity.hpp"

#include "core/format/build_record/record.hpp"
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

}  // namespace opengdd
