#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

/// Makes the standard streams binary and UTF-8, and makes a closed pipe an error, not a signal.
void prepare_standard_streams();
/// The command line in UTF-8, without the program's name.
std::vector<std::string> program_arguments(std::span<char*> arguments);

/// Where this program is, given the name that it was started by.
std::string program_path(const std::string& name);

std::optional<std::string> environment_variable(const std::string& name);
void unset_environment_variable(const std::string& name);

/// Whether `read_input` is known not to block.
bool is_input_ready();
/// Blocks until there is input. Returns 0 at its end.
std::size_t read_input(std::span<char> buffer);
/// False when the other end has gone.
bool write_output(std::string_view bytes);
bool is_output_a_color_terminal();

std::int32_t own_process_id();
bool is_process_alive(std::int64_t id);
/// While this is on, a request to end the process is kept. It takes effect when this is turned off.
void hold_ending_signals(bool is_held);

}  // namespace opengdd
