#pragma once

#include "core/text/cancellation.hpp"
#include "protocol/dispatcher.hpp"
#include "server/lsp/publisher.hpp"

namespace opengdd {

/// What the language features work with. The index is up to date whenever a request's handler runs.
struct Services {
  lsp::Dispatcher& dispatcher;
  Client& client;
  Workspace& workspace;
  Documents& documents;
  Publisher& publisher;
  const Settings& settings;
  /// Throws once the request in hand has been cancelled.
  Cancellation cancellation;

  /// Shows the package under these answers from now on, in all that the editor has on screen.
  void choose(PackageFolder& folder, TypedPairs answers) const;
  /// What an editor shows in one file can depend on another.
  void refresh_decorations() const;

  /// Runs `work`, and once more if a file that it edits turns out to have changed on disk.
  /// A gesture that is refused becomes the request's error.
  lsp::Json on_current_files(const std::function<lsp::Json()>& work) const;

  /// Handles a request about one file. For a file outside every package the answer is null.
  template <typename Params, typename Handler>
  void on_file_request(std::string_view method, Handler handler) const {
    dispatcher.on_request<Params>(method, [this, handler](const Params& params) {
      return on_current_files([&] {
        const auto target = documents.find(params.uri);
        return target ? wire::write(handler(*target, params)) : lsp::Json();
      });
    });
  }

  /// The same for a request about one place, whose handler gets its offset.
  void on_position_request(std::string_view method, std::function<lsp::Json(const Target&, std::size_t)> handler) const;

  /// The same for a request of our own, whose handler must give the type that is described.
  template <typename Params, typename Answer, typename Handler>
  void on(wire::Request<Params, std::optional<Answer>> request, Handler handler) const {
    on_file_request<Params>(request.method, [handler](const Target& target, const Params& params) -> Answer {
      return handler(target, params);
    });
  }
};

// Each registers a group of handlers, and adds what they offer to the server's capabilities.
// `services` must outlive the handlers.

void add_synchronization(const Services& services, lsp::Json& capabilities);
void add_hover(const Services& services, lsp::Json& capabilities);
void add_balance(const Services& services, lsp::Json& capabilities);
void add_export(const Services& services, lsp::Json& capabilities);
void add_tables(const Services& services, lsp::Json& capabilities);
void add_table_edits(const Services& services, lsp::Json& capabilities);
void add_sheets(const Services& services, lsp::Json& capabilities);
void add_text_views(const Services& services, lsp::Json& capabilities);
void add_completion(const Services& services, lsp::Json& capabilities);
void add_navigation(const Services& services, lsp::Json& capabilities);
void add_decorations(const Services& services, lsp::Json& capabilities);
void add_rename(const Services& services, lsp::Json& capabilities);
void add_code_actions(const Services& services, lsp::Json& capabilities);

inline constexpr std::array kHandlerGroups{
    add_synchronization, add_hover,   add_completion, add_navigation,  add_decorations, add_rename,    add_code_actions,
    add_export,          add_balance, add_tables,     add_table_edits, add_sheets,      add_text_views};

}  // namespace opengdd
