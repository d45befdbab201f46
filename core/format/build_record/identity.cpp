#include "core/format/build_record/record.hpp"
#include "core/format/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_rewrite.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

bool is_source_readable(const View& view, std::string_view path) {
  const Entry* entry = view.entry(path);
  return entry != nullptr && entry->is_file() && !view.has(kBrokenFile, path);
}

bool has_build_source(const Check& check) {
  return check.json().root["spec"].is_object() && is_source_readable(check, kManifestFile);
}

void check_build_identity(Check& check) {
  const JsonValue& record = check.json().root;
  if (!record["spec"].is_object()) return;
  if (!has_build_source(check)) {
    check.report(Code::BuildSpecMissing, record["spec"].mark(),
                 "The package's manifest.json is missing or is not valid JSON.");
    return;
  }
  const File& file = *check.contents(kManifestFile);
  const JsonValue& manifest = file.json().root;
  const auto compare = [&](Code code, const JsonValue& holder, const JsonValue& source, std::string_view field) {
    const JsonValue& recorded = holder[field];
    if (!holder.is_object() || is_same_json(recorded, source[field])) return;
    check
        .report(code, (recorded.exists() ? recorded : holder).mark(), "`{}` is {} here, but {} in manifest.json.",
                field, describe_json(recorded), describe_json(source[field]))
        .note(Place{&file.head, source[field].mark()}, "in the manifest");
  };
  compare(Code::BuildSpecId, record["spec"], manifest, "id");
  compare(Code::BuildSpecVersion, record["spec"], manifest, "version");
  compare(Code::BuildDesignerName, record["designer"], manifest["designer"], "name");
  for (const std::string_view field : {"handle", "contact"}) {
    if (!record["designer"][field].exists() || !manifest["designer"][field].exists()) continue;
    compare(Code::BuildDesignerField, record["designer"], manifest["designer"], field);
  }
  if (record["commerce"].exists() && !is_same_json(record["commerce"], manifest["commerce"])) {
    check.report(Code::BuildCommerceMismatch, record["commerce"].name_span(),
                 "`commerce` must be an exact copy of the one in manifest.json. It can also be left out.");
  }
}

}  // namespace opengdd
