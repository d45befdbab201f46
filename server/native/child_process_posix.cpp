#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "server/native/child_process.hpp"

// macOS declares it in no header.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)

namespace opengdd {
namespace {

std::string read_to_end(int descriptor) {
  constexpr std::size_t kBytesAtOnce = 65536;
  std::string bytes;
  std::array<char, kBytesAtOnce> buffer{};
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
      bytes.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return bytes;
    }
  }
}

int wait_for_exit(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return -1;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

Result<ProgramRun> run_child_process(const std::vector<std::string>& arguments) {
  std::vector<std::string> words = arguments;
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return Failure{std::generic_category().message(errno)};
  const auto [ours, theirs] = ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, ours);
  posix_spawn_file_actions_adddup2(&actions, theirs, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words.front().c_str(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(theirs);
  std::string output = read_to_end(ours);
  close(ours);
  if (error != 0) return Failure{std::generic_category().message(error)};
  return ProgramRun{wait_for_exit(child), std::move(output)};
}

}  // namespace opengdd

#endif
