#include "server/lsp/session.hpp"

#include "protocol/inbox.hpp"
#include "protocol/uri.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/progress.hpp"

namespace opengdd {

using lsp::Json;

class Session::State {
 public:
  State(Connection connection, FileSystem& files) : connection_(std::move(connection)), workspace_(files) {
    dispatcher_.on_request<Json>("initialize", [this](const Json& params) { return initialize(params); });
  }

  void handle_input() {
    inbox_.fill();
    while (const auto message = may_update() ? inbox_.take() : inbox_.take_response()) {
      guarded(message->method, [&] { handle(*message); });
      if (exit_code) return;
    }
    publish();
  }

  /// Runs `work` while the session is open, and publishes what it changes.
  void change_workspace(std::string_view what, const std::function<void(Workspace&)>& work) {
    if (phase == Phase::Running) guarded(what, [&] { work(workspace_); });
    handle_input();
  }

  void poll() {
    progress_.stop_waiting();
    change_workspace("Polling the disk", [](Workspace& workspace) { workspace.poll(); });
  }

  PackageFolder* folder_with_postponed_work() const {
    for (const auto& [root, folder] : workspace_.packages()) {
      if (phase == Phase::Running && folder->has_postponed_work()) return folder.get();
    }
    return nullptr;
  }

  void work_a_slice() {
    PackageFolder* folder = folder_with_postponed_work();
    if (folder == nullptr) return;
    guarded("Postponed work", [&] { folder->update(Effort::OneSlice); });
    if (!folder->has_postponed_work()) publish();
  }

  enum class Phase { Uninitialized, Running, ShutDown };
  Phase phase = Phase::Uninitialized;
  std::optional<int> exit_code;
  std::optional<std::int64_t> editor_process;

 private:
  void guarded(std::string_view what, const std::function<void()>& work) {
    try {
      work();
    } catch (const lsp::ResponseError& error) {
      client_.log(LogLevel::Warning, fmt::format("{} was ignored: {}", what, error.what()));
    } catch (const std::bad_alloc&) {
      // The index may be half changed, and its answers would be wrong.
      if (!std::exchange(exit_code, 1)) client_.send(out_of_memory_message_);
      phase = Phase::ShutDown;
    } catch (const std::exception& error) {
      client_.log(LogLevel::Error, fmt::format("{} failed: {}", what, error.what()));
    }
  }

  /// False while a load waits for the editor's answer, and every other message waits with it.
  bool may_update() {
    bool has_load = false;
    guarded("Looking for packages", [&] { has_load = phase == Phase::Running && workspace_.has_package_to_load(); });
    return !has_load || progress_.may_start();
  }

  void handle(const lsp::Message& message) {
    client_.log(LogLevel::Debug, message.method);
    switch (message.kind) {
      case lsp::Message::Kind::Request: return client_.send(answer(message));
      case lsp::Message::Kind::Response: return client_.handle_response(message);
      case lsp::Message::Kind::Invalid:
        client_.log(LogLevel::Warning, message.problem);
        return client_.send(lsp::error_text(message.id, message.error, message.problem));
      case lsp::Message::Kind::Notification: break;
    }
    if (message.method == "exit") exit_code = phase == Phase::ShutDown ? 0 : 1;
    if (phase == Phase::Running) dispatcher_.deliver(message);
  }

  std::string answer(const lsp::Message& request) {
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
    check_and_publish();
    return inbox_.is_current_cancelled() ? refuse(lsp::ErrorCode::RequestCancelled, kCancelled)
                                         : dispatcher_.answer(request);
  }

  void throw_if_cancelled() {
    inbox_.fill();
    if (inbox_.is_current_cancelled()) throw lsp::ResponseError(lsp::ErrorCode::RequestCancelled, kCancelled);
  }

  Json initialize(const Json& json) {
    if (!json.is_object())
      throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, "The params of `initialize` must be an object.");
    const lsp::InitializeParams params = json;
    client_.supports = params.capabilities;
    editor_process = params.process_id;
    first_folders_ = params.folder_uris;
    if (!params.root_path.empty())
      first_folders_.push_back(lsp::uri_of_path(real_path(workspace_.files(), params.root_path)));
    configuration_.initialize(json.value("initializationOptions", Json()));

    dispatcher_.on_notification<Json>("initialized", [this](const Json& /*params*/) { start(); });
    dispatcher_.on_notification<Json>("workspace/didChangeConfiguration",
                                      [this](const Json& changes) { configuration_.changed(changes); });
    dispatcher_.on_request<Json>("shutdown", [this](const Json& /*params*/) {
      phase = Phase::ShutDown;
      return nullptr;
    });
    Json capabilities{{"positionEncoding", client_.supports.utf8_positions ? "utf-8" : "utf-16"}};
    for (const auto add : kHandlerGroups) add(services_, capabilities);
    phase = Phase::Running;
    client_.log(LogLevel::Info, fmt::format("opengdd-lsp {} serving {}", OPENGDD_LSP_VERSION,
                                            params.client_name.empty() ? "an editor" : params.client_name));
    return {{"capabilities", std::move(capabilities)},
            {"serverInfo", {{"name", "opengdd-lsp"}, {"version", OPENGDD_LSP_VERSION}}}};
  }

  /// Waits for `initialized`, so that the reply to `initialize` is not held up and nothing precedes it.
  void start() {
    if (std::exchange(has_started_, true)) return;
    for (const std::string& uri : first_folders_) documents_.add_folder(uri);
    configuration_.start();
  }

  void publish() {
    if (phase == Phase::Running && may_update()) check_and_publish();
  }

  void check_and_publish() {
    guarded("Checking", [this] {
      const bool has_new_settings = configuration_.take_change();
      if (has_new_settings) workspace_.set_options({.review = configuration_.settings().review_hints});
      const bool has_new_packages = workspace_.update();
      const bool affects_all = documents_.take_respelling() || has_new_settings || has_new_packages;
      bool has_new_facts = affects_all;
      for (const auto& [root, folder] : workspace_.packages()) {
        has_new_facts = folder->package().take_data_changes() || has_new_facts;
      }
      affects_all ? publisher_.publish_all() : publisher_.publish_changes();
      if (has_new_facts) services_.refresh_decorations();
    });
    progress_.finish();
  }

  static constexpr const char* kCancelled = "The request was cancelled.";

  /// Made while there is memory for it.
  const std::string out_of_memory_message_ = lsp::notification_text(
      "window/showMessage",
      {{"type", 1},
       {"message", "OpenGDD has stopped, because there is not enough memory for the packages in this workspace."}});
  Connection connection_;
  lsp::Inbox inbox_{connection_.receive, "$/cancelRequest", "id"};
  Client client_{connection_};
  Workspace workspace_;
  Configuration configuration_{client_};
  LoadProgress progress_{client_};
  Documents documents_{workspace_, client_};
  Publisher publisher_{workspace_, documents_, client_, configuration_.settings()};
  lsp::Dispatcher dispatcher_{[this](const std::string& fault) { client_.log(LogLevel::Error, fault); }};
  Services services_{
      dispatcher_, client_, workspace_, documents_, publisher_, configuration_.settings(), Cancellation([this] {
        throw_if_cancelled();
      })};
  std::vector<std::string> first_folders_;
  bool has_started_ = false;
};

Session::Session(Connection connection, FileSystem& files)
    : state_(std::make_unique<State>(std::move(connection), files)) {}
Session::~Session() = default;

void Session::handle_input() { state_->handle_input(); }

void Session::disk_changed(const std::vector<std::string>& paths) {
  state_->change_workspace("Reading the disk", [&](Workspace& workspace) {
    for (const std::string& path : std::set(paths.begin(), paths.end())) workspace.disk_changed(path);
  });
}

void Session::poll() { state_->poll(); }

bool Session::has_postponed_work() const { return state_->folder_with_postponed_work() != nullptr; }

void Session::work_a_slice() { state_->work_a_slice(); }

std::optional<int> Session::exit_code() const { return state_->exit_code; }

int Session::abrupt_exit_code() const { return state_->phase == State::Phase::ShutDown ? 0 : 1; }

std::optional<std::int64_t> Session::editor_process() const { return state_->editor_process; }

}  // namespace opengdd
