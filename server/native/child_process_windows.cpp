#ifdef _WIN32

#include <array>
#include <system_error>

#include "server/native/child_process.hpp"
#include "server/native/process.hpp"
#include "server/native/wide_text.hpp"

namespace opengdd {
namespace {

/// Quoted as the C runtime reads it back: only the backslashes before a quote are doubled.
std::string quoted_argument(std::string_view argument) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : argument) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// Windows by itself would look in the current folder first, which may be a package from anywhere.
std::optional<std::wstring> program_on_path(const std::string& name) {
  constexpr DWORD kLongestPath = 32768;
  const auto folders = environment_variable("PATH");
  if (!folders || folders->empty()) return std::nullopt;
  std::wstring path(kLongestPath, L'\0');
  const DWORD size =
      SearchPathW(to_wide(*folders).c_str(), to_wide(name).c_str(), L".exe", kLongestPath, path.data(), nullptr);
  return size == 0 || size >= kLongestPath ? std::nullopt : std::optional(path.substr(0, size));
}

std::string read_pipe_to_end(HANDLE pipe) {
  constexpr DWORD kBytesAtOnce = 65536;
  std::string bytes;
  std::array<char, kBytesAtOnce> buffer{};
  for (DWORD count = 0; ReadFile(pipe, buffer.data(), kBytesAtOnce, &count, nullptr) != 0;)
    bytes.append(buffer.data(), count);
  return bytes;
}

Failure failure_to_start(DWORD error) { return {std::system_category().message(static_cast<int>(error))}; }

}  // namespace

Result<ProgramRun> run_child_process(const std::vector<std::string>& arguments) {
  const auto program = program_on_path(arguments.front());
  if (!program) return Failure{"it is not on the PATH"};
  std::wstring command_line;
  for (const std::string& argument : arguments) command_line += to_wide(quoted_argument(argument) + ' ');

  HANDLE ours = nullptr;
  STARTUPINFOW startup{};
  if (CreatePipe(&ours, &startup.hStdOutput, nullptr, 0) == 0) return failure_to_start(GetLastError());
  SetHandleInformation(startup.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  startup.cb = sizeof(startup);
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION child{};
  const bool has_started = CreateProcessW(program->c_str(), command_line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                          nullptr, &startup, &child) != 0;
  const DWORD error = GetLastError();
  CloseHandle(startup.hStdOutput);
  std::string output = read_pipe_to_end(ours);
  CloseHandle(ours);
  if (!has_started) return failure_to_start(error);

  DWORD exit_code = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &exit_code);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return ProgramRun{static_cast<int>(exit_code), std::move(output)};
}

}  // namespace opengdd

#endif
