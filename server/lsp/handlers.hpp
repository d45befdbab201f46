#pragma once

#include "protocol/dispatcher.hpp"
#include "server/lsp/publisher.hpp"

namespace opengdd {

/// What the language features work with. The index is up to date whenever a request's handler runs.
struct Services {
  lsp::Dispatcher& dispatcher;
  Client& client;
  const Workspace& workspace;
  const Documents& documents;
  const Publisher& publisher;
  const Settings& settings;

  /// Handles a request about one file. For a file outside every package the answer is null.
  template <typename Params, typename Handler>
  void on_file_request(const std::string& method, Handler handler) const {
    dispatcher.on_request<Params>(method, [this, handler](const Params& params) {
      const auto target = documents.find(params.uri);
      return target ? lsp::Json(handler(*target, params)) : lsp::Json();
    });
  }
};

// Each registers a group of handlers, and adds what they offer to the server's capabilities.
// `services` must outlive the handlers.

void add_hover(const Services& services, lsp::Json& capabilities);
void add_balance(const Services& services, lsp::Json& capabilities);
void add_completion(const Services& services, lsp::Json& capabilities);
void add_navigation(const Services& services, lsp::Json& capabilities);
void add_decorations(const Services& services, lsp::Json& capabilities);
void add_rename(const Services& services, lsp::Json& capabilities);
void add_code_actions(const Services& services, lsp::Json& capabilities);

}  // namespace opengdd
