#include <algorithm>

#include "core/ide/actions/actions.hpp"
#include "core/text/strings.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Takes a location, and selects it. Follows an edit that leaves something to type over.
constexpr std::string_view kSelectCommand = "opengdd.select";
/// Takes a workspace edit, and perhaps a location to select afterwards. For clients that know only commands, and for
/// those that must see a change to several files in order to save and undo it as one.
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

bool is_within_one_file(const Change& change) {
  return change.edits.size() <= 1 && change.new_files.empty() && change.moves.empty() && change.removals.empty();
}

void add_change(const Services& services, const PackageFolder& folder, const Change& change, lsp::Json& action) {
  const lsp::ClientCapabilities& supports = services.client.supports;
  const lsp::Json edit = services.documents.workspace_edit(folder, change);
  const lsp::Json selection = change.selection && supports.show_document
                                  ? lsp::Json(selection_after(services, folder, change, *change.selection))
                                  : lsp::Json();
  if (is_among("opengddPushedEdits", supports.experimental) ||
      (is_among("opengddWholeChanges", supports.experimental) && !is_within_one_file(change))) {
    action["command"] = command("Apply the change", kApplyCommand, edit);
    if (!selection.is_null()) action["command"]["arguments"].push_back(selection);
    return;
  }
  action["edit"] = edit;
  if (!selection.is_null()) action["command"] = command("Select the new text", kSelectCommand, selection);
}

bool is_location(const lsp::Json& json) { return json.contains("uri") && json.contains("range"); }

void select_location(Client& client, const lsp::Json& location) {
  client.request("window/showDocument",
                 {{"uri", location["uri"]}, {"takeFocus", true}, {"selection", location["range"]}});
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
  const auto params = wire::read<lsp::RangeParams>(chosen["data"]);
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
  if (params["command"] == kSelectCommand && is_location(argument)) {
    select_location(services.client, argument);
  } else if (params["command"] == kApplyCommand && argument.is_object()) {
    services.client.request("workspace/applyEdit", {{"edit", argument}},
                            [&client = services.client, last = params["arguments"].back()](const auto& result) {
                              if (result && is_location(last)) select_location(client, last);
                            });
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
          const bool is_possible = services.documents.check_editable(target.folder, action.change).has_value();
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
