#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/cli/context.hpp"
#include "server/lsp/session.hpp"
#include "tests/support/memory_files.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

// The third host: the server and the commands over a disk in memory, with no thread.

/// A disk with examples/dash at /game.
MemoryFiles disk_with_game();

struct CommandRun {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

class MemoryTerminal final : public Terminal {
 public:
  bool write(std::string_view bytes) override;
  void write_error(std::string_view text) override { run_.errors += text; }
  bool shows_color() const override { return false; }
  std::optional<std::string> variable(const std::string& name) const override;
  void unset_variable(const std::string& name) override { variables.erase(name); }
  Result<ProgramRun> run_program(const std::vector<std::string>& arguments) override;

  CommandRun run(MemoryFiles& files, std::vector<std::string> arguments);

  bool is_full = false;
  std::map<std::string, std::string> variables;
  /// What stands in for each program that is installed, by its name.
  std::map<std::string, std::function<ProgramRun(const Lines& arguments)>> programs;

 private:
  CommandRun run_;
};

inline CommandRun run_command(MemoryFiles& files, std::vector<std::string> arguments) {
  return MemoryTerminal().run(files, std::move(arguments));
}

/// An editor with /game as its folder. Files are named by their paths below that. A logged error fails the test.
class MemoryEditor {
 public:
  using Json = nlohmann::json;

  explicit MemoryEditor(MemoryFiles& files, const Json& capabilities = Json::object());

  static std::string uri(const std::string& path) { return "file:///game/" + path; }
  /// The params of a request on the first `needle` of a file.
  Json at(const std::string& path, std::string_view needle) const;

  /// Leaves the message for the session's next look at its input.
  void queue(Json message);
  void notify(const std::string& method, Json params);
  /// The whole response.
  Json call(const std::string& method, Json params);
  void open(const std::string& path, std::optional<std::string> text = std::nullopt);
  void replace(const std::string& path, std::string_view from, std::string_view to);
  /// Lets the session poll, and finish its postponed work.
  void wait();

  /// "path CODE" for all that is shown, down to this LSP severity.
  Lines shown(int least_grave = 2) const;
  /// What was received with this method since the last call.
  std::vector<Json> take(const std::string& method);
  Session& session() { return session_; }

  /// Runs each time that the session looks at its input.
  std::function<void()> on_receive;

 private:
  void hear(const std::string& framed);
  std::string text_of(const std::string& path) const;

  MemoryFiles& files_;
  std::vector<lsp::Frame> unsent_;
  std::vector<Json> heard_;
  std::map<std::string, Json> diagnostics_;
  std::map<std::string, std::string> buffers_;
  int last_number_ = 0;
  Session session_;
};

}  // namespace opengdd::testing
