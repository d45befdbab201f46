#include "protocol/params.hpp"

#include <nlohmann/json.hpp>

namespace lsp {
namespace {

std::int64_t version_in(const Json& json) {
  const Json version = json.at("textDocument").value("version", Json());
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

std::vector<std::string> uris_in(const Json& list) {
  std::vector<std::string> uris;
  for (const Json& item : list) uris.push_back(item.at("uri"));
  return uris;
}

template <typename Base, typename Params>
void read_base(const Json& json, Params& params) {
  from_json(json, static_cast<Base&>(params));
}

}  // namespace

void from_json(const Json& json, DocumentParams& params) { json.at("textDocument").at("uri").get_to(params.uri); }

void from_json(const Json& json, PositionParams& params) {
  read_base<DocumentParams>(json, params);
  json.at("position").get_to(params.position);
}

void from_json(const Json& json, RangeParams& params) {
  read_base<DocumentParams>(json, params);
  json.at("range").get_to(params.range);
}

void from_json(const Json& json, DidOpenParams& params) {
  read_base<DocumentParams>(json, params);
  params.version = version_in(json);
  json.at("textDocument").at("text").get_to(params.text);
}

void from_json(const Json& json, DidChangeParams& params) {
  read_base<DocumentParams>(json, params);
  params.version = version_in(json);
  for (const Json& change : json.at("contentChanges")) {
    auto& added = params.changes.emplace_back();
    change.at("text").get_to(added.text);
    if (const auto range = change.find("range"); range != change.end() && !range->is_null())
      added.range = range->get<Range>();
  }
}

void from_json(const Json& json, CodeActionParams& params) {
  read_base<RangeParams>(json, params);
  const auto context = json.find("context");
  if (context != json.end() && context->contains("only") && context->at("only").is_array())
    context->at("only").get_to(params.only);
}

void from_json(const Json& json, ReferenceParams& params) {
  read_base<PositionParams>(json, params);
  params.include_declaration = json.value("/context/includeDeclaration"_json_pointer, false);
}

void from_json(const Json& json, RenameParams& params) {
  read_base<PositionParams>(json, params);
  json.at("newName").get_to(params.new_name);
}

void from_json(const Json& json, ColorPresentationParams& params) {
  read_base<RangeParams>(json, params);
  const Json& color = json.at("color");
  params.color = {color.at("red"), color.at("green"), color.at("blue")};
}

void from_json(const Json& json, WorkspaceSymbolParams& params) { json.at("query").get_to(params.query); }

void from_json(const Json& json, FolderChangeParams& params) {
  params = {uris_in(json.at("event").value("added", Json())), uris_in(json.at("event").value("removed", Json()))};
}

void from_json(const Json& json, WatchedFilesParams& params) { params.uris = uris_in(json.at("changes")); }

void from_json(const Json& json, RenameFilesParams& params) {
  for (const Json& file : json.at("files")) params.files.push_back({file.at("oldUri"), file.at("newUri")});
}

}  // namespace lsp
