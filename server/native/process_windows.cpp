#ifdef _WIN32

#include "server/native/process.hpp"
#include "server/native/wide_text.hpp"

// These need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace opengdd {
namespace {

SRWLOCK signal_gate = SRWLOCK_INIT;

/// Windows calls this on a thread of its own, and goes on to end the process when it returns.
BOOL WINAPI wait_at_signal_gate(DWORD /*event*/) {
  AcquireSRWLockExclusive(&signal_gate);
  return FALSE;
}

}  // namespace

void prepare_standard_streams() {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
}

std::vector<std::string> program_arguments(std::span<char*> /*arguments*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(from_wide(wide[i]));
  LocalFree(static_cast<void*>(wide));
  return arguments;
}

std::string program_path(const std::string& /*name*/) {
  constexpr DWORD kLongestPath = 32'768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return from_wide(path);
}

std::optional<std::string> environment_variable(const std::string& name) {
  const wchar_t* value = _wgetenv(to_wide(name).c_str());
  return value == nullptr ? std::nullopt : std::optional(from_wide(value));
}

void unset_environment_variable(const std::string& name) { _wputenv(to_wide(name + '=').c_str()); }

bool is_input_ready() {
  DWORD count = 0;
  return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), nullptr, 0, nullptr, &count, nullptr) != 0 && count > 0;
}

std::size_t read_input(std::span<char> buffer) {
  DWORD count = 0;
  return ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) !=
                 0
             ? count
             : 0;
}

bool write_output(std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) ==
        0)
      return false;
  }
  return true;
}

bool is_output_a_color_terminal() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(output, &mode) != 0 && SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::int32_t own_process_id() { return static_cast<std::int32_t>(GetCurrentProcessId()); }

bool is_process_alive(std::int64_t id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
  if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool is_alive = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return is_alive;
}

void hold_ending_signals(bool is_held) {
  [[maybe_unused]] static const BOOL is_installed = SetConsoleCtrlHandler(wait_at_signal_gate, TRUE);
  if (is_held) {
    AcquireSRWLockExclusive(&signal_gate);
  } else {
    ReleaseSRWLockExclusive(&signal_gate);
  }
}

}  // namespace opengdd

#endif
