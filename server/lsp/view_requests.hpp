#pragma once

// The requests of text views. See docs/requests.md. VS Code has no use for them, so protocol.ts leaves them out.

#include "server/lsp/requests.hpp"
#include "server/operations/views/text_view.hpp"

namespace opengdd::api {

struct ViewParams : DocumentParams {
  ViewState view;
  WIRE(ViewParams, view).extends<DocumentParams>();
};

struct ViewActionParams : DocumentParams, ViewAction {
  static constexpr auto kWire = ViewAction::kWire.extends<DocumentParams>().named("ViewActionParams");
};

struct ViewActionResult : ViewOutcome {
  std::string package;
  std::optional<lsp::WorkspaceEdit> edit;
  std::optional<lsp::Location> location;
  WIRE(ViewActionResult, package | "Its folder.", edit | kOptional, location | kOptional | "To go to.")
      .extends<ViewOutcome>();
};

inline constexpr PackageRequest<ViewParams, TextView> kView{"opengdd/view"};
inline constexpr PackageRequest<ViewActionParams, ViewActionResult> kViewAction{"opengdd/viewAction"};
inline constexpr PackageRequest<ViewActionParams, ViewCompletion> kViewCompletion{"opengdd/viewCompletion"};

}  // namespace opengdd::api
