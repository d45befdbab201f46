#pragma once

#include <functional>
#include <string>

#include "core/text/result.hpp"
#include "server/workspace/file_system.hpp"
#include "server/workspace/journal.hpp"

namespace opengdd {

// A command locks a folder by making a work folder in it, named for its process, and then finding no other there.
// That needs no lock of the system's, which Node.js does not offer, so every host can wait for every other.
// A work folder is abandoned when its process has gone, or when nothing has happened in it for ten seconds.

/// Whether some command is changing `folder`, or was cut short doing so.
bool is_being_written(const FileSystem& files, const std::string& folder);

/// Waits for the commands that are changing `folder`, and undoes a change that was cut short. True if there was one.
Result<bool> await_writers(FileSystem& files, const std::string& folder);

/// Runs `write` while no other command changes `folder`, and while signals wait. `folder` is a real path.
Result<> with_write_lock(FileSystem& files, const std::string& folder, const std::function<Result<>(Journal&)>& write);

}  // namespace opengdd
