#include "protocol/structures.hpp"

#include <algorithm>
#include <limits>

#include "protocol/message.hpp"
#include "protocol/wire/json.hpp"

namespace lsp {
namespace {

std::size_t read_count(const Json& json) {
  return static_cast<std::size_t>(std::clamp<double>(json.get<double>(), 0, std::numeric_limits<std::int32_t>::max()));
}

}  // namespace

void from_json(const Json& json, Position& position) {
  position = {read_count(json.at("line")), read_count(json.at("character"))};
}

void to_json(Json& json, const Position& position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void to_json(Json& json, const WorkspaceEdit& edit) {
  if (!edit.uses_document_changes) {
    Json& changes = json["changes"] = Json::object();
    for (const auto& document : edit.documents) changes[document.uri] = document.edits;
    return;
  }
  for (const auto& [id, label, description] : edit.confirmations) {
    json["changeAnnotations"][id] = {{"label", label}, {"description", description}, {"needsConfirmation", true}};
  }
  Json& changes = json["documentChanges"] = Json::array();
  for (const std::string& uri : edit.created_uris) changes.push_back({{"kind", "create"}, {"uri", uri}});
  for (const auto& document : edit.documents) {
    const Json version = document.version ? Json(*document.version) : Json();
    changes.push_back({{"textDocument", {{"uri", document.uri}, {"version", version}}}, {"edits", document.edits}});
  }
  for (const auto& rename : edit.renames)
    changes.push_back({{"kind", "rename"}, {"oldUri", rename.old_uri}, {"newUri", rename.new_uri}});
  for (const std::string& uri : edit.deleted_uris) changes.push_back({{"kind", "delete"}, {"uri", uri}});
}

void to_json(Json& json, const Diagnostic& diagnostic) {
  json["range"] = diagnostic.range;
  json["severity"] = static_cast<int>(diagnostic.severity);
  json["code"] = diagnostic.code;
  json["source"] = diagnostic.source;
  json["message"] = diagnostic.message;
  for (const auto& related : diagnostic.related) {
    json["relatedInformation"].push_back({{"location", related.location}, {"message", related.message}});
  }
  if (diagnostic.is_unnecessary) json["tags"] = Json::array({1});
  for (const auto& [name, datum] : diagnostic.data) json["data"][std::string(name)] = wire::write(datum);
}

}  // namespace lsp
