#include "tests/unit/hosts.hpp"

#include "core/text/strings.hpp"
#include "server/cli/command_line.hpp"

namespace opengdd::testing {

MemoryFiles disk_with_game() {
  MemoryFiles files;
  files.put_all("/game", read_project_folder("examples/dash"));
  return files;
}

bool MemoryTerminal::write(std::string_view bytes) {
  if (!is_full) run_.output += bytes;
  return !is_full;
}

std::optional<std::string> MemoryTerminal::variable(const std::string& name) const {
  const auto found = variables.find(name);
  return found == variables.end() ? std::nullopt : std::optional(found->second);
}

Result<ProgramRun> MemoryTerminal::run_program(const std::vector<std::string>& arguments) {
  const auto program = programs.find(arguments.front());
  if (program == programs.end()) return Failure{"there is no such program"};
  return program->second(arguments);
}

CommandRun MemoryTerminal::run(MemoryFiles& files, std::vector<std::string> arguments) {
  CommandContext context(files, *this);
  run_.exit_code = std::get<int>(run_command_line(context, std::move(arguments)));
  return std::exchange(run_, {});
}

MemoryEditor::MemoryEditor(MemoryFiles& files, const Json& capabilities)
    : files_(files),
      session_({[this] {
                  if (on_receive) on_receive();
                  return std::exchange(unsent_, {});
                },
                [this](const std::string& framed) { hear(framed); },
                [](LogLevel level, std::string_view message) { CHECK_MESSAGE(level != LogLevel::Error, message); }},
               files) {
  call("initialize", {{"rootUri", "file:///game"}, {"capabilities", capabilities}});
  notify("initialized", Json::object());
}

void MemoryEditor::hear(const std::string& framed) {
  Json message = Json::parse(framed.substr(framed.find("\r\n\r\n")));
  if (message.value("method", "") == "textDocument/publishDiagnostics") {
    diagnostics_[message["params"]["uri"]] = message["params"]["diagnostics"];
  }
  heard_.push_back(std::move(message));
}

std::string MemoryEditor::text_of(const std::string& path) const {
  const auto buffer = buffers_.find(path);
  return buffer != buffers_.end() ? buffer->second : files_.read("/game/" + path, SIZE_MAX).bytes;
}

MemoryEditor::Json MemoryEditor::at(const std::string& path, std::string_view needle) const {
  const TextBuffer buffer(text_of(path));
  REQUIRE(contains(buffer.text(), needle));
  const auto [line, column] = buffer.position_of(buffer.text().find(needle), ColumnUnit::Utf16);
  const Json position{{"line", line}, {"character", column}};
  return {{"textDocument", {{"uri", uri(path)}}},
          {"position", position},
          {"range", {{"start", position}, {"end", position}}}};
}

void MemoryEditor::queue(Json message) { unsent_.push_back({message.dump()}); }

void MemoryEditor::notify(const std::string& method, Json params) {
  queue({{"method", method}, {"params", std::move(params)}});
  session_.handle_input();
}

MemoryEditor::Json MemoryEditor::call(const std::string& method, Json params) {
  queue({{"id", "call"}, {"method", method}, {"params", std::move(params)}});
  session_.handle_input();
  const std::vector<Json> responses = take("");
  REQUIRE_EQ(responses.size(), 1);
  return responses.front();
}

void MemoryEditor::open(const std::string& path, std::optional<std::string> text) {
  const std::string& opened = buffers_[path] = text ? std::move(*text) : text_of(path);
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(path)}, {"version", ++last_number_}, {"text", opened}}}});
}

void MemoryEditor::replace(const std::string& path, std::string_view from, std::string_view to) {
  if (!buffers_.contains(path)) open(path);
  std::string& text = buffers_[path];
  REQUIRE(contains(text, from));
  text.replace(text.find(from), from.size(), to);
  notify("textDocument/didChange",
         {{"textDocument", {{"uri", uri(path)}, {"version", ++last_number_}}}, {"contentChanges", {{{"text", text}}}}});
}

void MemoryEditor::wait() {
  session_.poll();
  while (session_.has_postponed_work()) session_.work_a_slice();
}

Lines MemoryEditor::shown(int least_grave) const {
  Lines lines;
  for (const auto& [file, list] : diagnostics_) {
    for (const Json& diagnostic : list) {
      if (diagnostic["severity"] > least_grave) continue;
      lines.push_back(file.substr(uri("").size()) + ' ' + diagnostic["code"].get<std::string>());
    }
  }
  return lines;
}

std::vector<MemoryEditor::Json> MemoryEditor::take(const std::string& method) {
  const auto taken = std::stable_partition(heard_.begin(), heard_.end(),
                                           [&](const Json& message) { return message.value("method", "") != method; });
  std::vector<Json> messages(taken, heard_.end());
  heard_.erase(taken, heard_.end());
  return messages;
}

}  // namespace opengdd::testing
