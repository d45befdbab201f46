#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "core/text/strings.hpp"
#include "server/native/process.hpp"

namespace opengdd {
namespace {

/// Whether a failed call should be made again. A client may have left the stream non-blocking.
bool should_retry(int descriptor, short event) {
  pollfd stream{descriptor, event, 0};
  return errno == EINTR || (errno == EAGAIN && (poll(&stream, 1, -1) >= 0 || errno == EINTR));
}

/// Ctrl+Z is among them, since a stopped command would keep others waiting.
constexpr std::array kHeldSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

}  // namespace

void prepare_standard_streams() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#ifdef F_SETPIPE_SZ
  // Emacs sleeps for 20 ms whenever the pipe is full, as a large table would leave it many times over.
  constexpr int kPipeBytes = 1 << 20;
  static_cast<void>(fcntl(STDIN_FILENO, F_SETPIPE_SZ, kPipeBytes));
#endif
}

std::vector<std::string> program_arguments(std::span<char*> arguments) {
  return {arguments.begin() + 1, arguments.end()};
}

std::string program_path(const std::string& name) {
  const std::string folders = contains(name, "/") ? "" : environment_variable("PATH").value_or("");
  for (const std::string_view folder : split(folders, ':')) {
    std::string path = std::string(folder) + '/' + name;
    if (!folder.empty() && access(path.c_str(), X_OK) == 0) return path;
  }
  return name;
}

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

void unset_environment_variable(const std::string& name) { unsetenv(name.c_str()); }

bool is_input_ready() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 0) > 0;
}

std::size_t read_input(std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (!should_retry(STDIN_FILENO, POLLIN)) return 0;
  }
}

bool write_output(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!should_retry(STDOUT_FILENO, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool is_output_a_color_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::int32_t own_process_id() { return getpid(); }

bool is_process_alive(std::int64_t id) { return kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM; }

// A command has no other thread while it writes.
void hold_ending_signals(bool is_held) {
  sigset_t signals{};
  sigemptyset(&signals);
  for (const int number : kHeldSignals) sigaddset(&signals, number);
  pthread_sigmask(is_held ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

}  // namespace opengdd

#endif
