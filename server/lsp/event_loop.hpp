#pragma once

#include <cstdint>
#include <optional>

namespace opengdd {

/// Serves one editor over stdin and stdout, and ends the process when the editor says so, closes the input or dies.
[[noreturn]] void serve(std::optional<std::int64_t> editor_process);

}  // namespace opengdd
