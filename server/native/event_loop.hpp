#pragma once

#include <cstdint>
#include <optional>

#include "server/native/disk.hpp"

namespace opengdd {

/// Serves one editor over stdin and stdout, and ends the process when the editor says so, closes the input or dies.
[[noreturn]] void serve(Disk& disk, std::optional<std::int64_t> editor_process);

}  // namespace opengdd
