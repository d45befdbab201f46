#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/result.hpp"

namespace opengdd {

/// A program that has run to its end.
struct ProgramRun {
  /// Negative when a signal ended it.
  int exit_code = 0;
  std::string output;
};

/// The streams and the environment of a command.
class Terminal {
 public:
  virtual ~Terminal() = default;

  /// What has arrived on the input, which may be nothing unless it `may_wait`. No value at the input's end.
  virtual std::optional<std::string> read(bool /*may_wait*/) { return std::nullopt; }
  /// False when it could not all be written.
  virtual bool write(std::string_view bytes) = 0;
  virtual void write_error(std::string_view text) = 0;
  virtual bool shows_color() const = 0;
  virtual std::optional<std::string> variable(const std::string& name) const = 0;
  /// Removes a variable, also for the programs that are run from now on.
  virtual void unset_variable(const std::string& name) = 0;
  /// The paths that start this program: its own, after that of Node.js for a script. None where that is not known.
  virtual std::vector<std::string> own_command() const { return {}; }

  /// Finds the first of `arguments` on the PATH, runs it without a shell, and waits. It gets no input, and its errors
  /// go where ours do. A Failure says why it did not start.
  virtual Result<ProgramRun> run_program(const std::vector<std::string>& arguments) = 0;
};

}  // namespace opengdd
