#include "server/lsp/session.hpp"

#include "protocol/uri.hpp"
#include "server/log.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/progress.hpp"

namespace opengdd {

using lsp::Json;

class Session::State {
 public:
  State(Client::Output output, Watcher& watcher) : client_(std::move(output)), workspace_(watcher) {
    dispatcher_.on_request<Json>("initialize", [this](const Json& params) { return initialize(params); });
  }

  void handle(std::vector<lsp::Frame> frames) {
    std::vector<lsp::Message> messages;
    std::set<Json> cancelled;
    for (lsp::Frame& frame : frames) {
      const lsp::Message& message = messages.emplace_back(lsp::parse_message(std::move(frame)));
      if (message.method == "$/cancelRequest" && message.payload.contains("id"))
        cancelled.insert(message.payload["id"]);
    }
    for (const lsp::Message& message : messages) {
      if (exit_code) return;
      guarded(message.method, [&] { handle(message, cancelled.contains(message.id)); });
    }
    publish();
  }

  /// Runs `work` while the session is open, and publishes what it changes.
  template <typename Work>
  void change_workspace(std::string_view what, Work work) {
    if (phase != Phase::Running) return;
    guarded(what, [&] { work(workspace_); });
    publish();
  }

  enum class Phase { Uninitialized, Running, ShutDown };

  Phase phase = Phase::Uninitialized;
  std::optional<int> exit_code;
  std::optional<std::int64_t> editor_process;

 private:
  template <typename Work>
  static void guarded(std::string_view what, Work work) {
    try {
      work();
    } catch (const std::exception& error) {
      log_warning(fmt::format("{} failed: {}", what, error.what()));
    }
  }

  void handle(const lsp::Message& message, bool is_cancelled) {
    log_debug(message.method);
    switch (message.kind) {
      case lsp::Message::Kind::Request: return client_.send(answer(message, is_cancelled));
      case lsp::Message::Kind::Response: return client_.handle_response(message.id, message.payload);
      case lsp::Message::Kind::Invalid:
        log_warning(message.problem);
        return client_.send(lsp::error_text(message.id, message.error, message.problem));
      case lsp::Message::Kind::Notification: break;
    }
    if (message.method == "exit") exit_code = phase == Phase::ShutDown ? 0 : 1;
    if (phase == Phase::Running) dispatcher_.deliver(message);
  }

  std::string answer(const lsp::Message& request, bool is_cancelled) {
    const auto refuse = [&](lsp::ErrorCode code, std::string_view why) {
      return lsp::error_text(request.id, code, why);
    };
    if (phase == Phase::ShutDown) return refuse(lsp::ErrorCode::InvalidRequest, "The server has been shut down.");
    if (request.method == "initialize") {
      return phase == Phase::Running ? refuse(lsp::ErrorCode::InvalidRequest, "The server is already initialized.")
                                     : dispatcher_.answer(request);
    }
    if (phase == Phase::Uninitialized)
      return refuse(lsp::ErrorCode::ServerNotInitialized, "The first request must be `initialize`.");
    start();
    publish();
    return is_cancelled ? refuse(lsp::ErrorCode::RequestCancelled, "The request was cancelled.")
                        : dispatcher_.answer(request);
  }

  Json initialize(const Json& json) {
    if (!json.is_object())
      throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "The params of `initialize` must be an object.");
    const lsp::InitializeParams params = json;
    client_.supports = params.capabilities;
    client_.name = params.client_name;
    editor_process = params.process_id;
    first_folders_ = params.folder_uris;
    if (!params.root_path.empty()) first_folders_.push_back(lsp::uri_of_path(real_path(params.root_path)));
    initial_settings_ = with_settings({}, json.value("initializationOptions", Json()));
    apply(initial_settings_);

    Json capabilities{{"positionEncoding", client_.supports.utf8_positions ? "utf-8" : "utf-16"}};
    add_synchronization(capabilities);
    add_hover(services_, capabilities);
    add_completion(services_, capabilities);
    add_navigation(services_, capabilities);
    add_decorations(services_, capabilities);
    add_rename(services_, capabilities);
    add_code_actions(services_, capabilities);
    add_balance(services_, capabilities);
    phase = Phase::Running;
    log_info(fmt::format("opengdd-lsp {} serving {}", OPENGDD_LSP_VERSION,
                         client_.name.empty() ? "an editor" : client_.name));
    return {{"capabilities", std::move(capabilities)},
            {"serverInfo", {{"name", "opengdd-lsp"}, {"version", OPENGDD_LSP_VERSION}}}};
  }

  void add_synchronization(Json& capabilities) {
    constexpr int kIncremental = 2;
    capabilities["textDocumentSync"] = {
        {"openClose", true}, {"change", kIncremental}, {"save", {{"includeText", false}}}};
    capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};

    dispatcher_.on_request<Json>("shutdown", [this](const Json& /*params*/) {
      phase = Phase::ShutDown;
      return nullptr;
    });
    dispatcher_.on_notification<Json>("initialized", [this](const Json& /*params*/) { start(); });
    dispatcher_.on_notification<lsp::DidOpenParams>(
        "textDocument/didOpen", [this](lsp::DidOpenParams params) { documents_.open(std::move(params)); });
    dispatcher_.on_notification<lsp::DidChangeParams>("textDocument/didChange",
                                                      [this](const auto& params) { documents_.change(params); });
    dispatcher_.on_notification<lsp::DocumentParams>("textDocument/didClose",
                                                     [this](const auto& params) { documents_.close(params.uri); });
    dispatcher_.on_notification<lsp::DocumentParams>("textDocument/didSave",
                                                     [this](const auto& params) { reread(params.uri); });
    dispatcher_.on_notification<lsp::WatchedFilesParams>("workspace/didChangeWatchedFiles", [this](const auto& params) {
      for (const std::string& uri : params.uris) reread(uri);
    });
    dispatcher_.on_notification<lsp::RenameFilesParams>("workspace/didRenameFiles", [this](const auto& params) {
      for (const auto& file : params.files) {
        reread(file.old_uri);
        reread(file.new_uri);
      }
    });
    dispatcher_.on_notification<lsp::FolderChangeParams>("workspace/didChangeWorkspaceFolders",
                                                         [this](const auto& params) {
                                                           for (const std::string& uri : params.removed)
                                                             documents_.remove_folder(uri);
                                                           for (const std::string& uri : params.added)
                                                             documents_.add_folder(uri);
                                                         });
    dispatcher_.on_notification<Json>("workspace/didChangeConfiguration", [this](const Json& params) {
      const Json pushed = params.is_object() ? params.value("settings", Json()) : Json();
      if (pushed.is_object() && !pushed.empty()) apply(with_settings(initial_settings_, pushed));
      fetch_settings();
    });
  }

  /// Waits for `initialized`, so that the reply to `initialize` is not held up and nothing precedes it.
  void start() {
    if (std::exchange(has_started_, true)) return;
    for (const std::string& uri : first_folders_) documents_.add_folder(uri);
    if (client_.supports.configuration_registration) {
      const Json registration{{"id", "settings"},
                              {"method", "workspace/didChangeConfiguration"},
                              {"registerOptions", {{"section", "opengdd"}}}};
      client_.request("client/registerCapability", {{"registrations", Json::array({registration})}});
    }
    fetch_settings();
  }

  void reread(const std::string& uri) {
    if (const auto path = documents_.path_of(uri)) workspace_.disk_changed(*path);
  }

  void fetch_settings() {
    if (!client_.supports.configuration) return;
    client_.request("workspace/configuration", {{"items", Json::array({{{"section", "opengdd"}}})}},
                    [this](const Json& result) {
                      if (result.is_array() && !result.empty() && result[0].is_object())
                        apply(with_settings(initial_settings_, result[0]));
                    });
  }

  void apply(Settings settings) {
    if (settings == settings_) return;
    settings_ = std::move(settings);
    workspace_.set_options({.review = settings_.review_hints});
    has_new_settings_ = true;
  }

  void publish() {
    if (phase != Phase::Running) return;
    guarded("Checking", [this] {
      std::optional<SlowWork> progress;
      if (workspace_.may_load()) progress.emplace(client_, "Reading the OpenGDD package");
      const bool has_new_packages = workspace_.update();
      const bool has_new_spellings = documents_.take_respelling();
      const bool affects_all = std::exchange(has_new_settings_, false) || has_new_packages || has_new_spellings;
      if (affects_all) publisher_.publish_all();
      bool has_new_facts = affects_all;
      for (const auto& [root, folder] : workspace_.packages()) {
        has_new_facts = folder->package().take_data_changes() || has_new_facts;
        if (const auto changed = folder->package().take_changed_files(); !changed.empty())
          publisher_.publish(*folder, changed);
      }
      if (has_new_facts) refresh_views();
    });
  }

  /// What an editor shows in one file can depend on another.
  void refresh_views() {
    if (client_.supports.inlay_hint_refresh) client_.request("workspace/inlayHint/refresh", nullptr);
    if (client_.supports.semantic_tokens_refresh) client_.request("workspace/semanticTokens/refresh", nullptr);
  }

  Client client_;
  Workspace workspace_;
  Settings initial_settings_;
  Settings settings_;
  Documents documents_{workspace_, client_};
  Publisher publisher_{workspace_, documents_, client_, settings_};
  lsp::Dispatcher dispatcher_;
  Services services_{dispatcher_, client_, workspace_, documents_, publisher_, settings_};
  std::vector<std::string> first_folders_;
  bool has_started_ = false;
  bool has_new_settings_ = false;
};

Session::Session(Client::Output output, Watcher& watcher)
    : state_(std::make_unique<State>(std::move(output), watcher)) {}

Session::~Session() = default;

void Session::handle(std::vector<lsp::Frame> frames) { state_->handle(std::move(frames)); }

void Session::disk_changed(const std::vector<std::string>& paths) {
  state_->change_workspace("Reading the disk", [&](Workspace& workspace) {
    for (const std::string& path : std::set(paths.begin(), paths.end())) workspace.disk_changed(path);
  });
}

void Session::poll() {
  state_->change_workspace("Polling the disk", [](Workspace& workspace) { workspace.poll(); });
}

std::optional<int> Session::exit_code() const { return state_->exit_code; }

int Session::abrupt_exit_code() const { return state_->phase == State::Phase::ShutDown ? 0 : 1; }

std::optional<std::int64_t> Session::editor_process() const { return state_->editor_process; }

}  // namespace opengdd
