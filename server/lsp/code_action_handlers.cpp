#include <algorithm>

#include "core/ide/actions/actions.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Takes a location, and selects it. Follows an edit that leaves something to type over.
constexpr std::string_view kSelectCommand = "opengdd.select";
/// Takes a workspace edit, for clients that know only commands.
constexpr std::string_view kApplyCommand = "opengdd.apply";

std::string_view lsp_kind(Action::Kind kind) {
  if (kind == Action::Kind::Fix) return "quickfix";
  return kind == Action::Kind::Extract ? "refactor.extract" : "refactor.rewrite";
}

bool is_wanted(std::string_view kind, const std::vector<std::string>& only) {
  return only.empty() || std::ranges::any_of(only, [&](const std::string& wanted) {
           return wanted.empty() || kind == wanted || kind.starts_with(wanted + '.');
         });
}

lsp::Json command(std::string_view title, std::string_view name, lsp::Json argument) {
  return {{"title", title}, {"command", name}, {"arguments", lsp::Json::array({std::move(argument)})}};
}

lsp::Location selection_after(const Services& services, const PackageFolder& folder, const Change& change,
                              const Selection& selection) {
  const TextBuffer changed(text_after(folder.package(), change, selection.path));
  return {services.documents.uri_of(join_path(folder.root(), selection.path)),
          services.documents.range_of(changed, selection.span)};
}

void add_change(const Services& services, const PackageFolder& folder, const Change& change, lsp::Json& action) {
  action["edit"] = services.documents.workspace_edit(folder, change);
  if (!change.selection || !services.client.supports.show_document) return;
  action["command"] =
      command("Select the new text", kSelectCommand, selection_after(services, folder, change, *change.selection));
}

lsp::Json code_action(const Services& services, const PackageFolder& folder, const Action& action,
                      const lsp::CodeActionParams& params) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  if (!supports.code_action_literals)
    return command(action.title, kApplyCommand, services.documents.workspace_edit(folder, action.change));
  lsp::Json json{{"title", action.title}, {"kind", lsp_kind(action.kind)}};
  if (action.finding != nullptr)
    json["diagnostics"].push_back(services.publisher.diagnostic_of(folder, *action.finding));
  if (action.is_preferred && supports.preferred_actions) json["isPreferred"] = true;
  if (action.compute) {
    json["data"] = {{"textDocument", {{"uri", params.uri}}}, {"range", params.range}};
  } else {
    add_change(services, folder, action.change, json);
  }
  return json;
}

std::vector<Action> actions_for(const Services& services, const Target& target, const lsp::RangeParams& params) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  return actions_at(
      target.package(), target.file, services.documents.span_of(target.file.buffer, params.range),
      supports.code_action_literals && supports.resolves_edits ? CostlyActions::Defer : CostlyActions::Compute,
      services.cancellation);
}

/// The action is found again by its title, so nothing is kept between the two requests.
lsp::Json resolve_action(const Services& services, lsp::Json chosen) {
  if (!chosen.contains("data") || chosen.contains("edit")) return chosen;
  const auto params = chosen["data"].get<lsp::RangeParams>();
  const auto target = services.documents.find(params.uri);
  for (const Action& action : target ? actions_for(services, *target, params) : std::vector<Action>()) {
    if (!action.compute || chosen["title"] != action.title) continue;
    const auto proposal = action.compute();
    if (!proposal)
      throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, "No such numbers were found, so nothing has changed.");
    add_change(services, target->folder, proposal->change, chosen);
    return chosen;
  }
  throw lsp::ResponseError(lsp::ErrorCode::ContentModified,
                           "The design has changed since this was offered. Try again.");
}

lsp::Json execute_command(const Services& services, const lsp::Json& params) {
  const bool is_complete = params.contains("command") && params.contains("arguments") &&
                           params["arguments"].is_array() && !params["arguments"].empty();
  if (!is_complete)
    throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "A command needs its name and one argument.");
  const lsp::Json& argument = params["arguments"][0];
  if (params["command"] == kSelectCommand && argument.contains("uri") && argument.contains("range")) {
    services.client.request("window/showDocument",
                            {{"uri", argument["uri"]}, {"takeFocus", true}, {"selection", argument["range"]}});
  } else if (params["command"] == kApplyCommand && argument.is_object()) {
    services.client.request("workspace/applyEdit", {{"edit", argument}});
  } else {
    throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "Unknown command, or an argument that does not fit it.");
  }
  return nullptr;
}

}  // namespace

void add_code_actions(const Services& services, lsp::Json& capabilities) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  capabilities["codeActionProvider"] = true;
  if (supports.code_action_literals)
    capabilities["codeActionProvider"] = {{"codeActionKinds", {"quickfix", "refactor.extract", "refactor.rewrite"}},
                                          {"resolveProvider", true}};
  capabilities["executeCommandProvider"]["commands"] = {kSelectCommand, kApplyCommand};

  services.on_file_request<lsp::CodeActionParams>(
      "textDocument/codeAction", [&](const Target& target, const lsp::CodeActionParams& params) {
        lsp::Json list = lsp::Json::array();
        if (!supports.code_action_literals && !supports.apply_edit) return list;
        for (const Action& action : actions_for(services, target, params)) {
          const bool is_possible = (action.change.moves.empty() || supports.rename_files) &&
                                   !Documents::obstacle_to(target.folder, action.change);
          const bool is_switched_on = action.finding == nullptr || services.publisher.is_shown(*action.finding);
          if (is_possible && is_switched_on && is_wanted(lsp_kind(action.kind), params.only))
            list.push_back(code_action(services, target.folder, action, params));
        }
        return list;
      });
  services.dispatcher.on_request<lsp::Json>("codeAction/resolve", [&](const lsp::Json& action) {
    return services.on_current_files([&] { return resolve_action(services, action); });
  });
  services.dispatcher.on_request<lsp::Json>("workspace/executeCommand",
                                            [&](const lsp::Json& params) { return execute_command(services, params); });
}

}  // namespace opengdd
